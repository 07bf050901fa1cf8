// Markers often say what they hide ("...existing fields...", "...the build and test targets..."). That shows where
// the new code between two of them goes.
import { preambleOf, type Row } from '../../../syntax/outline.ts';
import { isLoop, isTerminal } from '../../../syntax/statements.ts';
import { codeOf, hasWord } from '../similarity.ts';
import type { Source } from '../source.ts';

type Test = (row: Row, source: Source) => boolean;

const LONGEST_BODY = 30;
const STEM_LENGTH = 5;
const WEIGHTS = { header: 2, body: 1, kind: 1 };
/** The share of what two markers say that must be true of a place. */
const AGREEMENT = 0.8;

const PART =
  /\p{Lu}?\p{Ll}{3,}|\p{Lu}\p{Ll}{2}|\p{Lu}{2,}(?!\p{Ll})|\p{sc=Han}{2,}|[\p{sc=Katakana}ー]{2,}/gu;
const FILLER =
  /^(?:existing|code|rest|file|unchanged|remain\w*|same|stays?|keep|before|above|below|others?|previous|omitted|contents?|here|the|and|are|all|for|its|with|from|every\w*|original|more|two|three|sections?|logic|body|既存|省略|変更|処理|以下|以降|中身|設定|中略|コード)$/;
const COMMON_WORDS = /\b(?:code|rest|other|get|set|of|the|and|all|to|file|same|existing)\b(?!\()/g;

const hasKind =
  (...kinds: string[]): Test =>
  (row, source) =>
    kinds.includes(source.subjectOf(row)?.kind ?? '');
const isField = hasKind('variable', 'key', 'assignment');
export const constructs: Test = (row, source) =>
  /\b(?:constructor|__init__|__construct|initialize|init|def this)\b/.test(row.code.split('(')[0]!) ||
  (row.parent !== undefined && source.subjectOf(row)?.name === source.subjectOf(row.parent)?.name);
const isGuard: Test = (row, { rows }) =>
  /^(?:if|unless|guard)\b.*\b(?:return|raise|throw|exit)\b|^(?:return|raise)\b.* (?:if|unless) |^(?:assert|require|validates?)\b/.test(
    codeOf(row, rows, Math.min(row.last, row.index + LONGEST_BODY) + 1),
  );

const KINDS: [RegExp, Test][] = [
  [/\b(?:imports?|includes|requires|usings)\b|インポート/i, hasKind('import')],
  [
    /\b(?:fields?|propert(?:y|ies)|variables?|attributes?|declarations)\b|フィールド|プロパティ|変数/i,
    isField,
  ],
  [
    /\bconstants?\b|定数/i,
    (row, source) =>
      isField(row, source) && /\b(?:const|static|[A-Z][A-Z_]{2,})\b/.test(row.code.split('=')[0]!),
  ],
  [
    /\b(?:methods|functions|helpers|actions|[gs]etters|accessors)\b|メソッド|関数|[ゲセ]ッター/i,
    (row, source) => hasKind('function')(row, source) && !constructs(row, source),
  ],
  [
    /\bconstructors?\b|コンストラクタ/i,
    (row, source) => hasKind('function')(row, source) && constructs(row, source),
  ],
  [/\b(?:types|interfaces|classes|structs)\b|型定義/i, hasKind('type')],
  [/\b(?:checks?|guards?|validations?)\b|チェック|検証|ガード|バリデーション/i, isGuard],
  [/\bloops?\b|ループ/i, isLoop],
  [/\breturn\b/i, isTerminal],
];

/** The starts of the words in some text, and each two characters in a row of Japanese and Chinese nouns. */
export function termsIn(text: string): Set<string> {
  const parts = (text.match(PART) ?? []).map((part) => part.toLowerCase());
  const terms = parts.flatMap((part) => {
    if (/^\p{sc=Han}/u.test(part))
      return Array.from({ length: part.length - 1 }, (_, at) => part.slice(at, at + 2));
    return FILLER.test(part) ? [] : part.replace(/(?<=.{3})(?:e?s|ing|ed|e)$/, '').slice(0, STEM_LENGTH);
  });
  return new Set(terms.filter((term) => !FILLER.test(term)));
}

/** Something that a marker mentions, and the statements that it fits. */
interface Mention {
  fits: Row[];
  by: keyof typeof WEIGHTS;
  /** It fits the new code too. */
  isShared?: boolean;
}

export interface Described {
  /** The statements may go before any of the file's rows from `from` to `to`. */
  from: number;
  to: number;
  /** How much each marker says about the hidden statements. */
  above: number;
  below: number;
  /** The one marker that names statements, if the other says nothing. */
  namedOnly: 'above' | 'below' | undefined;
  /** The marker above speaks of code like the new one, which is thus one more. */
  isOneMore: boolean;
}

/** The statements whose own name a marker spells out. */
function namedIn(marker: string, siblings: Row[], source: Source): Row[] {
  const text = /[^\0-~…]/.test(marker) ? marker : marker.replace(COMMON_WORDS, '');
  return siblings.filter((row) => {
    const subject = source.subjectOf(row);
    // A selector's last word is in many others too.
    if (subject?.kind === 'section' && source.language.content === 'style') return false;
    const name = /[\p{L}\p{N}_$-]+(?=\W*$)/u.exec(subject?.name ?? '')?.[0];
    return name !== undefined && hasWord(text, name) && !text.includes(`${name}-`);
  });
}

/** For each term, the statements that have it in their header or, failing that, in their body. */
function sharingTerms(terms: Set<string>, siblings: Row[], main: Row, { rows }: Source): Mention[] {
  if (terms.size === 0) return [];
  const termsOf = (from: number, to: number): Set<string> =>
    termsIn(
      rows.slice(from, Math.min(to, from + LONGEST_BODY)).reduce((all, { text }) => `${all} ${text}`, ''),
    );
  const heads = siblings.map((row) => termsOf(preambleOf(rows, row).index, row.index + 1));
  const bodies = siblings.map((row) => termsOf(row.index + 1, row.last + 1));
  return [...terms].map((term) => {
    const having = (texts: Set<string>[]): Row[] => siblings.filter((_, at) => texts[at]!.has(term));
    return having(heads).length > 0
      ? { fits: having(heads), by: 'header', isShared: termsIn(main.code).has(term) }
      : { fits: having(bodies), by: 'body' };
  });
}

/** What the other marker says too tells nothing. */
function mentionsIn(own: string, other: string, siblings: Row[], main: Row, source: Source): Mention[] {
  const isTelling = ({ fits }: Mention): boolean => fits.length > 0 && fits.length < siblings.length;
  const kinds = KINDS.filter(([words]) => words.test(own) && !words.test(other));
  const byKind = kinds
    .map(([, test]): Mention => ({ fits: siblings.filter((row) => test(row, source)), by: 'kind' }))
    .filter(isTelling);
  const rest = KINDS.reduce((text, [words]) => text.replace(words, ' '), own);
  const namedByOther = namedIn(other, siblings, source);
  const byName = namedIn(own, siblings, source)
    .filter((row) => !namedByOther.includes(row))
    .map((row): Mention => ({ fits: [row], by: 'header' }));
  const terms = termsIn(rest).difference(termsIn(other));
  // A name among other words, as in "the form's submit listener", may only help to describe something else.
  const names = byName.map(({ fits }) => source.subjectOf(fits[0]!)!.name).join(' ');
  if (names !== '' && (/\p{Ll}\p{Lu}|_/u.test(names) || byName.length >= terms.size / 2))
    return [...byName, ...byKind];
  const byTerm = sharingTerms(terms, siblings, main, source);
  return [
    ...byTerm.filter((each) => isTelling(each) && (each.by === 'header' || byKind.length === 0)),
    ...byKind,
  ];
}

/** Whether two markers say different things of what they hide. */
export const differInTopic = (one: string, other: string): boolean =>
  termsIn(one).difference(termsIn(other)).size > 0 && termsIn(other).difference(termsIn(one)).size > 0;

/** The places among some hidden statements that have what one marker mentions above them, and the other's below. */
export function describedPlaces(
  [textAbove, textBelow]: [string, string],
  siblings: Row[],
  [from, to]: [number, number],
  main: Row,
  source: Source,
): Described | undefined {
  const above = mentionsIn(textAbove, textBelow, siblings, main, source);
  const below = mentionsIn(textBelow, textAbove, siblings, main, source);
  const weightOf = (mentions: Mention[]): number => mentions.reduce((sum, { by }) => sum + WEIGHTS[by], 0);
  if (above.length + below.length === 0) return undefined;

  const places = [from, ...siblings.map((row) => Math.min(to, row.last + 1))];
  const truthOf = (mentions: Mention[], isRight: (row: Row) => boolean): number =>
    mentions.reduce(
      (sum, { fits, by }) => sum + (WEIGHTS[by] * fits.filter(isRight).length) / fits.length,
      0,
    );
  const truths = places.map(
    (at) => truthOf(above, ({ index }) => index < at) + truthOf(below, ({ index }) => index >= at),
  );
  const best = Math.max(...truths);
  if (best < AGREEMENT * weightOf([...above, ...below])) return undefined;
  const namesAlone = (own: Mention[], other: Mention[]): boolean =>
    other.length === 0 && own.some(({ by }) => by === 'header');
  const fitting = places.filter((_, at) => truths[at] === best);
  return {
    from: fitting[0]!,
    to: fitting.at(-1)!,
    above: weightOf(above),
    below: weightOf(below),
    namedOnly: namesAlone(above, below) ? 'above' : namesAlone(below, above) ? 'below' : undefined,
    isOneMore: above.some(({ isShared }) => isShared),
  };
}
