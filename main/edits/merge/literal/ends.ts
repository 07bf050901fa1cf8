// The places where one end of a segment is beyond doubt: it fits nowhere else, or closes a block that is placed.
import type { Row } from '../../../syntax/outline.ts';
import type { End, Quotation } from '../placing/quotations.ts';
import { wordCount } from '../similarity.ts';

/** How many rows in from an end may say where it is. */
const DEPTH = 12;
const MOST_SCOPES = 3;

export interface FirmEnd extends Quotation {
  /** It holds the closer of a placed block. Otherwise it is the only fit. */
  closes: boolean;
}

/** The rows of the file that a header of the block may stand for. */
export type Places = (header: Row) => readonly Row[];

function soleFit(end: End, after: number, upTo: number): Quotation | undefined {
  const [best, next] = end.longest(2, after, upTo, after);
  const isSole = best && best.rows.length > (next?.rows.length ?? 0);
  return isSole && best.rows.some((row) => wordCount(row) > 0) ? best : undefined;
}

function scopesOf(rows: Row[], places: Places): Row[] {
  const scopes = new Set<Row>();
  for (const row of rows.slice(0, DEPTH))
    for (let up = row.parent; up && scopes.size < MOST_SCOPES; up = up.parent)
      for (const old of places(up)) scopes.add(old);
  return [...scopes];
}

/** Only places below the file's row `after` count. */
export function firmEnds(end: End, after: number, places: Places): FirmEnd[] {
  const found = new Map<Row, FirmEnd>();
  const add = (quotation: Quotation | undefined, closes: boolean): void => {
    const start = quotation?.olds[0];
    if (start && start.index > after && !found.has(start)) found.set(start, { ...quotation, closes });
  };
  end.rows.slice(0, DEPTH).forEach(({ opener }, depth) => {
    for (const { closer } of opener ? places(opener) : []) {
      const start = (closer?.index ?? -Infinity) - depth * end.step;
      const [own] = closer ? end.longest(1, start - 1, start, start) : [];
      if (own && own.rows.length > depth) add(own, true);
    }
  });
  add(soleFit(end, after, Infinity), false);
  for (const scope of scopesOf(end.rows, places)) add(soleFit(end, after, scope.bodyEnd), false);
  return [...found.values()];
}
