// A line that grows is often spread over several. Joined up again, it is plain to see which line of the file it replaces.
import { indentOf, marginOf } from '../../../syntax/outline.ts';
import { mayBeMarker } from '../checks/written-markers.ts';
import type { Rewritten } from './rewritten.ts';
import { splitLines, type Source } from '../source.ts';

const MOST_LINES = 12;
const OPENS = /^<[\w.:-]+$|[([]$/;
const CLOSES = /^(?:\/?>|[)\]])/;

/** The lines of a tag, a list, a chain of calls or a list of selectors that starts at a line. */
function spreadFrom(lines: string[], start: number, isStyle: boolean): string[] | undefined {
  const head = lines[start]!;
  const rest = lines.slice(start + 1, start + MOST_LINES + 1);
  const opener = rest.findIndex((line) => !line.endsWith(','));
  const selectors = [head, ...rest.slice(0, opener + 1)];
  if (/^\s*[^:]*(?::\S+)?,$/.test(head) && selectors.at(-1)!.endsWith(' {') && isStyle) return selectors;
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
export function joinSpread(block: string, source: Source): Rewritten | undefined {
  const lines = splitLines(block);
  const parts = new Map<string, string[]>();
  for (let at = 0; at < lines.length; at++) {
    const head = lines[at]!.trim();
    const spread =
      source.withText(head).length === 0
        ? spreadFrom(lines, at, source.language.content === 'style')
        : undefined;
    if (!spread || spread.some((line) => /\s(?:\/\/|#) /.test(line))) continue;
    const text = joinedText(spread);
    if (parts.has(text) || !source.rows.some((old) => old.text.startsWith(head.replace(/,$/, ' {'))))
      continue;
    parts.set(text, spread);
    lines.splice(at, spread.length, marginOf(spread[0]!) + text);
  }
  return parts.size > 0 ? { block: lines.join('\n'), parts } : undefined;
}
