// Most blocks need no search: each segment opens and closes with lines that fit one place, and removes little.
import { isAnnotation, type Row } from '../../../syntax/outline.ts';
import type { Pair } from './align.ts';
import { End, isWordy, type Quotation } from '../placing/quotations.ts';
import { segmentsOf, type Snippet } from '../block/snippet.ts';
import { firstAfter, type Source } from '../source.ts';

/** A segment that loses more rows than this, beyond those that it adds, may instead be moving its last line up. */
const LARGEST_SHRINKAGE = 3;
/** A row that the file has further off than this was copied, not moved. */
const FARTHEST_MOVE = 24;
/** Entries of a list open alike, so a new one can pass for context. */
const ENTRY = /^[<{[(-]/;

const saysSomething = (row: Row): boolean => isWordy(row) && !isAnnotation(row);
const headerOf = (row: Row): Row | undefined => row.opener ?? row.parent;

class PlainReader {
  readonly pairs: Pair[] = [];
  readonly #placed = new Map<Row, Row>();
  /** The context below a change. A header there does not say where the next change is. */
  readonly #trailing = new Set<Row>();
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
    return this.#source.withText(row.text).length === 1 && saysSomething(row);
  }

  #isTelling({ rows }: Quotation): boolean {
    return (
      rows.some((row) => this.#isSole(row)) || (rows.length > 2 && rows.filter(saysSomething).length > 1)
    );
  }

  /** The place of a segment's end: at the closer of a block that is placed, or where alone it fits best. */
  #quotationAt(rows: Row[], step: 1 | -1): Quotation | undefined {
    const end = new End(rows, step, this.#source);
    const [longest, next] = end.longest(2, this.#floor, Infinity, this.#floor);
    if (!longest) return undefined;
    const { opener, parent } = longest.rows[0]!;
    const closer = opener && !ENTRY.test(opener.code) ? this.#placed.get(opener)?.closer : undefined;
    if (closer) {
      const [own] = end.longest(1, closer.index - 1, closer.index, closer.index);
      return own?.rows.length === longest.rows.length && closer.index > this.#floor ? own : undefined;
    }
    if (longest.rows.length > (next?.rows.length ?? 0) && this.#isTelling(longest)) return longest;
    // Of several that fit as well, only one may lie in the block around it.
    const scope = parent && this.#isSole(parent) ? this.#placed.get(parent) : undefined;
    const [inside, other] = scope ? end.longest(2, this.#floor, scope.bodyEnd, this.#floor) : [];
    const isAlone =
      inside?.rows.length === longest.rows.length && (other?.rows.length ?? 0) < longest.rows.length;
    return isAlone && inside.olds[0]!.parent === scope && inside.rows.some(saysSomething)
      ? inside
      : undefined;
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
      const isFirm = lead.rows.some((each) => this.#isSole(each));
      return placed
        ? placed !== headerOf(lead.olds[at]!) && !(isFirm && this.#trailing.has(header))
        : !isFirm;
    });
    const mayBeNewEntry = first.last >= first.index + lead.rows.length && ENTRY.test(first.code);
    if (strays || mayBeNewEntry) return undefined;
    lead.rows.forEach((row, at) => this.#pair(row, lead.olds[at]!));
    return lead;
  }

  /** Pairs what is plainly unchanged above the row `end` of the file. No row may come from just outside. */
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
      const distance = isSole ? Math.max(start.index - same[0]!.index, same[0]!.index - end.index + 1) : 0;
      return distance <= 0 || distance > FARTHEST_MOVE;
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
    for (const row of trail.rows) this.#trailing.add(row);
    // The end of a new block may only resemble the file, as one guard's `return` does another's.
    const [header, oldHeader] = [headerOf(last), headerOf(end)];
    if (header && this.#placed.has(header))
      return end.inside !== undefined || this.#placed.get(header) === oldHeader;
    if (!header || header.index < first.index || header.last > last.index) return true;
    return header.text === oldHeader?.text;
  }
}

/** The pairs of a block whose segments are all plain. Changed rows stay unpaired. */
export function readPlainly(snippet: Snippet, source: Source): Pair[] | undefined {
  const reader = new PlainReader(snippet, source);
  const { markers, rows } = snippet;
  if (markers.length === 0 && rows[0]?.closer !== rows.at(-1)) return undefined;
  if (!segmentsOf(snippet).every((segment) => reader.read(segment))) return undefined;
  // With no marker in the block, what it leaves out of a statement may have been passed over.
  const { pairs } = reader;
  const keepsAll = pairs.every(({ old }, at) => old.index === pairs[0]!.old.index + at);
  return markers.length > 0 || keepsAll ? pairs : undefined;
}
