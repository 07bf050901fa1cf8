// Readings in which a segment's new rows take the place of the hidden ones beside them, however little alike they are.
import { headOf, isCloser, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import { isComplete } from '../block/snippet.ts';
import type { Draft } from '../planning/draft.ts';
import { closeness, hiddenFrom, hiddenLike } from '../seams/neighbours.ts';
import { pairOf, type Pair } from './align.ts';

const MOST_ROWS = 16;
/** How many more hidden rows than new ones are compared. */
const SLACK = 10;
/** Rows that are less alike are not paired for their own sake. */
const FAINT = 0.25;
const MOST_PLACES = 2;

/** The pairs, in order, that are most alike in all. */
function alignedByCloseness(rows: Row[], olds: Row[], shift: number): Pair[] {
  interface Chain {
    worth: number;
    pairs: Pair[];
  }
  const empty: Chain = { worth: 0, pairs: [] };
  let best = Array<Chain>(olds.length + 1).fill(empty);
  for (const row of rows) {
    const next = [empty];
    olds.forEach((old, at) => {
      const fits = old.indent === row.indent + shift && isCloser(old) === isCloser(row);
      const worth = best[at]!.worth + (fits ? closeness(row, old) - FAINT : -1);
      const unpaired = best[at + 1]!.worth > next[at]!.worth ? best[at + 1]! : next[at]!;
      next.push(
        worth > unpaired.worth ? { worth, pairs: [...best[at]!.pairs, pairOf(row, old, shift)] } : unpaired,
      );
    });
    best = next;
  }
  return best.at(-1)!.pairs;
}

/** The hidden rows that follow one another from a row of the file, in the file's order. */
function hiddenRun(start: number, step: 1 | -1, length: number, draft: Draft): Row[] {
  const run: Row[] = [];
  for (let old = draft.source.rows[start]; old && draft.isHidden(old) && run.length < length;) {
    run.push(old);
    old = draft.source.rows[old.index + step];
  }
  return step > 0 ? run : run.reverse();
}

/** A statement of the block in place of one of the file, with their last rows too if both have several. */
function inPlaceOf(row: Row, old: Row, shift: number, { snippet, source, pairs }: Draft): Pair[] {
  const end = snippet.rows[row.last]!;
  const hasEnds = end !== row && old.last > old.index && !pairs.has(end) && isComplete(row, snippet);
  return [pairOf(row, old, shift), ...(hasEnds ? [pairOf(end, source.rows[old.last]!, shift)] : [])];
}

/** `step` leads away from `anchor`, the outermost pair on that side. */
function beside(anchor: Pair, added: Row[], step: 1 | -1, draft: Draft): Pair[][] {
  const { snippet, source } = draft;
  const { old, shift } = anchor;
  const edge = added.at(step > 0 ? -1 : 0)!;
  const statements = statementsIn(snippet.rows, added[0]!.index, added.at(-1)!.index + 1);
  const outermost = statements.at(step > 0 ? -1 : 0)!;
  const next = source.rows[old.index + step];
  const isLike = (row: Row, other: Row): boolean =>
    other.indent === row.indent + shift && isComment(other) === isComment(row);
  const near = step > 0 ? added.slice(0, MOST_ROWS) : added.slice(-MOST_ROWS);
  const isTorn = (row: Row): boolean => isCloser(row) || headOf(row) !== row || row.last > anchor.row.index;
  return [
    alignedByCloseness(near, hiddenRun(old.index + step, step, near.length + SLACK, draft), shift),
    ...(next && draft.isHidden(next) && isLike(edge, next) && isTorn(edge)
      ? [[pairOf(edge, next, shift)]]
      : []),
    ...hiddenFrom(old.index + Number(step > 0), step, draft)
      .filter((other) => isLike(outermost, other))
      .map((other) => inPlaceOf(outermost, other, shift, draft)),
  ];
}

/** For a segment that quotes nothing. */
function anywhere(rows: Row[], draft: Draft): Pair[][] {
  const all = [...draft.pairs.values()];
  const above = all.findLast(({ row }) => row.index < rows[0]!.index);
  const below = all.find(({ row }) => row.index > rows[0]!.index);
  const near = rows.slice(0, MOST_ROWS);
  const [from, to] = [above?.old.index ?? -1, below?.old.index ?? draft.source.rows.length];
  const shift = (above ?? below)?.shift;
  const isInLine = (old: Row): boolean => near.some((row) => row.indent + (shift ?? 0) === old.indent);
  return hiddenLike(near, Math.ceil((from + to) / 2), draft, (to - from) / 2)
    .sort((a, b) => Number(isInLine(b)) - Number(isInLine(a)))
    .slice(0, MOST_PLACES)
    .map((old) => {
      const row = near.reduce((a, b) => (closeness(b, old) > closeness(a, old) ? b : a));
      const reach = near.length + SLACK;
      const olds = [...hiddenRun(old.index - 1, -1, reach, draft), ...hiddenRun(old.index, 1, reach, draft)];
      return alignedByCloseness(near, olds, old.indent - row.indent);
    });
}

/** Each is the pairs to add to a draft, for one of its segments. */
export function takeoversIn(rows: Row[], draft: Draft): Pair[][] {
  const own = rows.flatMap((row) => draft.pairs.get(row) ?? []);
  const [top, bottom] = [own[0], own.at(-1)];
  if (!top || !bottom) return anywhere(rows, draft).filter((pairs) => pairs.length > 0);
  const before = rows.filter(({ index }) => index < top.row.index);
  const after = rows.filter(({ index }) => index > bottom.row.index);
  return [
    ...(before.length > 0 ? beside(top, before, -1, draft) : []),
    ...(after.length > 0 ? beside(bottom, after, 1, draft) : []),
  ].filter((pairs) => pairs.length > 0);
}
