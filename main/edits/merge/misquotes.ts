// A line that a block shows only as context is often copied with a slip. Then the file's own line must stay.
import { isAnnotation, isComment, type Row } from '../../syntax/outline.ts';
import type { Pair } from './align.ts';
import { bySegment, type Draft } from './draft.ts';
import { looseText, similarity, wordsIn } from './similarity.ts';

/** A block that quotes this many statements, or is longer than this, is too exact for a slip below its first line. */
const EXACT_COPY = 2;
const LONG_BLOCK = 14;
const SMALL_WORD = /\b(?:the|an?|that|will|would|is|are)\b/g;
const NUMBER = /(?<![\w.#])(?:0x[\da-f]+|\d[\d_]*(?:\.\d+)?|\.\d+)/g;
const MODIFIER = /^(?:export|final|public|pub|abstract|sealed|open) /;
const TYPE_NAME =
  /^(?:void|int|long|bool|boolean|float|double|string|char|auto|var|let|const|true|false|null)$/;

const addsComment = ({ row, old }: Pair): boolean =>
  row.code !== row.text && !isComment(row) && !old.text.endsWith(row.text.slice(row.code.length).trim());

/** Rows at the edges of a segment are context: if they differ only as a misquotation does, the file is right. */
export function misquotedContext(draft: Draft, pairs: Pair[]): Set<Pair> {
  const { segments, rows, markers } = draft.snippet;
  const changesElsewhere = pairs.length < rows.length || pairs.some(({ kind }) => kind === 'changed');
  const misquoted = new Set<Pair>();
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
  return new Set([...misquoted].filter((pair) => !closesOtherForm(pair)));
}

/** A row without differences that change nothing: small words in a comment, brackets, the spelling of a number. */
function essenceOf(row: Row): string {
  if (isComment(row) || row.code.startsWith('"""'))
    return row.text
      .toLowerCase()
      .replace(SMALL_WORD, '')
      .replace(/s\b|[^\p{L}\p{N}]/gu, '');
  return looseText(row)
    .replace(/#([\da-f])\1([\da-f])\2([\da-f])\3\b/gi, '#$1$2$3')
    .replace(/#[\da-f]+\b/gi, (colour) => colour.toLowerCase())
    .replace(NUMBER, (number) => String(Number(number.replaceAll('_', ''))))
    .replace(/\((\w+)\)=>/, '$1=>');
}

const lettersOf = (word: string): string => word.toLowerCase().replace(/[_$]/g, '');

/** Whether one word is the other, spelt another way, shortened or lengthened. */
function isOtherSpelling(a: string, b: string): boolean {
  const [short = '', long = ''] = [a, b].map(lettersOf).sort((x, y) => x.length - y.length);
  let shared = 0;
  for (const letter of long) if (letter === short[shared]) shared++;
  return shared === short.length && (short[0] === long[0] || long.endsWith(short));
}

/** Whether a row differs as it would if it were written from memory: it has lost a detail, or has a name wrong. */
function looksMisremembered({ row, old }: Pair, { source }: Draft): boolean {
  const [lost, gained] = [
    [...wordsIn(old).difference(wordsIn(row))],
    [...wordsIn(row).difference(wordsIn(old))],
  ];
  if ([...lost, ...gained].some((word) => /\d|[^\0-~]/.test(word) && !/^[iuf]\d+$/.test(word))) return false;
  if (isComment(row)) return lost.length + gained.length <= 4 && gained.length <= lost.length;
  if (gained.length === 0) return !lost.includes('void') && similarity(row, old) >= 0.6;
  if (lost.length !== 1 || gained.length !== 1 || [...lost, ...gained].some((word) => TYPE_NAME.test(word)))
    return false;
  const isVariable = (name: string, { code }: Row): boolean =>
    new RegExp(`(?<![\\w.'"/:@-])${RegExp.escape(name)}(?![\\w(<'"])`).test(code);
  // A variable that the file lacks, in place of one that it goes on using, would break it.
  const breaks =
    source.language.content === 'code' &&
    isVariable(gained[0]!, row) &&
    source.withWord(gained[0]!).length === 0 &&
    source.withWord(lost[0]!).length > 1;
  return breaks || isOtherSpelling(lost[0]!, gained[0]!);
}

const isFrame = ({ row, kind }: Pair): boolean =>
  kind === 'exact' &&
  (row.last > row.index || row.balance > 0 || !!row.opener || isComment(row) || isAnnotation(row));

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

/**
 * Beside a change of its own, a block's only changed row may be context with a slip. The file's line stays if the two
 * mean the same. If they do not, and nothing else in the block bears the difference out, the reading is in doubt.
 */
export function findSlips(draft: Draft, pairs: Pair[]): void {
  const { snippet } = draft;
  const changed = pairs.filter(({ kind }) => kind === 'changed');
  // A model that writes spaces for the tabs before a line does so within it too.
  for (const pair of snippet.isRestyled ? pairs : [])
    if (
      pair.old.text.includes('\t') &&
      pair.old.text.replace(/\s+/g, ' ') === pair.row.text.replace(/\s+/g, ' ')
    )
      draft.misquoted.add(pair);
  for (const own of changed.length > 2 ? [] : bySegment(pairs, snippet)) {
    for (const pair of contextOf(own, draft)) {
      const { row, old } = pair;
      const others = snippet.rows.filter((each) => each !== row && draft.pairs.get(each)?.kind !== 'exact');
      const removes = own.at(-1)!.old.index - own[0]!.old.index >= own.length;
      const opens =
        row.last > row.index || row.balance > 0 || (snippet.markers[row.index + 1]?.indent ?? 0) > row.indent;
      const hasShape = row.balance === old.balance && opens === old.last > old.index && !row.opener;
      const carriesOn =
        /[,\\]$/.test(row.code) !== /[,\\]$/.test(old.code) ||
        (old.code.endsWith(';') && !row.code.endsWith(';'));
      // A change at an end of the file has no context there.
      const isAtEnd =
        snippet.markers.length > 0 &&
        ((old.index === 0 && !snippet.markers[0]) ||
          (old === draft.source.rows.at(-1) && !snippet.markers[row.index + 1]));
      if (
        (others.length === 0 && !removes) ||
        !hasShape ||
        carriesOn ||
        isAtEnd ||
        row.inside ||
        addsComment(pair)
      )
        continue;
      if (draft.misquoted.has(pair) || others.some((each) => draft.pairs.get(each)?.kind === 'loose'))
        continue;
      const gained = wordsIn(row).difference(wordsIn(old));
      const isRealigned = (removes || changed.length > 0) && /\S {2}/.test(`${row.code}\n${old.code}`);
      const losesModifier = old.code.replace(MODIFIER, '') === row.code;
      if (isRealigned) continue;
      if (essenceOf(row) === essenceOf(old)) draft.misquoted.add(pair);
      else if (
        (changed.length === 1 || isComment(row) || losesModifier) &&
        others.every((each) => wordsIn(each).isDisjointFrom(gained)) &&
        looksMisremembered(pair, draft)
      )
        draft.doubt('slip', row);
    }
  }
}
