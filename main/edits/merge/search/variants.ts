// The search settles each end of a segment one way. These readings settle it the other way, for the referee to compare.
import { isCloser, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import { additionsOf } from './additions.ts';
import { pairOf, type Pair } from './align.ts';
import { bySegment, Draft } from '../planning/draft.ts';
import { closestPair, hiddenFrom, hiddenLike } from '../seams/neighbours.ts';
import { isWordy } from '../placing/quotations.ts';
import { takeoversIn } from './takeovers.ts';
import { endOfHeader } from './likeness.ts';
import { isOnlyAbout } from './rewording.ts';
import { isComplete, segmentsOf } from '../block/snippet.ts';

/** Rows that are less alike are not tried as two versions of one. */
const FAINT = 0.2;
const MOST_OF_A_KIND = 6;
const MOST_STATEMENTS = 6;
/** A quotation with more words than this is not tried as new code. */
const FIRM = 4;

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

/** The pairs of a statement at an end of a segment that only opens as the file's does. It may be one more of its kind. */
function lookalikesIn(rows: Row[], { snippet, source, pairs }: Draft): Pair[][] {
  const statements = statementsIn(snippet.rows, rows[0]!.index, rows.at(-1)!.index + 1).filter(
    (row) => row.last > row.index && !isComment(row) && isComplete(row, snippet),
  );
  return [...new Set([statements[0], statements.at(-1)])].flatMap((head) => {
    if (!head || source.subjectOf(head)) return [];
    const own = snippet.rows.slice(head.index, head.last + 1);
    const paired = own.flatMap((row) => pairs.get(row) ?? []);
    return paired.length > 0 && own.some((row) => pairs.get(row)?.kind !== 'exact') ? [paired] : [];
  });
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
    if (columns !== (shift ?? columns) || (shift === undefined && isOnlyAbout(row, old))) return;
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

/** The draft without the quotations that lie outside the block they are shown in. They may be changed rows that the file has elsewhere. */
function withoutStrays(draft: Draft): Draft | undefined {
  const pairs = [...draft.pairs.values()];
  const kept = pairs.filter(
    ({ row, old }) => old.index <= ((row.parent && draft.pairs.get(row.parent)?.old.last) ?? Infinity),
  );
  return kept.length < pairs.length ? new Draft(draft, draft.isFramed, kept) : undefined;
}

/** A segment that adds what the next hidden rows say too may have moved them, and so reach over them. */
function overRepeats(rows: Row[], draft: Draft): Pair | undefined {
  const bottom = rows.flatMap((row) => draft.pairs.get(row) ?? []).at(-1);
  const added = new Set(rows.flatMap((row) => (draft.pairs.has(row) ? [] : row.text)));
  const repeats: Row[] = [];
  for (let at = (bottom?.old.index ?? Infinity) + 1; added.has(draft.source.rows[at]?.text ?? ''); at++)
    repeats.push(draft.source.rows[at]!);
  const last = rows.at(-1)!;
  if (!bottom || !repeats.some(isWordy) || !repeats.every((old) => draft.isHidden(old))) return undefined;
  return pairOf(last, repeats.at(-1)!, bottom.shift);
}

/** A block that opens with a change, and no marker above it, may be meant to start where the file does. */
function fromTheTop(pairs: Pair[], { snippet, source }: Draft): Pair | undefined {
  const [top, first] = [pairs[0], snippet.rows[0]];
  if (!top || !first || snippet.markers[0] || top.old.index === 0 || top.old.index > top.row.index + FIRM)
    return undefined;
  if (top.row === first && top.kind === 'exact') return undefined;
  return pairOf(first, source.rows[0]!, top.shift);
}

/** The same at the end: a block that marks its other omissions, and ends with a change, may run to the file's end. */
function toTheEnd(pairs: Pair[], { snippet, source }: Draft): Pair | undefined {
  const [bottom, last, end] = [pairs.at(-1), snippet.rows.at(-1), source.rows.at(-1)];
  if (
    !bottom ||
    !last ||
    !end ||
    bottom.row === last ||
    bottom.old === end ||
    snippet.markers[last.index + 1]
  )
    return undefined;
  const isNear = end.index - bottom.old.index <= last.index - bottom.row.index + FIRM;
  const isJoined = snippet.segments[bottom.row.index] === snippet.segments[last.index];
  return isNear && isJoined && snippet.markers.length > 0 ? pairOf(last, end, bottom.shift) : undefined;
}

/** Every closer goes with the closer of the row that its opener is paired with. Pairs that are in the way go. */
export function withOwnClosers(pairs: Pair[]): Pair[] {
  const closers = pairs.flatMap(({ row, old, shift }) => {
    // A header that has become one line has the closer that followed the old one's last line.
    const closer = endOfHeader(row, old)?.closer ?? old.closer;
    return row.closer && closer && row.closer.code[0] === closer.code[0]
      ? pairOf(row.closer, closer, shift)
      : [];
  });
  const crosses = (a: Pair, b: Pair): boolean =>
    (a.row.index - b.row.index) * (a.old.index - b.old.index) <= 0;
  const known = new Map(pairs.map(({ row, old }) => [row, old]));
  const astray = closers.filter(({ row, old }) => known.get(row) !== old).slice(0, MOST_OF_A_KIND);
  const mended = astray.filter(
    (pair) => !closers.slice(closers.indexOf(pair) + 1).some((later) => crosses(pair, later)),
  );
  return inOrder([...pairs.filter((pair) => !mended.some((each) => crosses(pair, each))), ...mended]);
}

const inOrder = (pairs: Pair[]): Pair[] => pairs.toSorted((a, b) => a.row.index - b.row.index);

export const isInOrder = (pairs: Pair[]): boolean =>
  pairs.every(
    ({ row, old }, at) => at === 0 || (old.index > pairs[at - 1]!.old.index && row !== pairs[at - 1]!.row),
  );

/** Further readings, each with one end of one segment settled anew. */
export function widerVariantsOf(draft: Draft): Pair[][] {
  const pairs = [...draft.pairs.values()];
  const segments = segmentsOf(draft.snippet).map((rows) => ({ rows, takeovers: takeoversIn(rows, draft) }));
  const loose = segments.filter(({ rows }) => !rows.some((row) => draft.pairs.has(row)));
  return [
    loose.flatMap(({ takeovers }) => takeovers[0] ?? []),
    ...segments.flatMap(({ takeovers }) => takeovers),
  ]
    .map((added) => withOwnClosers(inOrder([...pairs, ...added])))
    .filter(isInOrder);
}

export function variantsOf(draft: Draft): Pair[][] {
  const pairs = [...draft.pairs.values()];
  const ends = bySegment(pairs, draft.snippet).flatMap((own) => [own, own.toReversed()]);
  const segments = segmentsOf(draft.snippet);
  const few = <Item>(items: Item[]): Item[] => items.slice(0, MOST_OF_A_KIND);
  const exchange = (dropped: Pair[], added: Pair[]): Pair[] => {
    const gone = new Set([...dropped, ...added].map(({ row }) => row));
    return inOrder([...pairs.filter(({ row }) => !gone.has(row)), ...added]);
  };

  const fewer = [
    ...few(ends.flatMap(retreats)),
    ...few(segments.flatMap((rows) => lookalikesIn(rows, draft))),
  ].map((some) => exchange(some, []));
  const drawn = ends.flatMap((inwards) => {
    const outer = outerPairs(inwards);
    const moved = outer.length > 0 && drawnIn(outer, inwards[outer.length]!, draft);
    return moved ? [{ outer, moved }] : [];
  });
  const shorter = few(drawn).map(({ outer, moved }) => exchange(outer, moved));
  const gained = segments.flatMap((rows) => advances(rows, draft));
  const more = [[], ...few(gained), ...(gained.length > 1 ? [gained.flat()] : [])].map((some) =>
    withOwnClosers(exchange([], some)),
  );
  const homed = withoutStrays(draft);
  const rehomed = homed
    ? [inOrder([...homed.pairs.values(), ...segments.flatMap((rows) => advances(rows, homed).flat())])]
    : [];
  const reaches = [
    fromTheTop(pairs, draft),
    toTheEnd(pairs, draft),
    ...segments.map((rows) => overRepeats(rows, draft)),
  ];
  const longer = few(reaches.flatMap((pair) => pair ?? [])).map((pair) => exchange([], [pair]));
  const moved = segments.flatMap((rows) => {
    const own = rows.flatMap((row) => draft.pairs.get(row) ?? []);
    return additionsOf(rows, draft)
      .slice(0, 2)
      .map((some) => exchange(own, some));
  });
  return [...fewer, ...shorter, ...more, ...rehomed, ...longer, ...few(moved)].filter(isInOrder);
}
