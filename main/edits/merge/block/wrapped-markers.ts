// A long marker may be wrapped like any other comment.
import { marginOf } from '../../../syntax/outline.ts';
import { elisionOf } from './markers.ts';
import type { Source } from '../source.ts';

const MOST_LINES = 3;
const OPENS = /^\s*(?:\/\/+|#|--|\{? ?\/\*+|<!--|\{#) ?(\.{3}|…|\()/;
const SIGNS = /^\s*(?:\/\/+|#|--|\{? ?\/\*+|<!--|\{#|\*(?= ))?\s*|\s*(?:\*\/ ?\}?|-->|#\})?\s*$/g;

/** The lines with each marker that opens with dots or a bracket, and closes with them further down, on one line. */
export function joinWrappedMarkers(written: readonly string[], source: Source): readonly string[] {
  let lines = written;
  for (let at = 0; at < lines.length - 1; at++) {
    const opening = OPENS.exec(lines[at]!)?.[1];
    if (!opening || source.withText(lines[at]!.trim()).length > 0) continue;
    const parts = lines.slice(at, at + MOST_LINES).map((line) => line.replace(SIGNS, ''));
    const last = parts.findIndex((part) =>
      opening === '(' ? part.endsWith(')') : /(?:\.{3}|…)$/.test(part),
    );
    const sign = /^\s*(\/\/|#|--)/.exec(lines[at]!)?.[1];
    const isOneComment = lines
      .slice(at + 1, at + last + 1)
      .every((line) =>
        sign ? line.trimStart().startsWith(sign) && !OPENS.test(line) : !/\*\/|-->|#\}/.test(lines[at]!),
      );
    if (last < 1 || !isOneComment) continue;
    const words = parts.slice(0, last + 1).join(' ');
    const isMarker = elisionOf(`// ${words}`) !== undefined;
    if (isMarker || elisionOf(lines[at + last]!) === 'certain')
      lines = lines.toSpliced(
        at,
        last + 1,
        `${marginOf(lines[at]!)}// ${isMarker ? words : `...${words}...`}`,
      );
  }
  return lines;
}
