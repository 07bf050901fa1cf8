// A reading pairs rows of the block with rows of the file, top down.
import type { Row } from '../../../syntax/outline.ts';
import type { Likeness } from './likeness.ts';

/** A header of the block that is paired with one of the file, and is still open. */
export interface Scope {
  row: Row;
  old: Row;
  likeness: Likeness;
  /** What it costs when a row under the header pairs with one outside `old`. */
  escapeCost: number;
  outer: Scope | undefined;
}

/** The latest pair of a reading; `previous` leads to the others. The empty reading has no rows. */
export interface Reading {
  row: Row | undefined;
  old: Row | undefined;
  kind: Likeness['kind'];
  isDoubtful: boolean;
  previous: Reading | undefined;
  score: number;
  /** How many columns further right the file is than the block. */
  shift: number;
  /** Brackets that the reading has opened and not closed, compared with the file. */
  imbalance: number;
  /** Whether the current segment has changed anything so far. */
  hasChange: boolean;
  /** Whether the reading as a whole has changed nothing so far. */
  isIdle: boolean;
  scope: Scope | undefined;
  /** A hash of where each segment starts and ends. Readings that share it give the same text. */
  signature: number;
}

export const EMPTY: Reading = {
  row: undefined,
  old: undefined,
  kind: 'exact',
  isDoubtful: false,
  previous: undefined,
  score: 0,
  shift: 0,
  imbalance: 0,
  hasChange: false,
  isIdle: true,
  scope: undefined,
  signature: 0,
};

export function mappedTo(reading: Reading, header: Row): Row | undefined {
  let scope = reading.scope;
  while (scope && scope.row.index > header.index) scope = scope.outer;
  return scope?.row === header ? scope.old : undefined;
}
