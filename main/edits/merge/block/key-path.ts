// In JSON and YAML, models name the place of a change by its keys alone, and mark only what the innermost one hides.
import { marginOf, outline, type Row } from '../../../syntax/outline.ts';
import { elisionOf, MARKER } from './markers.ts';
import type { Source } from '../source.ts';

/** The rows of the file that a path of headers leads through. */
function follow(path: Row[], source: Source): Row[] | undefined {
  const olds: Row[] = [];
  for (const { text } of path) {
    const [old, twin] = source.withText(text).filter(({ parent }) => parent === olds.at(-1));
    if (!old || twin) return undefined;
    olds.push(old);
  }
  return olds;
}

/** The same for a changed entry that stands between its header and a marker, and is not the first in the file. */
function markLoneEntry(
  lines: readonly string[],
  [header, entry, marker]: Row[],
  source: Source,
): readonly string[] {
  const subject = entry?.parent === header && entry?.last === 1 ? source.subjectOf(entry) : undefined;
  if (!subject || !elisionOf(marker?.text ?? '') || source.withText(entry!.text).length > 0) return lines;
  const isLater = source
    .withSubject(subject)
    .some(({ parent, index }) => parent?.text === header!.text && index > parent.index + 1);
  return isLater ? lines.toSpliced(entry!.line, 0, marginOf(lines[entry!.line]!) + MARKER) : lines;
}

/** Adds the markers that such a path implies, if it passes over some entry on its way down. */
export function markKeyPath(lines: readonly string[], source: Source): readonly string[] {
  if (source.language.content !== 'data') return lines;
  const { rows } = outline(lines, source.language);
  const path = rows.slice(
    0,
    Math.max(
      0,
      rows.findIndex(({ text }) => elisionOf(text) !== undefined),
    ),
  );
  const isPath = path.every((row, at) => row.parent === path[at - 1] && row.last >= rows.length - 1 - at);
  const olds = isPath ? follow(path, source) : undefined;
  const skips = olds?.some((old) => old.parent && old.index > old.parent.index + 1);
  const isNew = ({ text }: Row): boolean =>
    /\w/.test(text) && !elisionOf(text) && source.withText(text).length === 0;
  if (!skips || !rows.some(isNew)) return markLoneEntry(lines, rows, source);
  const marked = [...lines];
  for (const { line, closer } of path.slice(1)) {
    const marker = marginOf(lines[line]!) + MARKER;
    marked[line] = `${marker}\n${lines[line]}`;
    if (closer) marked[closer.line] += `\n${marker}`;
  }
  return marked.flatMap((line) => line.split('\n'));
}
