// Whether rows between two quoted ones are meant to go.
import { headOf, isCloser, isComment, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import type { Draft } from '../planning/draft.ts';
import { oddsOf } from '../removals/omission-weights.ts';
import { isWordy } from '../placing/quotations.ts';
import type { Signs } from './forest.ts';
import { sortOf } from './resemblance.ts';
import { isQuoted, quotationFrom } from './surroundings.ts';

const MANY = 25;

/** How firmly the rows on one side hold the gap's edge in place. `step` leads away from the gap. */
function boundSigns({ row, kind }: Pair, step: 1 | -1, lost: Row[], draft: Draft): Signs {
  const { source, snippet, pairs, novelty } = draft;
  const run = quotationFrom(row, step, draft);
  const further = [...pairs.values()].filter(
    (pair) =>
      isQuoted(pair) &&
      (pair.row.index - row.index) * step >= 0 &&
      snippet.segments[pair.row.index] === snippet.segments[row.index],
  );
  return {
    changed: kind === 'changed',
    sort: sortOf(row, source),
    length: run.length,
    words: run.filter(isWordy).length,
    rarest: Math.min(MANY, ...run.map(({ text }) => source.withText(text).length)),
    soleQuotes: further.filter((pair) => isWordy(pair.row) && source.withText(pair.row.text).length === 1)
      .length,
    onlyRemarks: further.every((pair) => isComment(pair.row)),
    recursInLost: lost.some(({ text }) => text === row.text),
    endsSegment: snippet.segments[row.index + step * Math.max(1, run.length)] !== snippet.segments[row.index],
    underNew: (row.opener ?? row.parent) !== undefined && !pairs.has((row.opener ?? row.parent)!),
    fresh: novelty.fresh.has(headOf(row)),
  };
}

export function removalSigns({ gap, signs }: Draft['removals'][number], draft: Draft): Signs {
  const { source, snippet } = draft;
  const lost = source.rows.slice(gap.from, gap.to);
  const shown = new Set(snippet.rows.map(({ text }) => text));
  return {
    omission: signs,
    odds: oddsOf(signs),
    above: boundSigns(gap.above!, -1, lost, draft),
    below: boundSigns(gap.below!, 1, lost, draft),
    gained: gap.added.length,
    shrinks: lost.length - gap.added.length,
    sort: sortOf(lost.find((row) => !isComment(row)) ?? lost[0]!, source),
    newSort: gap.added[0] ? sortOf(gap.added[0], source) : -1,
    shownElsewhere: lost.filter((row) => shown.has(row.text) && !isCloser(row)).length / lost.length,
    leavesBlock:
      Math.min(...lost.map(({ indent }) => indent)) < Math.min(gap.above!.old.indent, gap.below!.old.indent),
    imbalance: Math.abs(
      source.balances[gap.to]! -
        source.balances[gap.from]! -
        gap.added.reduce((sum, row) => sum + row.balance, 0),
    ),
  };
}
