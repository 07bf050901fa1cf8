// A model may show its changes in the order in which it thinks of them, with markers between.
import { marginOf, outline, type Row } from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import { elisionOf, MARKER } from '../block/markers.ts';
import { inOrder, render, isSameText, type LineEdit } from '../render.ts';
import { Refused } from '../result.ts';
import { splitLines, type Source } from '../source.ts';

const MOST_PARTS = 6;

/** A block cut at each marker and after each definition that no open bracket or shown header holds, each part as a block of its own. */
function partsOf(block: string, source: Source): string[] {
  const lines = splitLines(block);
  const groups: Row[][] = [[]];
  let [open, isAfterMarker] = [0, false];
  for (const row of outline(lines, source.language).rows) {
    const first = groups.at(-1)![0];
    if (elisionOf(row.text)) {
      if (first && row.indent > first.indent) groups.at(-1)!.push(row);
      isAfterMarker = true;
      continue;
    }
    const isHeld = row.opener ?? (source.language.nesting !== 'brackets' && row.parent);
    const above = groups.at(-1)!.at(-1);
    const followsDefinition =
      above !== undefined &&
      row.line > above.line + 1 &&
      row.indent === first!.indent &&
      above.indent >= row.indent &&
      groups
        .at(-1)!
        .some(
          (each) =>
            each.indent === row.indent && each.last > each.index && isDefinition(source.subjectOf(each)),
        );
    if ((isAfterMarker || followsDefinition) && first && open === 0 && !isHeld) groups.push([]);
    groups.at(-1)!.push(row);
    open += row.balance;
    isAfterMarker = false;
  }
  return groups.flatMap((rows) => {
    const own = rows.length > 0 ? lines.slice(rows[0]!.line, rows.at(-1)!.line + 1) : [];
    const marker = marginOf(own[0] ?? '') + MARKER;
    return own.length > 0 ? [marker, ...own, marker].join('\n') : [];
  });
}

/** The edits of a block whose parts each change a place of their own, though not in the file's order. */
export function editsOutOfOrder(
  block: string,
  source: Source,
  editsFor: (part: string) => LineEdit[],
): LineEdit[] {
  const parts = partsOf(block, source);
  if (parts.length < 2 || parts.length > MOST_PARTS) throw new Refused('ambiguous');
  const spans = parts.map((part) => {
    const edits = inOrder(editsFor(part));
    // A part that changes nothing is shown to say where something goes, so then the order is the very change.
    if (isSameText(render(source.text, edits), source.text)) throw new Refused('ambiguous');
    const lines = splitLines(part).filter((line) => /\w/.test(line) && !elisionOf(line));
    const written = edits.flatMap((edit) => edit.lines.filter((line) => /\w/.test(line)));
    const isPlaced = written.length < lines.length;
    return {
      edits,
      isFloating: !isPlaced && edits.every(({ from, to }) => from === to),
      from: edits[0]!.from,
      to: edits.at(-1)!.to,
    };
  });
  const sorted = spans.toSorted((a, b) => a.from - b.from);
  const areApart = sorted.every(({ from }, at) => at === 0 || from > sorted[at - 1]!.to);
  // New code that quotes nothing may move up to its kind, but not below what it is shown above.
  const sinks = sorted.some((span, at) => span.isFloating && at > spans.indexOf(span));
  if (!areApart || sinks || sorted.every((span, at) => span === spans[at])) throw new Refused('ambiguous');
  return sorted.flatMap(({ edits }) => edits);
}
