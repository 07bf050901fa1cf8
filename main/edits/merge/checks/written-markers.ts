// Finds a marker that an edit has put into a file, however the edit was made.
import {
  commentTextOf,
  DOTS,
  elisionOf,
  endsSentence,
  hasRealDots,
  LONGEST_MARKER,
  splitInlineMarker,
} from '../block/markers.ts';

/** Dots in place of a tag's attributes. */
const TORN_TAG = /^<[\w:.-]+(?: [\w:@.-]+(?:="[^"]*")?)* (?:\.{3}|…)(?: |\/?>)/;
const SPEAKS_OF_OLD_CODE =
  /\b(?:existing|rest of|remain\w*|previous|original|unchanged|as before|brevity|same)\b|既存|省略|[中以]略|変更なし|そのまま/i;
const SHORT_LINE = 20;
const LOOKAHEAD = 60;

/** A marker that shares its line with code. */
function holdsMarker(line: string): boolean {
  if (line.length <= LONGEST_MARKER && TORN_TAG.test(line)) return true;
  const inline = splitInlineMarker(line);
  if (inline)
    return inline.elision !== 'likely' || inline.head.endsWith('{') || /\/\* ?(?:\.{3}|…)/.test(line);
  if (line.length > LONGEST_MARKER || commentTextOf(line) !== undefined) return false;
  const found = /\/\*.*?\*\/|<!--.*?-->|\s(?:\/\/|#) ?(?:\.{3}|…).*/.exec(line);
  const before = line.slice(0, found?.index);
  const inString = ['"', "'", '`'].some((quote) => before.split(quote).length % 2 === 0);
  const isDotted = /^(?:\/\*|<!--) ?(?:\.{3}|…)/.test(found?.[0] ?? '');
  return found !== null && !inString && (isDotted || elisionOf(found[0]) === 'certain');
}

export const mayBeMarker = (line: string): boolean =>
  elisionOf(line) !== undefined || (/\.{3}|…|\/\*|<!--/.test(line) && holdsMarker(line.trim()));

/** A `likely` marker is innocent as a Python stub's body, as the title of the code below it, and in an example. */
function isInnocent(lines: string[], at: number, before: string): boolean {
  const text = lines[at]!;
  if (text.search(DOTS) === -1)
    return /\w/.test(lines[at + 1] ?? '') && elisionOf(lines[at + 1]!) === undefined;
  if (text !== '...') return !/(?:\.{3}|…)\W*$/.test(text) && /\w/.test(lines[at + 1] ?? '');
  const above = lines[at - 1] ?? '';
  if (/"""$|^>>>|^Traceback/.test(above)) return true;
  return above.endsWith(':') && !before.includes(above);
}

/** A new file has no code to keep. There, doubtful words are a comment if they carry one on, or head some code. */
function isRemarkInNewFile(lines: string[], at: number): boolean {
  const text = lines[at]!;
  if (SPEAKS_OF_OLD_CODE.test(text) || commentTextOf(text) === undefined) return false;
  const isRemark = (line = ''): boolean =>
    (commentTextOf(line) !== undefined || line === '*') && !SPEAKS_OF_OLD_CODE.test(line) && line !== text;
  const headsCode = /\w/.test(lines[at + 1] ?? '') && !/(?:\.{3}|…)\W*$/.test(text);
  const isHeading = /^#{2,} [^.…]*$/.test(text);
  return isRemark(lines[at - 1]) || isRemark(lines[at + 1]) || headsCode || isHeading;
}

const trimmedLines = (text: string): string[] => text.split('\n').map((line) => line.trim());

/** Stubs share the line `...`, so each is told apart by the header above it. */
const keyOf = (lines: string[], at: number): string =>
  lines[at] === '...' && lines[at - 1]?.endsWith(':') ? `${lines[at - 1]}...` : lines[at]!;

/** The lines of `after` that a quick walk through both texts does not find in `before`. All new lines are among them. */
function unmatchedLines(before: string, after: string): string[] {
  const old = before.split('\n');
  let at = 0;
  return after.split('\n').filter((line) => {
    const reach = Math.min(old.length, at + (line.length > SHORT_LINE ? LOOKAHEAD : 1));
    for (let next = at; next < reach; next++) {
      if (old[next] !== line) continue;
      at = next + 1;
      return false;
    }
    return true;
  });
}

/** The first elision-marker line that `after` has and `before` lacks. */
export function addsMarker(before: string, after: string): string | undefined {
  if (!/\.{3}[ \t\r]*$/m.test(after) && !unmatchedLines(before, after).some(mayBeMarker)) return undefined;
  const unused = new Map<string, number>();
  trimmedLines(before).forEach((_, at, all) =>
    unused.set(keyOf(all, at), (unused.get(keyOf(all, at)) ?? 0) + 1),
  );
  const lines = trimmedLines(after);
  let inExample = false;
  return lines.find((line, at) => {
    if (line.startsWith('```')) inExample = !inExample;
    const key = keyOf(lines, at);
    const count = unused.get(key) ?? 0;
    unused.set(key, count - 1);
    if (count > 0 || line === '' || endsSentence(line, lines[at - 1] ?? '')) return false;
    const elision = elisionOf(line);
    if (elision === undefined) return !inExample && holdsMarker(line) && !hasRealDots(line, before);
    if (before === '' && isRemarkInNewFile(lines, at)) return false;
    if (elision !== 'likely') return !inExample || /existing code/.test(line);
    return !inExample && !isInnocent(lines, at, before);
  });
}
