// Whether rows between two quoted ones are meant to go.
import { headOf, isCloser, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isTerminal } from '../../../syntax/statements.ts';
import { isComplete } from '../block/snippet.ts';
import { wordsIn } from '../similarity.ts';
import { namesOf } from './names.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, Gap, Omission } from '../planning/draft.ts';
import { oddsOf } from '../removals/omission-weights.ts';
import { isWordy } from '../placing/quotations.ts';
import type { Signs } from './forest.ts';
import { sortOf } from './resemblance.ts';
import { isQuoted, quotationFrom, upToFew } from './surroundings.ts';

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

/** How the function around a gap fares, if the block shows all of it. */
function rewriteSigns({ below }: Gap, draft: Draft): Signs | undefined {
  const { snippet, source, pairs, removed } = draft;
  let header = below!.row.opener ?? below!.row.parent;
  const isFunction = (row: Row): boolean =>
    isDefinition(source.subjectOf(headOf(row))) || /\bfunction\b|=> \{$/.test(row.code);
  while (header && !isFunction(header)) header = header.parent;
  const old = header && pairs.get(headOf(header))?.old;
  if (!header || !old) return undefined;
  const head = headOf(header);
  const rows = snippet.rows.slice(head.index, head.last + 1);
  const olds = source.rows.slice(old.index, old.last + 1);
  const news = rows.filter((row) => !isQuoted(pairs.get(row)));
  return {
    isWhole: isComplete(head, snippet),
    isType: source.subjectOf(head)?.kind === 'type',
    size: rows.length / olds.length,
    news: news.length / rows.length,
    quoted: rows.filter((row) => isQuoted(pairs.get(row)) && isWordy(row)).length,
    restated: namesOf(draft).restatementSigns(
      olds.filter((each) => removed.has(each)),
      news,
    ),
    exits: rows.some((row) => row.parent === header && isTerminal(row)),
    exited: olds.some((each) => each.parent && headOf(each.parent) === old && isTerminal(each)),
  };
}

export function removalSigns({ gap, signs }: Omission, draft: Draft): Signs {
  const { source, snippet } = draft;
  const lost = source.rows.slice(gap.from, gap.to);
  const shown = new Set(snippet.rows.map(({ text }) => text));
  const changed = [gap.above!, gap.below!].flatMap((pair) => (isQuoted(pair) ? [] : pair.row));
  const names = namesOf(draft);
  const statements = statementsIn(source.rows, gap.from, gap.to).filter((row) => !isComment(row));
  return {
    restated: names.restatementSigns(lost, [...gap.added, ...changed]),
    rewrite: rewriteSigns(gap, draft),
    usesUndeclared: lost.slice(0, MANY).some((row) => !wordsIn(row).isDisjointFrom(names.undeclared)),
    statements: upToFew(statements.length),
    blocks: upToFew(statements.filter((row) => row.last > row.index).length),
    level: lost[0]!.parent ? Number(holdsMembers(lost[0]!.parent, source.language)) : 2,
    blanks: gap.below!.row.line - (gap.added.at(-1) ?? gap.above!.row).line - 1,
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
