import type { Row } from '../../../syntax/outline.ts';
import type { Quotation } from './quotations.ts';
import type { Segment } from './segment.ts';
import type { Signs } from './weights.ts';

/** Where one segment goes. An end without a quotation is open: its rows are new or changed. */
export interface Placement {
  lead: Quotation | undefined;
  trail: Quotation | undefined;
  /** The first and last row of the file that it stands for. At an open end this is a guess. */
  from: number;
  to: number;
}

/** One way to place the segments so far. `previous` leads to the earlier ones. */
export interface Path {
  placement: Placement | undefined;
  /** The index of that segment's first row. */
  start: number;
  previous: Path | undefined;
  /** The last row of the file that it has certainly used. */
  floor: number;
  /** How many columns further right the file is than the block. */
  shift: number | undefined;
  signs: Signs;
  score: number;
}

/** A placement of the segment that follows a path. */
export interface Choice {
  placement: Placement;
  segment: Segment;
  path: Path;
}

export const placeIn = (quotation: Quotation | undefined, row: Row): Row | undefined =>
  quotation?.olds[quotation.rows.indexOf(row)];

/** The part of a path that ends with the segment of a row. */
export function pathAt(last: Path, row: Row): Path {
  let path = last;
  while (path.start > row.index) path = path.previous!;
  return path;
}

/** Where a path has put a row of the block, if it quotes that row. */
export function placeOn(path: Path, row: Row): Row | undefined {
  const { placement } = pathAt(path, row);
  return placeIn(placement?.lead, row) ?? placeIn(placement?.trail, row);
}
