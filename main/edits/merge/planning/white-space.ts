// Models change the white space of a line that they quote without meaning to, so mostly the file's own stays.
import { marginOf } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { bySegment, isIdle, type Draft } from './draft.ts';

const LONG_COPY = 12;

/** The pairs of a segment that lie beside or between its changes, other than its first and last. */
function amidChanges(own: Pair[], { snippet }: Draft): Set<Pair> {
  const isJoined = (above: Pair, below: Pair): boolean =>
    above.kind === 'exact' &&
    below.kind === 'exact' &&
    below.row.index - above.row.index === 1 &&
    below.old.index - above.old.index === 1;
  const breaks = own.slice(1).map((below, at) => !isJoined(own[at]!, below));
  const [first, last] = [own[0]!.row.index, own.at(-1)!.row.index];
  const from = snippet.segments[first - 1] === snippet.segments[first] ? 0 : breaks.indexOf(true);
  const to =
    snippet.segments[last + 1] === snippet.segments[last] ? own.length : breaks.lastIndexOf(true) + 2;
  return new Set(from < 0 ? [] : own.slice(Math.max(1, from), Math.min(to, own.length - 1)));
}

/** The runs of neighbouring pairs whose margin is as wide as the file's, but made up otherwise. */
function runsInOtherMargins(own: Pair[], { snippet, source }: Draft): Pair[][] {
  const runs: Pair[][] = [[]];
  for (const pair of own) {
    const { row, old, shift } = pair;
    if (shift === 0 && marginOf(snippet.lines[row.line]!) !== marginOf(source.lines[old.line]!))
      runs.at(-1)!.push(pair);
    else if (runs.at(-1)!.length > 0) runs.push([]);
  }
  return runs;
}

/** Whether a row well inside its segment has spaces for a tab that is out of place in the file. */
function mendsStrayTab(pair: Pair, own: Pair[], { snippet, source }: Draft): boolean {
  return (
    pair !== own[0] &&
    pair !== own.at(-1) &&
    !source.usesTabs &&
    !marginOf(snippet.lines[pair.row.line]!).includes('\t')
  );
}

/** The block's white space counts amid changes, in prose, where nothing else changes, and if it copies trailing space elsewhere. */
export function writeWhiteSpace(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  const isProse = source.language.content === 'prose';
  const copiesSpace = snippet.rows.some(({ line }) => /\s$/.test(snippet.lines[line]!));
  const hasTabs = snippet.lines.some((line) => line.startsWith('\t'));
  const isLong = pairs.length >= LONG_COPY;
  const isRetabbed = isLong && hasTabs && !source.usesTabs;
  // A document's examples have no one style that its block could be brought into.
  const isCopiedProse = isLong && isProse;
  // A block that writes tabs where the file has them, or has no need to, means the margins that it writes.
  const meansMargins = !snippet.isRestyled && (hasTabs || isCopiedProse || (!source.usesTabs && !isProse));
  for (const own of bySegment(pairs, snippet)) {
    const differing = own.filter(({ row, old }) => snippet.lines[row.line] !== source.lines[old.line]);
    if (differing.length === 0) continue;
    const isMeant = copiesSpace || isIdle(own, snippet) || isLong;
    const amid = amidChanges(own, draft);
    for (const run of meansMargins ? runsInOtherMargins(own, draft) : []) {
      const isMeant = (pair: Pair): boolean =>
        pair.kind === 'changed' ||
        isCopiedProse ||
        (isRetabbed && pair.row.inside !== 'string') ||
        ((amid.has(pair) || mendsStrayTab(pair, own, draft)) && pair.row.inside !== 'string');
      for (const { row, old } of run.some(isMeant) ? run : [])
        draft.rewrite(old, marginOf(snippet.lines[row.line]!) + draft.lineOf(old).trimStart());
    }
    for (const pair of differing) {
      const { row, old, kind } = pair;
      const [written, line] = [snippet.lines[row.line]!, source.lines[old.line]!];
      const isAmid = amid.has(pair) && row.inside !== 'string';
      if (kind !== 'exact' || !/\s$/.test(line) || /\s$/.test(written)) continue;
      const isContext =
        (pair === own[0] && old.index > 0) || (pair === own.at(-1) && old !== source.rows.at(-1));
      if (isContext || !(isMeant || isProse || isAmid)) continue;
      // Two spaces are a line break in Markdown.
      if (!isMeant && isProse && line.endsWith('  ')) draft.doubt('lineBreak', row);
      draft.rewrite(old, draft.lineOf(old).trimEnd());
    }
  }
}
