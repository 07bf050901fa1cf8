// A line that grows is often spread over several. Joined up again, it is plain to see which line of the file it replaces.
import { indentOf, marginOf } from '../../syntax/outline.ts';
import { shifted } from './indentation.ts';
import { mayBeMarker } from './markers.ts';
import type { LineEdit } from './render.ts';
import { Refused } from './result.ts';
import { splitLines, type Source } from './source.ts';

const MOST_LINES = 12;
const OPENS = /^<[\w.:-]+$|[([]$/;
const CLOSES = /^(?:\/?>|[)\]])/;

export interface Joined {
  block: string;
  /** The lines that each joined line was made of, by its text. */
  parts: Map<string, string[]>;
}

/** The lines of a tag, a list or a chain of calls that starts at a line. */
function spreadFrom(lines: string[], start: number): string[] | undefined {
  const head = lines[start]!;
  const rest = lines.slice(start + 1, start + MOST_LINES + 1);
  const deeper = rest.findIndex((line) => indentOf(line) <= indentOf(head) || line.trim() === '');
  const body = rest.slice(0, deeper < 0 ? MOST_LINES : deeper);
  if (body.length === 0 || body.length === MOST_LINES || body.some(mayBeMarker)) return undefined;
  if (body.every((line) => /^\s*\??\.\w/.test(line))) return [head, ...body];
  const closer = rest[body.length] ?? '';
  const isClosed =
    OPENS.test(head.trim()) && indentOf(closer) === indentOf(head) && CLOSES.test(closer.trim());
  return isClosed ? [head, ...body, closer] : undefined;
}

const joinedText = (lines: string[]): string =>
  lines
    .map((line) => line.trim())
    .join('\n')
    .replace(/(?<=[([])\n|,?\n(?=[)\]>]|\??\.)/g, '')
    .replaceAll('\n', ' ');

/** The block with each spread statement on one line, where the file has a longer line that starts as it does. */
export function joinSpread(block: string, source: Source): Joined | undefined {
  const lines = splitLines(block);
  const parts = new Map<string, string[]>();
  for (let at = 0; at < lines.length; at++) {
    const head = lines[at]!.trim();
    const spread = source.withText(head).length === 0 ? spreadFrom(lines, at) : undefined;
    if (!spread || spread.some((line) => /\s(?:\/\/|#) /.test(line))) continue;
    const text = joinedText(spread);
    if (parts.has(text) || !source.rows.some((old) => old.text.startsWith(head))) continue;
    parts.set(text, spread);
    lines.splice(at, spread.length, marginOf(spread[0]!) + text);
  }
  return parts.size > 0 ? { block: lines.join('\n'), parts } : undefined;
}

/** The edits with the joined lines spread again. Each of those must be among what they write. */
export function spreadAgain(edits: LineEdit[], { parts }: Joined, source: Source): LineEdit[] {
  const written = new Set(edits.flatMap(({ lines }) => lines.map((line) => line.trim())));
  if (!written.isSupersetOf(parts)) throw new Refused('ambiguous');
  const spread = (line: string): string[] => {
    const own = parts.get(line.trim());
    return own?.map((each) => shifted(each, indentOf(line) - indentOf(own[0]!), source.usesTabs)) ?? [line];
  };
  return edits.map((edit) => ({ ...edit, lines: edit.lines.flatMap(spread) }));
}
