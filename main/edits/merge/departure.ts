// A diff shows what a merge changes. It cannot show what the block seemed to ask for, and the merge did not do.
import { readDirections } from './block/directions.ts';
import { isRemovalNote } from './block/note-wording.ts';
import { segmentsOf } from './block/snippet.ts';
import { Refused } from './result.ts';
import { Source, splitLines } from './source.ts';
import { snippetOf } from './survey.ts';

const LONGEST = 80;

/** Merging may change a line's white space and its last comma. */
const plain = (lines: string[]): string =>
  `\n${lines
    .map((line) => line.replace(/\s/g, '').replace(/,$/, ''))
    .filter(Boolean)
    .join('\n')}\n`;

const isNote = (line: string): boolean => isRemovalNote(line) || /remove|delete|削除/i.test(line);

/** How many of a segment's lines, from its first, follow one another somewhere in a text. */
function lengthFoundIn(text: string, lines: string[]): number {
  let [found, missing] = [0, lines.length + 1];
  for (let length = lines.length; missing - found > 1; length = (found + missing) >> 1) {
    if (text.includes(plain(lines.slice(0, length)))) found = length;
    else missing = length;
  }
  return found;
}

/** The first line of a block at which the merged text has other wording, or lines that the block skips with no marker. */
export function departureIn(
  { path, original, snippet }: { path: string; original: string | undefined; snippet: string },
  merged: string,
): string | undefined {
  if (!original?.includes('\n')) return undefined;
  const source = new Source(path, original);
  const text = plain(splitLines(merged));
  try {
    for (const rows of segmentsOf(snippetOf(readDirections(snippet, source)?.block ?? snippet, source))) {
      const lines = rows.flatMap((row) => (isNote(row.text) && !merged.includes(row.text) ? [] : row.text));
      const line = lines[lengthFoundIn(text, lines)];
      if (line !== undefined) return line.length > LONGEST ? `${line.slice(0, LONGEST)}…` : line;
    }
  } catch (error) {
    // The block merged only in another form.
    if (!(error instanceof Refused)) throw error;
  }
  return undefined;
}
