// A changelog's entries look alike, so a new one has no anchor of its own. Its version says where it goes.
import type { Row } from '../../../syntax/outline.ts';
import type { LineEdit } from '../render.ts';
import type { Snippet } from '../block/snippet.ts';
import { similarity, wordCount, ALIKE } from '../similarity.ts';
import type { Source } from '../source.ts';

const RELEASE = /^(#*) ?\[?v?(\d+(?:\.\d+)+)/;
const DATE = /\b\d{4}-\d\d-\d\d\b/;
const UNDERLINE = /^(?:=+|-{3,})$/;

function releaseOf({ text, index }: Row, rows: Row[]): { level: string; version: string } | undefined {
  const [, level, version] = RELEASE.exec(text) ?? [];
  const isHeading = text.startsWith('#') || DATE.test(text) || UNDERLINE.test(rows[index + 1]?.text ?? '');
  return isHeading && version ? { level: level!, version } : undefined;
}

/** The edit for a block that holds only releases later than the file's first, and says nothing that this one does. */
export function newReleaseEdit(
  { rows, lines, segments, markers }: Snippet,
  source: Source,
): LineEdit | undefined {
  const [first, last] = [rows[0], rows.at(-1)];
  const own = first && source.language.content === 'prose' ? releaseOf(first, rows) : undefined;
  if (!first || !last || !own || segments[0] !== segments[last.index] || !markers[rows.length])
    return undefined;
  const [newest, next] = source.rows.filter((row) => releaseOf(row, source.rows)?.level === own.level);
  if (!newest || (markers[0] && newest.index === 0)) return undefined;
  const versionOf = (row: Row): string => RELEASE.exec(row.text)![2]!;
  const isLater = (row: Row, other: Row): boolean =>
    versionOf(row).localeCompare(versionOf(other), 'en', { numeric: true }) > 0;
  const headings = rows.filter(({ text }) => RELEASE.test(text));
  const entries = rows.filter(
    (row) => wordCount(row) > 1 && !row.text.startsWith('#') && !headings.includes(row),
  );
  const known = source.rows.slice(newest.index + 1, next?.index);
  const isNew =
    entries.length > 0 &&
    headings.every((row) => isLater(row, newest)) &&
    !(next && isLater(next, newest)) &&
    !entries.some((row) => known.some((old) => similarity(row, old) >= ALIKE));
  const added = [...lines.slice(first.line, last.line + 1), ''];
  return isNew ? { from: newest.line, to: newest.line, lines: added } : undefined;
}
