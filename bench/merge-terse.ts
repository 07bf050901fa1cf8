// Turns a real change into the terse block that a model might write for it: the changed lines, and little else.
import { diffArrays } from 'diff';
import { languageOf, type Language } from '../main/syntax/languages.ts';
import { headOf, isComment, marginOf, outline, type Outline, type Row } from '../main/syntax/outline.ts';
import { isDefinition, subjectOf } from '../main/syntax/statements.ts';
import type { KnownCase } from './merge-fitting.ts';

const LARGEST_FILE = 16_000;
const MOST_HUNKS = 5;
const LARGEST_ADDITION = 25;
const LARGEST_REMOVAL = 15;
const LONGEST_DEFINITION = 30;
const SHORT_STATEMENT = 4;
const WORDINGS = ['... existing code ...', '...', '...existing code...'];

/** The result's rows `from` up to `to` are new, in place of `gone` old ones. */
interface Hunk {
  from: number;
  to: number;
  gone: number;
}

function hunksBetween(before: Outline, after: Outline): Hunk[] {
  const linesOf = ({ rows, lines }: Outline): string[] => rows.map(({ line }) => lines[line]!);
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, count } of diffArrays(linesOf(before), linesOf(after))) {
    if ((added || removed) && hunks.at(-1)?.to !== at) hunks.push({ from: at, to: at, gone: 0 });
    if (added) hunks.at(-1)!.to += count;
    if (removed) hunks.at(-1)!.gone += count;
    else at += count;
  }
  return hunks;
}

class Abbreviator {
  readonly #rows: Row[];
  readonly #lines: readonly string[];
  readonly #language: Language;
  readonly #random: () => number;
  readonly #shown: boolean[];
  readonly #habits: { headers: boolean; closers: boolean; wholeDefinitions: boolean };

  constructor({ rows, lines, language }: Outline, random: () => number) {
    [this.#rows, this.#lines, this.#language, this.#random] = [rows, lines, language, random];
    this.#shown = rows.map(() => false);
    this.#habits = { headers: random() < 0.6, closers: random() < 0.5, wholeDefinitions: random() < 0.25 };
  }

  #show(from: number, to: number): void {
    this.#shown.fill(true, Math.max(0, from), to);
  }

  #defines(row: Row): boolean {
    return isDefinition(subjectOf(row, this.#language));
  }

  /** A removal needs a line on each side, an insertion one, and a changed line none. */
  #showWithContext({ from, to, gone }: Hunk): void {
    const chance = this.#random();
    if (to === from || gone > to - from + 1) return this.#show(from - 1, to + 1);
    if (gone > 0) return this.#show(from - Number(chance < 0.3), to + Number(this.#random() < 0.3));
    const canFloat = chance >= 0.8 && this.#rows.slice(from, to).some((row) => this.#defines(row));
    const isAbove = chance < 0.45 || (chance > 0.7 && chance < 0.8);
    this.#show(from - Number(isAbove), to + Number(chance >= 0.45 && !canFloat));
  }

  showHunk(hunk: Hunk): void {
    const { headers, closers, wholeDefinitions } = this.#habits;
    const first = this.#rows[Math.min(hunk.from, this.#rows.length - 1)];
    this.#showWithContext(hunk);
    for (let up = first; up; up = up.parent) {
      const head = headOf(up);
      if (wholeDefinitions && this.#defines(head) && head.last - head.index < LONGEST_DEFINITION)
        this.#show(head.index, head.last + 1);
      if (!headers || up === first || (!this.#defines(head) && this.#language.content === 'code')) continue;
      this.#shown[head.index] = this.#shown[up.index] = true;
      if (closers && this.#rows[head.last]!.opener) this.#shown[head.last] = true;
    }
  }

  /** Comments are not torn, and short statements seldom. */
  finishStatements(): void {
    for (const row of this.#rows) {
      if (!this.#shown[row.index]) continue;
      const head = row.inside ? (row.parent ?? row) : headOf(row);
      const isShort = head.last - head.index < SHORT_STATEMENT && this.#random() < 0.7;
      if (isShort || row.inside || isComment(row)) this.#show(head.index, head.last + 1);
    }
  }

  /** The line that stands for the hidden rows from `row` on. Between whole definitions it may be forgotten. */
  #markerAt(row: Row, wording: string): string[] {
    const [above, next] = [this.#rows[row.index - 1], this.#rows[this.#shown.indexOf(true, row.index)]];
    if ((!above || !next) && this.#random() < 0.4) return [];
    const isBetweenSiblings =
      above && next && !row.opener && next.parent === row.parent && headOf(above).parent === row.parent;
    if (isBetweenSiblings && this.#habits.wholeDefinitions && this.#defines(next) && this.#random() < 0.6)
      return [''];
    const [open, close] = this.#language.comment;
    return [marginOf(this.#lines[row.line]!) + `${open || '//'} ${wording} ${close}`.trim()];
  }

  block(): string | undefined {
    const wording = WORDINGS[Math.floor(this.#random() * WORDINGS.length)]!;
    const lines = this.#rows.flatMap((row, at) => {
      if (!this.#shown[at]) return at === 0 || this.#shown[at - 1] ? this.#markerAt(row, wording) : [];
      const isSetOff = this.#shown[at - 1] && row.line > this.#rows[at - 1]!.line + 1;
      return [...(isSetOff ? [''] : []), this.#lines[row.line]!];
    });
    return this.#shown.includes(false) ? `${lines.join('\n')}\n` : undefined;
  }
}

/** No one checks that the block can be understood, so such cases teach what is likely, and not what is certain. */
export function terse(known: KnownCase, random: () => number): KnownCase[] {
  const { path, original, expected } = known;
  const language = languageOf(path);
  const isRepetitive = /\.d\.ts$|package\.json$/.test(path);
  if (expected.length !== 1 || original.includes('\r') || original.length > LARGEST_FILE) return [];
  if (language.content === 'prose' || isRepetitive) return [];
  const result = outline(expected[0]!.split('\n'), language);
  const hunks = hunksBetween(outline(original.split('\n'), language), result);
  const isLarge = ({ from, to, gone }: Hunk): boolean =>
    to - from > LARGEST_ADDITION || gone > LARGEST_REMOVAL;
  if (hunks.length === 0 || hunks.length > MOST_HUNKS || hunks.some(isLarge)) return [];
  const abbreviator = new Abbreviator(result, random);
  for (const hunk of hunks) abbreviator.showHunk(hunk);
  abbreviator.finishStatements();
  const snippet = abbreviator.block();
  return snippet === undefined ? [] : [{ ...known, snippet }];
}
