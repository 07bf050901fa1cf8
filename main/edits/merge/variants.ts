// The search settles each end of a segment one way. These readings settle it the other way, for the referee to compare.
import { isCloser, statementsIn, type Row } from '../../syntax/outline.ts';
import type { Pair } from './align.ts';
import { bySegment, type Draft } from './draft.ts';
import { closestPair, hiddenFrom, hiddenLike } from './neighbours.ts';
import { isWordy } from './placing/quotations.ts';
import { isComplete, segmentsOf } from './snippet.ts';

/** Rows that are less alike are not tried as two versions of one. */
const FAINT = 0.2;
const MOST_OF_A_KIND = 6;
const MOST_STATEMENTS = 6;
/** A quotation with more words than this is not tried as new code. */
const FIRM = 4;

const pairOf = (row: Row, old: Row, shift: number): Pair => ({
  row,
  old,
  kind: row.text === old.text ? 'exact' : 'changed',
  isDoubtful: false,
  shift,
});

/** The pairs at one end, up to the first place where the file loses rows, unless they are a firm quotation. */
function outerPairs(inwards: Pair[]): Pair[] {
  const cut = inwards.findIndex(
    ({ old }, at) => at > 0 && Math.abs(old.index - inwards[at - 1]!.old.index) > 1,
  );
  const outer = inwards.slice(0, Math.max(0, cut));
  return outer.filter(({ row, kind }) => kind !== 'changed' && isWordy(row)).length > FIRM ? [] : outer;
}

/** The pairs at one end that may be new rows instead. */
function retreats(inwards: Pair[]): Pair[][] {
  const firstQuoted = inwards.findIndex(({ kind, row }) => kind !== 'changed' && !isCloser(row));
  const exposed = inwards.slice(0, firstQuoted < 0 ? undefined : firstQuoted);
  const changed = exposed.slice(0, exposed.findLastIndex(({ kind }) => kind === 'changed') + 1);
  return [changed, outerPairs(inwards)].filter((pairs) => pairs.length > 0);
}

/** The same rows, each paired with its nearest copy in the file, so that fewer rows are lost. */
function drawnIn(outer: Pair[], inner: Pair, { source }: Draft): Pair[] | undefined {
  const step = Math.sign(outer[0]!.old.index - inner.old.index);
  let at = inner.old.index;
  const moved = outer.toReversed().flatMap(({ row, shift }) => {
    const copies = source
      .withText(row.text)
      .filter((old) => (old.index - at) * step > 0 && old.indent === row.indent + shift);
    const old = copies.at(step > 0 ? 0 : -1);
    at = old?.index ?? at;
    return old ? pairOf(row, old, shift) : [];
  });
  return moved.at(-1)?.row === outer[0]!.row && at !== outer[0]!.old.index ? moved : undefined;
}

/** The pairs that would let new rows at an end of a segment replace the hidden ones beside them. */
function advances(rows: Row[], draft: Draft): Pair[][] {
  const { snippet, source, pairs } = draft;
  const own = rows.flatMap((row) => pairs.get(row) ?? []);
  const [first, last, top, bottom] = [rows[0]!, rows.at(-1)!, own[0], own.at(-1)];
  const found: Pair[][] = [];
  const attempt = (
    from: number,
    to: number,
    olds: Row[],
    shift: number | undefined,
    isHeldBelow: boolean,
  ): void => {
    const statements = statementsIn(snippet.rows, from, to).slice(0, MOST_STATEMENTS);
    const best = closestPair(statements, olds);
    if (!best || best.closeness < FAINT) return;
    const { row, old } = best;
    const columns = old.indent - row.indent;
    if (columns !== (shift ?? columns)) return;
    const end = snippet.rows[Math.min(to - 1, row.last)]!;
    if (old.last === old.index || isHeldBelow || !isComplete(row, snippet))
      found.push([pairOf(row, old, columns)]);
    else if (end !== row)
      found.push([pairOf(row, old, columns), pairOf(end, source.rows[old.last]!, columns)]);
  };
  if (!top || !bottom) {
    const near =
      draft.insertions.find((each) => each.rows.includes(first))?.at ??
      [...pairs.values()].findLast(({ row }) => row.index < first.index)?.old.index ??
      0;
    attempt(
      first.index,
      last.index + 1,
      hiddenLike(rows.slice(0, MOST_STATEMENTS), near, draft),
      undefined,
      false,
    );
    return found;
  }
  if (top.row !== first)
    attempt(first.index, top.row.index, hiddenFrom(top.old.index, -1, draft), top.shift, true);
  if (bottom.row !== last)
    attempt(
      bottom.row.index + 1,
      last.index + 1,
      hiddenFrom(bottom.old.index + 1, 1, draft),
      bottom.shift,
      false,
    );
  return found;
}

/** A block that opens with a change, and no marker above it, may be meant to start where the file does. */
function fromTheTop(pairs: Pair[], { snippet, source }: Draft): Pair[][] {
  const [top, first] = [pairs[0], snippet.rows[0]];
  if (!top || !first || snippet.markers[0] || top.old.index === 0 || top.old.index > top.row.index + FIRM)
    return [];
  if (top.row === first && top.kind === 'exact') return [];
  return [[pairOf(first, source.rows[0]!, top.shift), ...pairs.filter(({ row }) => row !== first)]];
}

/** Every closer goes with the closer of the row that its opener is paired with. Pairs that are in the way go. */
function withOwnClosers(pairs: Pair[]): Pair[] {
  const closers = pairs.flatMap(({ row, old, shift }) =>
    row.closer && old.closer && row.closer.code[0] === old.closer.code[0]
      ? pairOf(row.closer, old.closer, shift)
      : [],
  );
  const crosses = (a: Pair, b: Pair): boolean =>
    (a.row.index - b.row.index) * (a.old.index - b.old.index) <= 0;
  const kept = closers.filter((pair, at) => !closers.slice(at + 1).some((later) => crosses(pair, later)));
  const mended = kept.filter(({ row, old }) => !pairs.some((pair) => pair.row === row && pair.old === old));
  return inOrder([...pairs.filter((pair) => !mended.some((each) => crosses(pair, each))), ...mended]);
}

const inOrder = (pairs: Pair[]): Pair[] => pairs.toSorted((a, b) => a.row.index - b.row.index);

const isInOrder = (pairs: Pair[]): boolean =>
  pairs.every(
    ({ row, old }, at) => at === 0 || (old.index > pairs[at - 1]!.old.index && row !== pairs[at - 1]!.row),
  );

export function variantsOf(draft: Draft): Pair[][] {
  const pairs = [...draft.pairs.values()];
  const ends = bySegment(pairs, draft.snippet).flatMap((own) => [own, own.toReversed()]);
  const without = (some: Pair[]): Pair[] => pairs.filter((pair) => !some.includes(pair));
  const gained = segmentsOf(draft.snippet).flatMap((rows) => advances(rows, draft));
  const fewer = ends.flatMap(retreats).map(without);
  const shorter = ends.flatMap((inwards) => {
    const outer = outerPairs(inwards);
    const moved = outer.length > 0 && drawnIn(outer, inwards[outer.length]!, draft);
    return moved ? [inOrder([...without(outer), ...moved])] : [];
  });
  const more = [[], ...gained, ...(gained.length > 1 ? [gained.flat()] : [])].map((some) =>
    withOwnClosers(inOrder([...pairs, ...some])),
  );
  return [fewer, shorter, more, fromTheTop(pairs, draft)].flatMap((some) =>
    some.filter(isInOrder).slice(0, MOST_OF_A_KIND),
  );
}
