// Applies line edits to a text, keeping the bytes of every line that stays.
import { diffArrays } from 'diff';

/** Replaces lines `from` up to, but not including, `to`. */
export interface LineEdit {
  from: number;
  to: number;
  lines: string[];
  /** A line that is there already keeps its trailing space, as well as its ending. */
  keepsSpace?: boolean;
}

const LARGEST_DIFF = 1000;
/** Comparing pieces of this length is far faster than comparing characters. */
const STRIDE = 256;
const endingOf = (line: string | undefined): string | undefined =>
  line && (line.endsWith('\r\n') ? '\r\n' : '\n');

export const inOrder = (edits: LineEdit[]): LineEdit[] =>
  edits.toSorted((a, b) => a.from - b.from || a.to - b.to);

/** Takes each new line that the old ones already hold from there, with its ending. */
function reuse(old: string[], { lines, keepsSpace }: LineEdit, ending: string): string[] {
  const isOneLine = old.length === 1 && lines.length === 1;
  const isPlain = isOneLine || old.every((line) => line === line.trimEnd() + ending);
  const comparator = (before: string, after: string): boolean =>
    ((keepsSpace || after === '') && before.trimEnd() === after) || before.replace(/\r?\n$/, '') === after;
  const changes = isPlain ? undefined : diffArrays(old, lines, { comparator, maxEditLength: LARGEST_DIFF });
  if (!changes) return lines.map((line) => line + ending);
  let at = 0;
  return changes.flatMap(({ added, removed, count, value }) => {
    if (added) return value.map((line) => line + (endingOf(old[at - 1]) ?? ending));
    at += count;
    return removed ? [] : old.slice(at - count, at);
  });
}

export function render(original: string, edits: LineEdit[]): string {
  const lacksFinalNewline = original !== '' && !original.endsWith('\n');
  const text = lacksFinalNewline
    ? original + (original[original.lastIndexOf('\n') - 1] === '\r' ? '\r\n' : '\n')
    : original;
  const starts = [0];
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const lineAt = (line: number): string | undefined =>
    line >= 0 && line < starts.length - 1 ? text.slice(starts[line], starts[line + 1]) : undefined;

  let [result, at] = ['', 0];
  for (const edit of inOrder(edits)) {
    const { from, to } = edit;
    const ending = endingOf(lineAt(to > from ? from : from - 1) ?? lineAt(from)) ?? '\n';
    const old: string[] = [];
    for (let line = from; line < to; line++) old.push(lineAt(line)!);
    result += text.slice(starts[at], starts[from]) + reuse(old, edit, ending).join('');
    at = Math.max(at, to);
  }
  result += text.slice(starts[at]);
  return lacksFinalNewline ? result.slice(0, result.endsWith('\r\n') ? -2 : -1) : result;
}

/** Whether two texts differ in blank lines at most. They are alike at both ends, so only what lies between is read. */
export function isSameText(a: string, b: string): boolean {
  if (a === b) return true;
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start + STRIDE < shortest && a.slice(start, start + STRIDE) === b.slice(start, start + STRIDE))
    start += STRIDE;
  while (start < shortest && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  start = a.slice(0, start).lastIndexOf('\n') + 1;
  const lastOf = (text: string): string => text.slice(text.length - end - STRIDE, text.length - end);
  while (start + end + STRIDE < shortest && lastOf(a) === lastOf(b)) end += STRIDE;
  while (start + end < shortest && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end))
    end++;
  const filled = (text: string): string => {
    const stop = text.indexOf('\n', text.length - end);
    return text.slice(start, stop < 0 ? undefined : stop + 1).replace(/^\s*\n/gm, '');
  };
  return filled(a) === filled(b);
}
