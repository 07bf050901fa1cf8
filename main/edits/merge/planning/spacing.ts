// The blank lines around new rows, where a marker keeps the block from showing them.
import {
  headOf,
  isAnnotation,
  isClause,
  isCloser,
  isComment,
  mainRowOf,
  type Row,
} from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import type { Draft } from './draft.ts';
import type { Insertion } from '../seams/insert.ts';
import type { LineEdit } from '../render.ts';
import type { Source } from '../source.ts';

function blanksFrom(lines: readonly string[], start: number, step: number, stop: number | undefined): number {
  let count = 0;
  for (let at = start; at !== stop && lines[at]?.trim() === ''; at += step) count++;
  return count;
}

/** Whether a new row is one more in a run of its kind with no blank lines, such as the cases of a `switch`. */
function followsTightRun(source: Source, above: Row | undefined, main: Row, indent: number): boolean {
  let last = above;
  while (last && last.indent > indent) last = last.parent;
  if (!last?.parent || last.indent !== indent) return false;
  const sibling = headOf(last);
  const kind = source.subjectOf(main)?.kind;
  if (source.subjectOf(sibling)?.kind !== kind || (kind === undefined && !main.code.startsWith('when ')))
    return false;
  const previous = source.rows[sibling.index - 1]!;
  if (previous.line < sibling.line - 1 || isComment(previous) || isAnnotation(previous)) return false;
  if (sibling.last === sibling.index) return main.last === main.index;
  return previous !== sibling.parent && kind !== 'function';
}

export function spacedEdit(
  draft: Draft,
  insertion: Insertion,
  parent: Row | undefined,
  lines: string[],
): LineEdit {
  const { snippet, source } = draft;
  const { rows, at, shift } = insertion;
  const [first, last, main] = [rows[0]!, rows.at(-1)!, mainRowOf(rows)];
  const [above, below] = [source.rows[at - 1], source.rows[at]];
  const [start, end] = [(above?.line ?? -1) + 1, below?.line ?? source.lines.length];
  const [markerAbove, markerBelow] = [snippet.markers[first.index], snippet.markers[last.index + 1]];
  const kind = source.subjectOf(main)?.kind;
  const isTight =
    isClause(main) || (main === first && followsTightRun(source, above, main, main.indent + shift));
  const standsApart =
    !isTight &&
    isDefinition(source.subjectOf(main)) &&
    !/^(?:case\b|- )|[,;]$|^[^(]*\)$/.test(main.code) &&
    (kind !== 'section' || main.last > main.index || source.language.content !== 'code');
  const spacing = !standsApart
    ? 0
    : source.language.grammar === 'python' && main.indent + shift === 0
      ? 2
      : 1;
  let before = blanksFrom(snippet.lines, first.line - 1, -1, markerAbove?.lastLine);
  let after = blanksFrom(snippet.lines, last.line + 1, 1, markerBelow?.line);
  // Lines that touch the marker above them, and not the code below, continue what the marker hides.
  const continuesHidden =
    markerAbove !== undefined && before === 0 && after > 0 && !standsApart && above !== parent;
  const side = continuesHidden ? 'above' : insertion.side;
  // Blank lines around a marker may only set the marker off, so there the kind of code decides.
  const isParagraph = (last.line > first.line && !isTight) || source.language.content === 'prose';
  const leavesHeader =
    main.parent?.index === first.index - 1 &&
    above?.parent !== undefined &&
    above.indent > main.indent + shift;
  if (markerAbove || first.index === 0 || leavesHeader)
    before = Math.max(spacing, isParagraph && kind !== 'import' ? Math.min(before, 1) : 0);
  if (markerBelow || last.index === snippet.rows.length - 1)
    after = Math.max(spacing, isParagraph && kind !== 'import' ? Math.min(after, 1) : 0);
  if (below && kind === 'import' && source.subjectOf(below)?.kind === 'import') after = 0;
  else if (!above && below && kind === 'import') after = 1;
  if (!above || (above === parent && markerAbove)) before = 0;
  // A closer that stands apart from what it closes stays apart.
  if (
    !below ||
    (draft.removed.has(below) && below.indent >= main.indent + shift) ||
    (isCloser(below) && (side === 'above' || start === end))
  )
    after = 0;
  if (side === 'above') after = Math.max(0, after - (end - start));
  else before = Math.max(0, before - (end - start));

  const line = side === 'above' ? start : end;
  const blanks = (count: number): string[] => Array<string>(count).fill('');
  return { from: line, to: line, lines: [...blanks(before), ...lines, ...blanks(after)] };
}
