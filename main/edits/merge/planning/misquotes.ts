// A line that a block shows only as context is often copied with a slip. Then the file's own line must stay.
import { isComment, isFraming, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { bySegment, type Draft } from './draft.ts';
import { driftOf, isAligned, isHarmless } from '../drift/kinds.ts';

/** A block that quotes this many statements, or is longer than this, is too exact for a slip below its first line. */
const EXACT_COPY = 2;
const LONG_BLOCK = 14;
/** A block that gains or loses this many semicolons is a change of style. */
const MANY_ENDINGS = 4;
const LITERAL = /(["'])(?:\\.|(?!\1)[^\\])*\1/g;

const addsComment = ({ row, old }: Pair): boolean =>
  row.code !== row.text && !isComment(row) && !old.text.endsWith(row.text.slice(row.code.length).trim());

/** Space inside a string is part of what it says. */
function respacesText({ row, old }: Pair): boolean {
  const spacesIn = ({ code }: Row): number => (code.match(LITERAL) ?? []).join('').split(' ').length;
  return spacesIn(row) !== spacesIn(old);
}

/** Columns are lost by a slip, but not gained. */
const linesUp = ({ row, old }: Pair): boolean => isAligned(row.code) && !/\S(?: {2}|\t)/.test(old.code);

const changesEnding = ({ row, old }: Pair): boolean =>
  row.text === `${old.text};` || old.text === `${row.text};`;

/** Rows at the edges of a segment are context: if they differ only as a misquotation does, the file is right. */
export function misquotedContext(draft: Draft, pairs: Pair[]): Set<Pair> {
  const { segments, rows, markers } = draft.snippet;
  const changesElsewhere = pairs.length < rows.length || pairs.some(({ kind }) => kind === 'changed');
  const misquoted = new Set<Pair>();
  if (pairs.filter(changesEnding).length >= MANY_ENDINGS) return misquoted;
  const sizes = Map.groupBy(rows, (row) => segments[row.index]);
  const isContiguous = (a: Pair, b: Pair): boolean => b.row.index - a.row.index === b.old.index - a.old.index;
  for (const [segment, own] of Map.groupBy(pairs, ({ row }) => segments[row.index])) {
    const hasOtherChange =
      own.length < sizes.get(segment)!.length ||
      own.some(({ kind }) => kind === 'changed') ||
      !isContiguous(own[0]!, own.at(-1)!);
    const last = own.at(-1)!.row;
    const isSignpost =
      changesElsewhere && (last.balance > 0 || last.last > last.index) && !!markers[last.index + 1];
    if (!hasOtherChange && !isSignpost) continue;
    const loose = own.filter(({ kind }) => kind === 'loose');
    const quotesNothingElse = !own.some(
      ({ row, kind }) => kind === 'exact' && row.last === row.index && !row.opener,
    );
    if (quotesNothingElse && loose.length === 1 && !draft.isFramed(last) && !addsComment(loose[0]!))
      misquoted.add(loose[0]!);
    for (const side of [own, own.toReversed()]) {
      // A change to the file's first line has no context above it.
      if (side[0]!.old.index === 0 && !markers[0] && markers.length > 0) continue;
      if (side[0]!.kind === 'exact' && side[0]!.row.last === side[0]!.row.index && !side[0]!.row.opener)
        continue;
      for (const [distance, pair] of side.entries()) {
        if (
          pair.kind === 'changed' ||
          Math.abs(pair.row.index - side[0]!.row.index) !== distance ||
          !isContiguous(side[0]!, pair)
        )
          break;
        if (pair.kind === 'loose' && !addsComment(pair) && side[0]!.kind === 'loose') misquoted.add(pair);
      }
    }
  }
  // `}` and `};` go with their header, as when a function becomes a constant.
  const closesOtherForm = ({ row, old }: Pair): boolean =>
    !!row.opener &&
    !!old.opener &&
    row.opener.code.includes('= ') !== old.opener.code.includes('= ') &&
    draft.pairs.get(row.opener)?.old === old.opener;
  const isMeant = (pair: Pair): boolean => closesOtherForm(pair) || respacesText(pair) || linesUp(pair);
  return new Set([...misquoted].filter((pair) => !isMeant(pair)));
}

const isFrame = ({ row, kind }: Pair): boolean => kind === 'exact' && isFraming(row);

/** The pair at each end of a segment, or the first inside the headers and closers there. */
function contextOf(own: Pair[], { snippet, pairs }: Draft): Pair[] {
  const isExactCopy =
    snippet.rows.length > LONG_BLOCK ||
    [...pairs.values()].filter((pair) => pair.kind === 'exact' && !isFrame(pair)).length >= EXACT_COPY;
  return [own, own.toReversed()].flatMap((inwards, side) => {
    const step = side === 0 ? 1 : -1;
    const start = inwards[0]!.row.index;
    if (snippet.segments[start - step] === snippet.segments[start]) return [];
    const depth = isExactCopy ? 0 : inwards.findIndex((pair) => !isFrame(pair));
    const pair = inwards[depth];
    return pair && pair.row.index === start + step * depth && pair.kind !== 'exact' ? pair : [];
  });
}

/** Whether nothing in a pair's form or place shows that it is a change. */
function mayBeContext(pair: Pair, { snippet }: Draft): boolean {
  const { row, old } = pair;
  const { markers } = snippet;
  const opens = row.last > row.index || row.balance > 0 || (markers[row.index + 1]?.indent ?? 0) > row.indent;
  const hasShape =
    row.balance === old.balance && opens === old.last > old.index && !row.opener && !row.inside;
  const carriesOn =
    /[,\\]$/.test(row.code) !== /[,\\]$/.test(old.code) ||
    (old.code.endsWith(';') && !row.code.endsWith(';'));
  return hasShape && !carriesOn && !addsComment(pair);
}

/** A change at an end of the file has no context there. */
const isAtEnd = ({ row, old }: Pair, { snippet: { markers }, source }: Draft): boolean =>
  markers.length > 0 &&
  ((old.index === 0 && !markers[0]) || (old === source.rows.at(-1) && !markers[row.index + 1]));

/** A model that writes spaces for the tabs before a line does so within it too. */
const losesInnerTabs = ({ row, old }: Pair): boolean =>
  old.text.includes('\t') && old.text.replace(/\s+/g, ' ') === row.text.replace(/\s+/g, ' ');

/** Beside a change of its own, a block's outermost row keeps the file's wording if the two mean the same. */
export function keepOuterWording(draft: Draft, pairs: Pair[]): void {
  const { snippet, source, misquoted } = draft;
  const changed = pairs.filter(({ kind }) => kind === 'changed');
  if (snippet.isRestyled) for (const pair of pairs.filter(losesInnerTabs)) misquoted.add(pair);
  // What follows a call's bracket on its line may be left to the marker below.
  const isCutShort = ({ row, old }: Pair): boolean =>
    row.code.endsWith('(') &&
    old.code.startsWith(row.code) &&
    old.balance === row.balance &&
    !!snippet.markers[row.index + 1];
  for (const pair of changed.filter(isCutShort)) misquoted.add(pair);
  for (const own of changed.length > 2 ? [] : bySegment(pairs, snippet)) {
    const removes = own.at(-1)!.old.index - own[0]!.old.index >= own.length;
    for (const pair of contextOf(own, draft)) {
      if (misquoted.has(pair) || !mayBeContext(pair, draft) || isAtEnd(pair, draft)) continue;
      const { row, old } = pair;
      const others = snippet.rows.filter((each) => each !== row && draft.pairs.get(each)?.kind !== 'exact');
      const isReformatting = others.some((each) => draft.pairs.get(each)?.kind === 'loose');
      const isRealigned = (removes || changed.length > 0) && /\S {2}/.test(`${row.code}\n${old.code}`);
      if ((others.length === 0 && !removes) || isReformatting || isRealigned || linesUp(pair)) continue;
      const drift = driftOf(old, row.text, source.language);
      if (!drift || !isHarmless(drift) || drift === 'respelling') continue;
      misquoted.add(pair);
      draft.pairs.set(row, { ...pair, kind: 'loose', isDoubtful: false });
    }
  }
}
