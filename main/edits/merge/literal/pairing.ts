// Pairs the rows of a segment with the same rows in a part of the file.
import { diffArrays } from 'diff';
import type { Row } from '../../../syntax/outline.ts';
import { pairOf, type Pair } from '../search/align.ts';
import { shiftOf, type Quotation } from '../placing/quotations.ts';
import type { Source } from '../source.ts';

const LARGEST_CHANGE = 400;

/** Where a segment begins. At the top of the file it needs no quotation. */
export interface Start {
  from: number;
  /** How many rows it quotes from there. */
  length: number;
  shift: number;
}

const quotes = (row: Row, old: Row | undefined, shift: number): boolean =>
  row.text === old?.text && row.indent + shift === old.indent;

export function startOf(lead: Quotation, rows: Row[], source: Source): Start {
  const [from, shift] = [lead.olds[0]!.index, shiftOf(lead)];
  let { length } = lead.rows;
  // A quotation is only read so far.
  while (length < rows.length && quotes(rows[length]!, source.rows[from + length], shift)) length++;
  return { from, length, shift };
}

/** The part ends at the file's row `to`, and its last `quoted` rows are known to be the segment's. */
export function pairsIn(
  rows: Row[],
  source: Source,
  { from, length, shift }: Start,
  to: number,
  quoted: number,
): Pair[] | undefined {
  const olds = source.rows.slice(from, to + 1);
  const room = Math.min(rows.length, olds.length);
  const lead = Math.min(length, room - Math.min(1, quoted));
  const trail = Math.min(quoted, room - lead);
  const middle = diffArrays(olds.slice(lead, olds.length - trail), rows.slice(lead, rows.length - trail), {
    comparator: (old, row) => quotes(row, old, shift),
    maxEditLength: LARGEST_CHANGE,
  });
  if (!middle) return undefined;
  const pairs: Pair[] = [];
  let [at, oldAt] = [0, 0];
  const kept = { added: false, removed: false };
  for (const { added, removed, count } of [{ ...kept, count: lead }, ...middle, { ...kept, count: trail }]) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.push(pairOf(rows[at + step]!, olds[oldAt + step]!, shift));
    if (!removed) at += count;
    if (!added) oldAt += count;
  }
  return pairs;
}
