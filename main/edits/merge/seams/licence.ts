// A notice of copyright has one place, so it needs no anchor.
import { isComment } from '../../../syntax/outline.ts';
import type { Snippet } from '../block/snippet.ts';
import type { LineEdit } from '../render.ts';
import type { Source } from '../source.ts';

const NOTICE = /\bcopyright\b.*[\d©]|©|@license\b|\bSPDX-|\blicensed (?:under|to)\b/i;
/** These must stay first in a file. */
const FIRST_LINE = /^(?:#!|<\?|<!doctype|#.*coding[:=])/i;

/** The edit for a block that is only such a notice, if the file has none. */
export function newNoticeEdit(
  { rows, lines, segments, markers }: Snippet,
  source: Source,
): LineEdit | undefined {
  const [first, last, top] = [rows[0], rows.at(-1), source.rows[0]];
  if (!first || !last || !top || markers[0] || segments[last.index] !== 0) return undefined;
  const isNotice = rows.every(isComment) && rows.some(({ text }) => NOTICE.test(text));
  if (!isNotice || isComment(top) || FIRST_LINE.test(top.text) || NOTICE.test(source.text)) return undefined;
  const isSetOff = markers[rows.length]?.line !== last.line + 1;
  return {
    from: top.line,
    to: top.line,
    lines: [...lines.slice(first.line, last.line + 1), ...(isSetOff ? [''] : [])],
  };
}
