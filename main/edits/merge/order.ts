// A model may show its changes in the order in which it thinks of them, with markers between.
import { isAnnotation, isComment, outline, type Row } from '../../syntax/outline.ts';
import { elisionOf, MARKER } from './markers.ts';
import type { Rewritten } from './rewritten.ts';
import { splitLines, type Source } from './source.ts';

interface Part {
  lines: string[];
  /** The row of the file that it starts at. */
  place: number;
}

/** The file's only version of a row, or of what the row declares. */
function placeOf(row: Row, source: Source): number | undefined {
  const subject = source.subjectOf(row);
  const same = source.withText(row.text);
  const olds = same.length === 0 && subject ? source.withSubject(subject) : same;
  return olds.length === 1 ? olds[0]!.index : undefined;
}

/** A part that changes nothing is shown to say where something goes, so then the order is the very change. */
function partOf(rows: Row[], lines: string[], source: Source): Part | undefined {
  const own = rows.filter(({ text }) => !elisionOf(text));
  const head = own.find((row) => !isComment(row) && !isAnnotation(row));
  const place = head && placeOf(head, source);
  const isWhole = own.reduce((open, { balance }) => open + balance, 0) === 0;
  if (place === undefined || !isWhole || own.every(({ text }) => source.withText(text).length > 0))
    return undefined;
  return { lines: lines.slice(rows[0]!.line, rows.at(-1)!.line + 1), place };
}

/** The block with its outermost parts in the file's order, for a second try. */
export function inFileOrder(block: string, source: Source): Rewritten | undefined {
  const lines = splitLines(block);
  const { rows } = outline(lines, source.language);
  const indent = Math.min(...new Set(rows.flatMap((row) => (elisionOf(row.text) ? [] : row.indent))));
  const groups: Row[][] = [[]];
  for (const row of rows) {
    const isMarker = elisionOf(row.text) !== undefined;
    const startsAnew = !isMarker && row.indent === indent && !row.opener && !row.inside;
    if (startsAnew && elisionOf(rows[row.index - 1]?.text ?? '')) groups.push([]);
    if (!isMarker || row.indent > indent) groups.at(-1)!.push(row);
  }
  const found = groups.filter(({ length }) => length > 0).map((group) => partOf(group, lines, source));
  const parts = found.filter((part) => part !== undefined);
  const sorted = parts.toSorted((a, b) => a.place - b.place);
  if (parts.length < found.length || sorted.every((part, at) => part === parts[at])) return undefined;
  const marker = ' '.repeat(indent) + MARKER;
  return {
    block: [marker, ...sorted.flatMap((part) => [...part.lines, marker])].join('\n'),
    parts: new Map(),
  };
}
