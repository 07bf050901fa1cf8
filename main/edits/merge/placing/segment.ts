// The rows between two markers, and the few places in the file that are worth weighing for them.
import type { Row } from '../../../syntax/outline.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import { wordsIn } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import { firstAfter, type Source } from '../source.ts';
import { placeOn, type Path, type Placement } from './path.ts';
import { End, isWordy, type Quotation } from './quotations.ts';

const FEW = 2;
const REACH = 4 * LARGEST_SILENT_REMOVAL;

/** The one row of the file that has a row's text or, for a header, declares its name. */
export function counterpartOf(row: Row, source: Source): Row | undefined {
  let same = source.withText(row.text);
  if (same.length === 0 && (row.last > row.index || row.balance > 0 || row.code.endsWith(':'))) {
    const subject = source.subjectOf(row);
    if (subject) same = source.withSubject(subject);
  }
  return same.length === 1 && isWordy(row) ? same[0] : undefined;
}

export class Segment {
  readonly rows: Row[];
  readonly first: Row;
  readonly last: Row;
  readonly top: End;
  readonly bottom: End;
  readonly texts: Set<string>;
  /** The smallest indent of its rows. */
  readonly margin: number;
  /** The counterparts of its rows. */
  readonly landmarks: Row[];
  readonly #snippet: Snippet;
  readonly #source: Source;
  #words: Set<string> | undefined;

  constructor(rows: Row[], snippet: Snippet, source: Source) {
    this.rows = rows;
    this.first = rows[0]!;
    this.last = rows.at(-1)!;
    this.top = new End(rows, 1, source);
    this.bottom = new End(rows, -1, source);
    this.texts = new Set(rows.map(({ text }) => text));
    this.margin = rows.reduce((least, { indent }) => Math.min(least, indent), Infinity);
    this.#snippet = snippet;
    this.#source = source;
    this.landmarks = [...new Set(rows.flatMap((row) => counterpartOf(row, source) ?? []))];
  }

  get words(): Set<string> {
    return (this.#words ??= wordsIn({ text: [...this.texts].join(' ') }));
  }

  /** Whether it leaves as many brackets open as the file's rows `from` to `to` do. */
  balances(from: number, to: number): boolean {
    const [own, old] = [this.#snippet.balances, this.#source.balances];
    return own[this.last.index + 1]! - own[this.first.index]! === old[to + 1]! - old[from]!;
  }

  /** The rows of the file that the placed block around a row leaves for it. */
  scopeOf(row: Row, path: Path): [after: number, upTo: number] {
    for (let up = row.opener ?? row.parent; up; up = up.opener ?? up.parent) {
      const old =
        up.index < this.first.index ? (placeOn(path, up) ?? counterpartOf(up, this.#source)) : undefined;
      if (old && old.last > path.floor) return [Math.max(path.floor, old.index), old.last];
    }
    return [path.floor, Infinity];
  }

  get #reach(): number {
    return this.rows.length + REACH;
  }

  /** Where an end fits best: in the rest of the file, in the block around it, and at its own closer. */
  #bestFor(end: End, row: Row, path: Path): Quotation[] {
    const { floor } = path;
    const [after, upTo] = this.scopeOf(row, path);
    const opener = row.opener && (placeOn(path, row.opener) ?? counterpartOf(row.opener, this.#source));
    const closer = opener?.closer?.index ?? -1;
    return [
      ...end.longest(FEW, floor, Infinity, floor),
      ...(upTo < Infinity ? end.longest(FEW, after, upTo, upTo) : []),
      ...(closer > floor ? end.longest(1, closer - 1, closer, closer) : []),
    ];
  }

  /** The trails just past its lowest landmark between two rows. */
  #trailsPastLandmark(after: number, before: number, accepts?: (start: Row) => boolean): Quotation[] {
    const lowest = this.landmarks.findLast(({ index }) => index > after && index < before)?.index;
    return lowest === undefined
      ? []
      : this.bottom.longest(FEW, lowest - 1, lowest + this.#reach, lowest, accepts);
  }

  /** The leads that fit best by themselves, above each trail, and above its first landmark. */
  #leads(trails: Quotation[], path: Path): Quotation[] {
    const above = (to: number, accepts?: (start: Row) => boolean): Quotation[] =>
      this.top.longest(FEW, Math.max(path.floor, to - this.#reach), to, to - this.rows.length, accepts);
    return distinct([
      ...this.#bestFor(this.top, this.first, path),
      ...trails.flatMap(({ olds: [end] }) =>
        above(end!.index, ({ index }) => this.balances(index, end!.index)),
      ),
      ...this.landmarks.slice(0, 1).flatMap(({ index }) => above(index)),
    ]);
  }

  #trailsFor(lead: Quotation, trails: Quotation[]): Quotation[] {
    const from = lead.olds[0]!.index;
    const [near, farthest] = [from + Math.min(this.rows.length - 1, lead.olds.length), from + this.#reach];
    const isBalanced = ({ index }: Row): boolean => this.balances(from, index);
    const closer = this.last.opener && counterpartOf(this.last.opener, this.#source)?.closer;
    return distinct([
      ...this.bottom.longest(FEW + 1, from, farthest, near, isBalanced),
      ...this.bottom.longest(1, from, farthest, near),
      ...this.bottom.longest(1, from, from + this.rows.length - 1, near),
      ...trails.filter(({ olds: [end] }) => end === closer && end!.index > from),
      ...this.#trailsPastLandmark(near, farthest, isBalanced),
    ]);
  }

  placements(path: Path): Placement[] {
    const { floor } = path;
    const trails = distinct([
      ...this.#bestFor(this.bottom, this.last, path),
      ...this.#trailsPastLandmark(floor, Infinity),
    ]);
    const leads = this.#leads(trails, path);
    const placements: Placement[] = [{ lead: undefined, trail: undefined, from: floor + 1, to: floor }];
    const add = (lead: Quotation | undefined, trail: Quotation | undefined, openEnd?: number): number =>
      placements.push({
        lead,
        trail,
        from: lead?.olds[0]!.index ?? openEnd!,
        to: trail?.olds[0]!.index ?? openEnd!,
      });
    if (this.rows.length === 1) {
      for (const lead of leads) add(lead, lead);
      return placements;
    }
    for (const lead of leads) {
      for (const trail of this.#trailsFor(lead, trails)) add(lead, trail);
      for (const to of this.#openEnds(lead, 1, Infinity)) add(lead, undefined, to);
    }
    // Closers of blocks that the segment opens say nothing about its place.
    const isOwnCloser = (row: Row): boolean => !isWordy(row) && (row.opener?.index ?? -1) >= this.first.index;
    for (const trail of trails.filter(({ rows }) => !rows.every(isOwnCloser)))
      for (const from of this.#openEnds(trail, -1, floor)) add(undefined, trail, from);
    return placements;
  }

  /** How far a segment reaches at its open end: no further than its quotation, or to the last row that it repeats. */
  #openEnds({ rows, olds }: Quotation, step: 1 | -1, bound: number): Set<number> {
    const start = olds[0]!.index;
    const isWhole = (end: number): boolean =>
      step > 0 ? this.balances(start, end) : this.balances(end, start);
    const quoted = olds.slice(0, this.rows.length - 1).map(({ index }) => index);
    const repeated: number[] = [];
    let at = quoted.at(-1)!;
    const outermost = step > 0 ? this.last : this.first;
    for (let index = rows[quoted.length - 1]!.index + step; index !== outermost.index; index += step) {
      const row = this.#snippet.rows[index]!;
      const same = this.#source.withText(row.text);
      const next = (step > 0 ? same[firstAfter(same, at)] : same[firstAfter(same, at - 1) - 1])?.index;
      if (next === undefined || (step < 0 && next <= bound)) continue;
      const farthest = same.length <= FEW && isWordy(row) ? LARGEST_SILENT_REMOVAL : FEW + 1;
      if (Math.abs(next - at) <= farthest) repeated.push((at = next));
    }
    return new Set([quoted, repeated].flatMap((ends) => ends.findLast(isWhole) ?? ends.at(-1) ?? []));
  }
}

const distinct = (quotations: Quotation[]): Quotation[] =>
  quotations.filter(({ olds }, at) => at === quotations.findIndex((other) => other.olds[0] === olds[0]));
