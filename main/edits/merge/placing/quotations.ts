// The places where the file has the same rows as one end of a segment.
import { isCloser, type Row } from '../../../syntax/outline.ts';
import { wordCount } from '../similarity.ts';
import { firstAfter, type Source } from '../source.ts';

export interface Quotation {
  /** The block's rows, from the segment's end inwards. */
  rows: Row[];
  /** The file's, in the same order. */
  olds: Row[];
}

const LONGEST = 40;
/** Keeps a file of near-identical lines cheap. */
const MOST_TRIED = 100;

/** `end`, `</div>` and `#endif` say as little as `}` does. */
export const isWordy = (row: Row): boolean =>
  wordCount(row) > Number(isCloser(row) || row.code.startsWith('#e'));

/** How many columns further right the file is than the block. */
export const shiftOf = ({ rows, olds }: Quotation): number => olds[0]!.indent - rows[0]!.indent;

/** The top or the bottom of a segment. */
export class End {
  /** From the end inwards. */
  readonly rows: Row[];
  readonly step: 1 | -1;
  readonly #source: Source;
  /** Where the file has the outermost row. */
  readonly #starts: readonly Row[];
  readonly #lengths = new Map<Row, number>();
  /** Those of the starts that a rare row further in points to. */
  readonly #hinted: Row[] = [];

  constructor(segment: Row[], step: 1 | -1, source: Source) {
    this.rows = step > 0 ? segment.slice(0, LONGEST) : segment.slice(-LONGEST).reverse();
    this.step = step;
    this.#source = source;
    this.#starts = source.withText(this.rows[0]!.text);
    if (this.#starts.length <= MOST_TRIED) return;
    const offset = this.rows.findIndex(({ text }) => source.withText(text).length <= MOST_TRIED);
    for (const { index } of offset < 0 ? [] : source.withText(this.rows[offset]!.text)) {
      const start = source.rows[index - offset * step];
      if (start?.text === this.rows[0]!.text) this.#hinted.push(start);
    }
  }

  /** How many rows are the same from a start on, at one indentation. */
  #lengthAt(start: Row): number {
    let length = this.#lengths.get(start);
    if (length !== undefined) return length;
    const rows = this.rows;
    const shift = start.indent - rows[0]!.indent;
    for (length = 1; length < rows.length; length++) {
      const old = this.#source.rows[start.index + length * this.step];
      if (old?.text !== rows[length]!.text || old.indent - rows[length]!.indent !== shift) break;
    }
    this.#lengths.set(start, length);
    return length;
  }

  /** Visits the starts below `after`, down to `upTo`. Of very many, only the first and the hinted ones. */
  #each(after: number, upTo: number, visit: (start: Row, length: number) => void): void {
    const from = firstAfter(this.#starts, after);
    const end = Math.min(from + MOST_TRIED, firstAfter(this.#starts, upTo));
    for (let at = from; at < end; at++) visit(this.#starts[at]!, this.#lengthAt(this.#starts[at]!));
    const rest = this.#starts[Math.max(from, end)]?.index ?? Infinity;
    for (const start of this.#hinted)
      if (start.index >= rest && start.index <= upTo) visit(start, this.#lengthAt(start));
  }

  /** The longest few, and of those that are as long, the nearest to `near`. */
  longest(
    count: number,
    after: number,
    upTo: number,
    near: number,
    accepts?: (start: Row) => boolean,
  ): Quotation[] {
    const best: { start: Row; length: number; rank: number }[] = [];
    this.#each(after, upTo, (start, length) => {
      const rank = length - Math.abs(start.index - near) / (this.#source.rows.length + 2);
      if ((best.length === count && rank <= best.at(-1)!.rank) || (accepts && !accepts(start))) return;
      best.push({ start, length, rank });
      best.sort((a, b) => b.rank - a.rank).splice(count);
    });
    return best.map(({ start, length }) => {
      const rows = this.rows.slice(0, length);
      return { rows, olds: rows.map((_, at) => this.#source.rows[start.index + at * this.step]!) };
    });
  }

  /** How many other places between two rows fit as well as this one, and how many better. */
  rivalsOf({ olds }: Quotation, after: number, upTo: number): { equal: number; better: number } {
    const rivals = { equal: 0, better: 0 };
    this.#each(after, upTo, (start, length) => {
      if (start !== olds[0] && length >= olds.length) rivals[length > olds.length ? 'better' : 'equal']++;
    });
    return rivals;
  }
}
