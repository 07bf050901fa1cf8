// New code often begins or ends as its neighbours do, so the longest quotation can take it for a change to one of them.
// This finds the places where a segment would only add to the file.
import type { Row } from '../../../syntax/outline.ts';
import type { Draft } from '../planning/draft.ts';
import { firstAfter } from '../source.ts';
import { pairOf, type Pair } from './align.ts';

const REACH = 120;
const LONGEST_CONTEXT = 6;
const MOST_PLACES = 3;

/** The pairs of a segment whose first rows stand right above its last ones in the file, from `start` on. */
function additionAt(rows: Row[], start: Row, { snippet, source }: Draft): Pair[] | undefined {
  const shift = start.indent - rows[0]!.indent;
  const quotes = (row: Row, at: number): boolean =>
    source.rows[at]?.text === row.text && source.rows[at].indent === row.indent + shift;
  const mayEndFile = snippet.markers.length > 0 && rows.at(-1) === snippet.rows.at(-1);
  const isOpenBelow = mayEndFile && !snippet.markers[snippet.rows.length];
  let best: Row[] | undefined;
  for (let lead = 1; lead <= LONGEST_CONTEXT && lead < rows.length; lead++) {
    if (!quotes(rows[lead - 1]!, start.index + lead - 1)) break;
    const below = start.index + lead;
    const fewest = isOpenBelow && below === source.rows.length ? 0 : 1;
    for (let trail = Math.min(LONGEST_CONTEXT, rows.length - lead - 1); trail >= fewest; trail--) {
      const context = rows.slice(rows.length - trail);
      const end = rows.at(-1)!.index + 1 - trail;
      if (
        lead + trail <= (best?.length ?? 0) ||
        snippet.balances[end] !== snippet.balances[rows[lead]!.index]
      )
        continue;
      if (context.every((row, at) => quotes(row, below + at))) best = [...rows.slice(0, lead), ...context];
    }
  }
  return best?.map((row, at) => pairOf(row, source.rows[start.index + at]!, shift));
}

/** The other ways to read a segment as an addition, between its neighbours in a draft. The longest context comes first. */
export function additionsOf(rows: Row[], draft: Draft): Pair[][] {
  const { source, pairs } = draft;
  const all = [...pairs.values()];
  const own = rows.flatMap((row) => pairs.get(row) ?? []);
  const floor = all.findLast(({ row }) => row.index < rows[0]!.index)?.old.index ?? -1;
  const ceiling = all.find(({ row }) => row.index > rows.at(-1)!.index)?.old.index ?? source.rows.length;
  const near = own[0]?.old.index ?? floor;
  const starts = source.withText(rows[0]!.text);
  const nearby = starts.slice(
    firstAfter(starts, Math.max(floor, near - REACH)),
    firstAfter(starts, near + REACH),
  );
  const isOwn = (found: Pair[]): boolean =>
    found.length === own.length && found.every(({ old }, at) => old === own[at]!.old);
  return [...new Set([...nearby, ...starts.slice(-LONGEST_CONTEXT)])]
    .flatMap((start) => (start.index > floor && start.indent >= rows[0]!.indent ? [start] : []))
    .map((start) => additionAt(rows, start, draft) ?? [])
    .filter((found) => found.length > 0 && found.at(-1)!.old.index < ceiling && !isOwn(found))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_PLACES);
}
