import { LONGEST_CODE, type Row } from '../../syntax/outline.ts';

interface Worded {
  text: string;
  words?: Set<string> | undefined;
}

// Japanese and Chinese have no spaces, so each of their characters counts as a word.
const WORD = /[\w$\u00c0-\u1fff]+|[\u3040-\ud7ff]/g;
const VOID_TAG = /^(<(?:meta|link|br|hr|img|input)[^<>]*)\/>$/;
const LETTER = /[\w$\u00c0-\u1fff]/;

export function wordsIn(row: Worded): Set<string> {
  return (row.words ??= new Set(row.text.match(WORD)));
}

/** The same as `wordsIn(row).has(word)`, without collecting the words. */
export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
    if (word >= '\u3040' || !LETTER.test((text[at - 1] ?? '') + (text[at + word.length] ?? ''))) return true;
  }
  return false;
}

/** How many words a row has, counting no further than three. */
export function wordCount({ text }: Worded): number {
  let count = 0;
  WORD.lastIndex = 0;
  while (count < 3 && WORD.test(text)) count++;
  return count;
}

/** The share of words that two rows have in common, from 0 to 1. */
export function similarity(a: Worded, b: Worded): number {
  const [first, second] = [wordsIn(a), wordsIn(b)];
  let shared = 0;
  for (const word of first) if (second.has(word)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (first.size + second.size);
}

/** Rows this similar may be two versions of one. */
export const ALIKE = 0.7;
const MOST_REWORDED = 30;

/** Whether every old row has a like one among the new rows, which are no fewer. */
export const areReworded = (olds: Worded[], rows: Worded[]): boolean =>
  olds.length <= Math.min(rows.length, MOST_REWORDED) &&
  olds.every((old) => rows.some((row) => similarity(row, old) >= ALIKE));

/** A row without what models misquote: spacing, the kind of quotes, a void tag's slash, a closing `;` or `,`, and a comment. */
export function looseText(row: Row): string {
  if (row.text.length > LONGEST_CODE) return row.text;
  return (row.looseText ??= (row.code || row.text.toLowerCase())
    .replace(/\s+/g, '')
    .replaceAll("'", '"')
    .replace(VOID_TAG, '$1>')
    .replace(row.code ? /[;,。]$/ : /[.。]$/, ''));
}

const PART = /\p{Lu}?\p{Ll}{2,}|\p{Lu}{2,}(?!\p{Ll})|[\u3040-\ud7ff]{2}/gu;
const KEYWORD =
  /^(?:if|else|for|in|of|is|as|to|the|and|or|not|new|let|var|val|const|def|fun|func|function|async|await|return|self|this|true|false|null|nil|none|end|do|public|private|static|final|void|override)$/;
const STEM_LENGTH = 4;

/** What some code is about: the starts of its names' parts, so that `ShipmentMailJob` meets `OrderMailer.shipped`. */
export function stemsOf(code: string): Set<string> {
  const stems = new Set<string>();
  for (const part of code.match(PART) ?? []) {
    const word = part.toLowerCase();
    if (!KEYWORD.test(word)) stems.add(word.slice(0, STEM_LENGTH));
  }
  return stems;
}

/** The code of a statement, with all that is nested in it. */
export function codeOf(row: Row, rows: readonly Row[], end = row.last + 1): string {
  return rows
    .slice(row.index, end)
    .map(({ code }) => code)
    .join(' ');
}

/** The share of `part` that `whole` has too. */
export const coverage = (part: Set<string>, whole: Set<string>): number =>
  part.intersection(whole).size / Math.max(1, part.size);
