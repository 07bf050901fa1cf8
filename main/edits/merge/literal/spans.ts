// The parts of the file that one segment can stand for, if every line in it is meant as it is written.
import { isCloser, type Row } from '../../../syntax/outline.ts';
import { pairOf, type Pair } from '../search/align.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import { End, isWordy, shiftOf, type Quotation } from '../placing/quotations.ts';
import { ALIKE, areReworded, similarity } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import { firstAfter, type Source } from '../source.ts';
import { firmEnds, type Places } from './ends.ts';
import { pairsIn, startOf, type Start } from './pairing.ts';

/** A hidden row this many lines past the room that new rows take may still be their old version. */
const NEAR = 5;
/** A row is less often copied from just below than it is quoted, with this many rows above it removed. */
const COPY = 20;
const MOST_COMPARED = 30;
const MOST_OPEN = 4;
const MOST_COPIES = 4;
const LONGEST_ADDITION = 200;

export interface Span {
  pairs: Pair[];
  /** The last row of the file that it stands for. */
  to: number;
  shift: number;
  /** How many rows it adds and removes, with a surcharge for copies. */
  cost: number;
  /** It ends in new rows, with no quotation below them. */
  isOpen: boolean;
  /** How many more brackets it leaves open than the file does. */
  imbalance: number;
  /** A segment that changes nothing may fit several places. Then it says nothing about those that follow. */
  isFirm: boolean;
}

export class SpanFinder {
  readonly #rows: Row[];
  readonly #snippet: Snippet;
  readonly #source: Source;
  readonly #top: End;
  readonly #bottom: End;

  constructor(rows: Row[], snippet: Snippet, source: Source) {
    this.#rows = rows;
    this.#snippet = snippet;
    this.#source = source;
    this.#top = new End(rows, 1, source);
    this.#bottom = new End(rows, -1, source);
  }

  /** The last row of the file that a segment could reach from a start. */
  #reachFrom({ from }: Start): number {
    return from + this.#rows.length + 4 * LARGEST_SILENT_REMOVAL;
  }

  #imbalance({ from }: Start, to: number): number {
    const [own, old] = [this.#snippet.balances, this.#source.balances];
    return own[this.#rows.at(-1)!.index + 1]! - own[this.#rows[0]!.index]! - old[to + 1]! + old[from]!;
  }

  #span(start: Start, pairs: Pair[] | undefined, to: number, isOpen: boolean): Span[] {
    if (!pairs) return [];
    const [rows, olds, { from, shift }] = [this.#rows, this.#source.rows, start];
    const isHiddenBelow = (row: Row): boolean => {
      const [old, twin] = this.#source.withText(row.text);
      return (
        old !== undefined && !twin && old.index > to && old.index <= this.#reachFrom(start) && isWordy(row)
      );
    };
    const cost = rows.length + to - from + 1 - 2 * pairs.length + COPY * rows.filter(isHiddenBelow).length;
    const span = { pairs, to, shift, cost, imbalance: this.#imbalance(start, to), isOpen, isFirm: true };
    const [first, last] = [pairs[0], pairs.at(-1)];
    if (!first || !last) return to < from ? [span] : [];
    const losesMuch = pairs.some(({ row, old }, at) => {
      const above = pairs[at - 1];
      return above && old.index - above.old.index - (row.index - above.row.index) > LARGEST_SILENT_REMOVAL;
    });
    // At an edge of the file nothing is quoted, so there a row goes only if a like one takes its place.
    const [head, oldHead] = [rows.slice(0, rows.indexOf(first.row)), olds.slice(from, first.old.index)];
    const [tail, oldTail] = [rows.slice(rows.indexOf(last.row) + 1), olds.slice(last.old.index + 1, to + 1)];
    if (losesMuch || !areReworded(oldHead, head) || !areReworded(oldTail, tail)) return [];
    if (oldHead[0]) pairs.unshift(pairOf(head[0]!, oldHead[0], shift));
    if (oldTail[0]) pairs.push(pairOf(tail.at(-1)!, oldTail.at(-1)!, shift));
    return [span];
  }

  #closedSpans(start: Start, outer: Places): Span[] {
    const [rows, source, { from, length, shift }] = [this.#rows, this.#source, start];
    const [first, last, reach] = [rows[0]!, rows.at(-1)!, this.#reachFrom(start)];
    const places: Places = (header) => {
      const depth = header.index - first.index;
      if (depth < 0) return outer(header);
      if (depth < length) return [source.rows[from + depth]!];
      const copies = source.withText(header.text);
      const at = firstAfter(copies, from - 1);
      return copies
        .slice(at, at + MOST_COPIES)
        .filter((old) => old.index < reach && old.indent === header.indent + shift);
    };
    const trails = firmEnds(this.#bottom, from + length - 1, places);
    // New rows that begin as the next old ones do make the lead seem longer than it is.
    const overlapping = this.#bottom.longest(1, from, from + length - 1, from + length - 1);
    const fits = (trail: Quotation): boolean => shiftOf(trail) === shift && trail.olds[0]!.index <= reach;
    const spanTo = (to: number, quoted: number): Span[] =>
      this.#span(start, pairsIn(rows, source, start, to, quoted), to, false);
    // Rows that only finish a new block may be new themselves.
    const { opener } = last;
    const endsNewBlock =
      opener && isCloser(last) && opener.index >= first.index && places(opener).length === 0;
    const spans = [
      ...trails.filter(({ closes }) => closes || !endsNewBlock),
      ...(length < rows.length ? overlapping : []),
    ]
      .filter(fits)
      .flatMap(({ olds }) => spanTo(olds[0]!.index, olds.length));
    const end = source.rows.length - 1;
    const mayEndFile = last === this.#snippet.rows.at(-1) && !this.#snippet.markers[last.index + 1];
    if (mayEndFile && end <= reach && end >= from + length && !spans.some(({ to }) => to === end)) {
      const [trail] = this.#bottom.longest(1, end - 1, end, end);
      if (trail ? fits(trail) : end - from < rows.length + MOST_COMPARED)
        spans.push(...spanTo(end, trail?.olds.length ?? 0));
    }
    return spans;
  }

  /** Whether new rows can go below the file's row `to` without being taken for a new version of what follows. */
  #isPlainlyNew(added: Row[], to: number, shift: number): boolean {
    const { rows } = this.#source;
    if (to + 1 < rows.length && rows[to + 1]!.indent > added[0]!.indent + shift) return false;
    const lines = Math.min(MOST_COMPARED, added.at(-1)!.line - added[0]!.line + 1);
    const below = rows.slice(to + 1, this.#source.rowsAbove((rows[to]?.line ?? -1) + 1 + lines + NEAR));
    const compared = added.slice(0, MOST_COMPARED);
    return !below.some((old) => compared.some((row) => similarity(row, old) >= ALIKE));
  }

  /** Where the file has the rows just above a cut in the segment, and how many of them. */
  #contextsAbove(cut: number, start: Start): { to: number; quoted: number }[] {
    const { from, length, shift } = start;
    if (cut <= length) return [{ to: from + cut - 1, quoted: cut }];
    const above = this.#rows[cut - 1]!;
    if (this.#source.withText(above.text).length === 0) return [];
    const fits = (old: Row): boolean =>
      old.indent === above.indent + shift && this.#imbalance(start, old.index) === 0;
    return new End(this.#rows.slice(0, cut), -1, this.#source)
      .longest(2, from + length - 1, this.#reachFrom(start), from + cut, fits)
      .map(({ olds }) => ({ to: olds[0]!.index, quoted: olds.length }));
  }

  /** The spans that end in whole new statements. */
  #openSpans(start: Start): Span[] {
    const [rows, { balances }] = [this.#rows, this.#snippet];
    const spans: Span[] = [];
    const earliest = Math.max(Math.min(1, start.length), rows.length - LONGEST_ADDITION);
    let margin = Infinity;
    for (let cut = rows.length - 1; cut >= earliest && spans.length < MOST_OPEN; cut--) {
      const row = rows[cut]!;
      if (row.inside) continue;
      margin = Math.min(margin, row.indent);
      if (row.indent > margin || isCloser(row) || balances[row.index] !== balances[rows.at(-1)!.index + 1])
        continue;
      for (const { to, quoted } of this.#contextsAbove(cut, start)) {
        if (!this.#isPlainlyNew(rows.slice(cut), to, start.shift)) continue;
        spans.push(
          ...this.#span(start, pairsIn(rows.slice(0, cut), this.#source, start, to, quoted), to, true),
        );
      }
    }
    return spans;
  }

  /** The first place that the segment repeats whole. */
  #signposts(after: number, known: number | undefined): Span[] {
    const rows = this.#rows;
    const isInLine = ({ indent }: Row): boolean => known === undefined || indent === rows[0]!.indent + known;
    const [fit] = this.#top.longest(1, after, Infinity, after, isInLine);
    if (fit?.rows.length !== rows.length) return [];
    const shift = shiftOf(fit);
    const pairs = rows.map((row, at) => pairOf(row, fit.olds[at]!, shift));
    return [
      { pairs, to: fit.olds.at(-1)!.index, shift, cost: 0, imbalance: 0, isOpen: false, isFirm: false },
    ];
  }

  /** `after` is the last row of the file that is used, and `shift` that of the segments above, if there are any. */
  spans(after: number, shift: number | undefined, places: Places): Span[] {
    const [rows, source, { markers }] = [this.#rows, this.#source, this.#snippet];
    const isMarked = markers[rows[0]!.index] !== undefined;
    // A marker stands for something.
    const leads: Quotation[] = firmEnds(this.#top, after + Number(isMarked), places);
    const [top] = isMarked ? [] : this.#top.longest(1, -1, 0, 0);
    if (top && !leads.some(({ olds }) => olds[0]!.index === 0)) leads.push(top);
    const starts = leads.map((lead) => startOf(lead, rows, source));
    if (!isMarked && !top) starts.push({ from: 0, length: 0, shift: 0 });
    const isMarkedBelow = markers[rows.at(-1)!.index + 1] !== undefined;
    const spans = starts
      .filter((start) => start.shift >= 0 && start.shift === (shift ?? start.shift))
      .flatMap((start) => {
        const to = start.from + rows.length - 1;
        const idle = start.length === rows.length ? pairsIn(rows, source, start, to, 0) : undefined;
        return [
          ...this.#span(start, idle, to, false),
          ...this.#closedSpans(start, places),
          ...(idle ? [] : this.#openSpans(start)),
        ].filter((span, at, all) => at === all.findIndex((other) => other.to === span.to));
      })
      .filter(({ pairs }) => pairs.length > 0 || (leads.length === 0 && rows[0]!.indent === 0));
    const isClosed = spans.some(({ isOpen, imbalance }) => !isOpen && imbalance === 0);
    return [...spans, ...(isClosed ? [] : this.#signposts(after + Number(isMarked), shift))].filter(
      ({ to }) => !isMarkedBelow || to < source.rows.length - 1,
    );
  }
}
