// Most blocks need no search: each segment opens and closes with lines that fit one place, and removes little.
import { isAnnotation, type Row } from '../../syntax/outline.ts';
import type { Pair } from './align.ts';
import { End, isWordy, type Quotation } from './placing/quotations.ts';
import { similarity } from './similarity.ts';
import { segmentsOf, type Snippet } from './snippet.ts';
import { firstAfter, type Source } from './source.ts';

/** A segment that loses more rows than this, beyond those that it adds, may instead be moving its last line up. */
const LARGEST_SHRINKAGE = 3;
const SAME_HEADER = 0.7;
/** Entries of a list open alike, so a new one can pass for context. */
const ENTRY = /^[<{[(-]/;

const headerOf = (row: Row): Row | undefined => row.opener ?? row.parent;

class PlainReader {
  readonly pairs: Pair[] = [];
  readonly #placed = new Map<Row, Row>();
  readonly #snippet: Snippet;
  readonly #source: Source;

  constructor(snippet: Snippet, source: Source) {
    this.#snippet = snippet;
    this.#source = source;
  }

  get #floor(): number {
    return this.pairs.at(-1)?.old.index ?? -1;
  }

  #isSole(row: Row): boolean {
    return this.#source.withText(row.text).length === 1 && isWordy(row) && !isAnnotation(row);
  }

  #isTelling({ rows }: Quotation): boolean {
    return rows.some((row) => this.#isSole(row)) || rows.filter(isWordy).length > 2;
  }

  /** The place of a segment's end: at the closer of a block that is placed, or where alone it fits best. */
  #quotationAt(rows: Row[], step: 1 | -1): Quotation | undefined {
    const end = new End(rows, step, this.#source);
    const [longest, next] = end.longest(2, this.#floor, Infinity, this.#floor);
    if (!longest) return undefined;
    const { opener } = longest.rows[0]!;
    const closer = opener && !ENTRY.test(opener.code) ? this.#placed.get(opener)?.closer : undefined;
    if (!closer)
      return longest.rows.length > (next?.rows.length ?? 0) && this.#isTelling(longest) ? longest : undefined;
    const [own] = end.longest(1, closer.index - 1, closer.index, closer.index);
    return own?.rows.length === longest.rows.length && closer.index > this.#floor ? own : undefined;
  }

  #pair(row: Row, old: Row): void {
    this.pairs.push({ row, old, kind: 'exact', isDoubtful: false, shift: old.indent - row.indent });
    this.#placed.set(row, old);
  }

  #readLead(rows: Row[]): Quotation | undefined {
    const first = rows[0]!;
    const lead = this.#quotationAt(rows, 1);
    if (!lead || (this.pairs.length > 0 && lead.olds[0]!.index === this.#floor + 1)) return undefined;
    const strays = lead.rows.some((row, at) => {
      const header = headerOf(row);
      if (!header || header.index >= first.index) return false;
      const placed = this.#placed.get(header);
      return placed ? placed !== headerOf(lead.olds[at]!) : !this.#isSole(row);
    });
    const mayBeNewEntry = first.last >= first.index + lead.rows.length && ENTRY.test(first.code);
    if (strays || mayBeNewEntry) return undefined;
    lead.rows.forEach((row, at) => this.#pair(row, lead.olds[at]!));
    return lead;
  }

  /** Pairs what is plainly unchanged above the row `end` of the file. No row may come from elsewhere. */
  #readMiddle(rows: Row[], start: Row, end: Row, shift: number): boolean {
    return rows.every((row) => {
      const same = this.#source.withText(row.text);
      const old = same[firstAfter(same, this.#floor)];
      const isSole = this.#isSole(row);
      if (old && old.index < end.index && old.indent - row.indent === shift) {
        const header = headerOf(row);
        const followsOn =
          old.index === this.#floor + 1 && (!header || this.#placed.get(header) === headerOf(old));
        if (isSole || followsOn) this.#pair(row, old);
      }
      return !isSole || (same[0]!.index >= start.index && same[0]!.index < end.index);
    });
  }

  /** Returns whether the segment is plain. */
  read(rows: Row[]): boolean {
    const lead = this.#readLead(rows);
    if (!lead || lead.rows.length === rows.length) return !!lead;
    const trail = this.#quotationAt(rows.slice(lead.rows.length), -1);
    if (!trail) return false;
    const [first, last, start, end] = [rows[0]!, rows.at(-1)!, lead.olds[0]!, trail.olds[0]!];
    const [own, old] = [this.#snippet.balances, this.#source.balances];
    const shift = start.indent - first.indent;
    const mayBeMoved = trail.rows.filter(isWordy).length < 2 && !last.opener;
    if (
      own[last.index + 1]! - own[first.index]! !== old[end.index + 1]! - old[start.index]! ||
      end.indent - last.indent !== shift ||
      (mayBeMoved && end.index - start.index + 1 - rows.length > LARGEST_SHRINKAGE)
    )
      return false;

    const length = Math.min(trail.rows.length, end.index - this.#floor);
    const below = trail.olds[length - 1]!;
    if (!this.#readMiddle(rows.slice(lead.rows.length, -length), start, below, shift)) return false;
    for (let at = length - 1; at >= 0; at--) this.#pair(trail.rows[at]!, trail.olds[at]!);
    // The end of a new block may only resemble the file, as one guard's `return` does another's.
    const [header, oldHeader] = [headerOf(last), headerOf(end)];
    if (header && this.#placed.has(header))
      return end.inside !== undefined || this.#placed.get(header) === oldHeader;
    if (!header || header.index < first.index || header.last > last.index) return true;
    return oldHeader !== undefined && similarity(header, oldHeader) >= SAME_HEADER;
  }
}

/** The pairs of a block whose segments are all plain. Changed rows stay unpaired. */
export function readPlainly(snippet: Snippet, source: Source): Pair[] | undefined {
  const reader = new PlainReader(snippet, source);
  const isPlain = snippet.markers.length > 0 && segmentsOf(snippet).every((rows) => reader.read(rows));
  return isPlain ? reader.pairs : undefined;
}
