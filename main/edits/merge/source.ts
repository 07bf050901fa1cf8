import { languageOf, type Language } from '../../syntax/languages.ts';
import { headOf, linesOf, outline, type Outline, type Row } from '../../syntax/outline.ts';
import { isSameSubject, subjectOf, type Subject } from '../../syntax/statements.ts';
import { wordsIn } from './similarity.ts';
import { WordIndex } from './word-index.ts';

const NONE: readonly Row[] = [];
const BINS = 512;

const binOf = (text: string): number => (text.length * 31 + (text.charCodeAt(text.length >> 1) || 0)) % BINS;

/** The file that is being edited, with the indexes that matching needs. */
export class Source implements Outline {
  readonly language: Language;
  readonly lines: readonly string[];
  readonly rows: Row[];
  /** `balances[i]` is the number of brackets that are open above row `i`. */
  readonly balances: number[];
  readonly text: string;
  readonly path: string;
  /** Whether it shows how it indents. The stars of a comment do not. */
  readonly isIndented: boolean;
  readonly usesTabs: boolean;
  /** Rows are sorted into bins by a glance at their text. Only the bins that the block asks about get an index. */
  readonly #bins = Array<Row[] | Map<string, Row[]> | undefined>(BINS);
  #words: WordIndex | undefined;
  readonly #bySubject = new Map<string, Row[]>();

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.language = languageOf(path);
    this.lines = splitLines(text);
    this.rows = outline(this.lines, this.language).rows;
    this.balances = runningBalance(this.rows);
    this.isIndented = this.rows.some((row) => row.indent > 0 && !row.inside);
    this.usesTabs = isMakefile(this.language) || (text.includes('\t') && usesTabs(this.lines));
    for (const row of this.rows) ((this.#bins[binOf(row.text)] ??= []) as Row[]).push(row);
  }

  withText(text: string): readonly Row[] {
    const at = binOf(text);
    let bin = this.#bins[at];
    if (Array.isArray(bin)) bin = this.#bins[at] = Map.groupBy(bin, (row) => row.text);
    return bin?.get(text) ?? NONE;
  }

  /** How many rows lie above a line. */
  rowsAbove(line: number): number {
    return firstAfter(this.rows, line - 1, 'line');
  }

  withWord(word: string): readonly Row[] {
    return (this.#words ??= new WordIndex(this.rows)).rowsWith(word);
  }

  /** The rows that declare the same thing. */
  withSubject(subject: Subject): readonly Row[] {
    const key = `${subject.kind} ${subject.name}`;
    const known = this.#bySubject.get(key);
    if (known) return known;
    const lists = [...wordsIn({ text: subject.name })].map((word) => this.withWord(word));
    const rarest = lists.reduce((a, b) => (b.length < a.length ? b : a), lists[0] ?? NONE);
    const heads = subject.kind === 'import' ? rarest.map(headOf) : rarest;
    const rows = heads.filter((row) => isSameSubject(subject, this.subjectOf(row)));
    this.#bySubject.set(key, rows);
    return rows;
  }

  subjectOf(row: Row): Subject | undefined {
    return subjectOf(row, this.language);
  }
}

/** Its commands start with a tab, however many lines are aligned with spaces. */
export const isMakefile = ({ name }: Language): boolean => /^(?:makefile|mk)$/.test(name);

export function runningBalance(rows: Row[]): number[] {
  const totals = [0];
  for (const row of rows) totals.push(totals.at(-1)! + row.balance);
  return totals;
}

/** Lines without their endings. A final newline starts no further line. */
export function splitLines(text: string): string[] {
  const lines = linesOf(text);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** The position of the first row in a sorted list whose index is above `index`. */
export function firstAfter(rows: readonly Row[], index: number, field: 'index' | 'line' = 'index'): number {
  let low = 0;
  let high = rows.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rows[middle]![field] > index) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function usesTabs(lines: readonly string[]): boolean {
  let lead = 0;
  for (const line of lines) lead += line.startsWith('\t') ? 1 : line.startsWith('  ') ? -1 : 0;
  return lead > 0;
}
