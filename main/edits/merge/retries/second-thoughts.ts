// Words alone do not always tell a marker from a comment. What the merge comes to does: a marker hides something.
import { isCloser, isComment, marginOf, outline, type Row } from '../../../syntax/outline.ts';
import { commentTextOf, elisionOf, hintsAtElision, isSoftMarker } from '../block/markers.ts';
import { isRemovalNote } from '../block/note-wording.ts';
import type { Rewritten } from './rewritten.ts';
import { splitLines, type Source } from '../source.ts';

const LONGEST_COMMENT = 4;
const LONG_SENTENCE = 12;
/** It carries a thought on or has a full stop, as markers seldom do. */
const SENTENCE = /^\W*(?:\.{3}|…) ?(?:and|then|but|or)(?: \S+){3,}(?<!\.\.|…)$|\p{L}[.。]$|; /u;
/** A comment with these words says what became of some code, or what is to be done. */
const TELLS_OF_CHANGE =
  /\b(?:now|no longer|not|moved?|handled|instead|done|already|nothing|todo|fixme|new|add(?:s|ed|ing|itional)?|chang(?:e|ed|ing)|updated?|replaced?|remov\w+|delet\w+|take\w* out|but|except|your|keeps|keep only)\b|追加|移動|不要|削除|ように/i;

/** Whether the rows on both sides of a comment in a block are neighbours in a merged text. */
function hidesNothing({ index, last }: Row, rows: Row[], merged: string): boolean {
  const bare = (text: string): string => text.trim().replace(/,$/, '');
  const lines = splitLines(merged).flatMap((line) => bare(line) || []);
  const [above, below] = [rows[index - 1], rows[last + 1]].map((row) => row && bare(row.text));
  if (above === undefined) return lines[0] === below;
  return lines.some((line, at) => line === above && lines[at + 1] === below);
}

/** The block with markers for those of its comments that may stand for code. */
export function withSuspectedMarkers(block: string, source: Source): Rewritten | undefined {
  const lines = splitLines(block);
  const { rows } = outline(lines, source.language);
  const wordsOf = (row: Row): string =>
    rows
      .slice(row.index, row.last + 1)
      .map(({ text }) => commentTextOf(text) ?? (row.last > row.index && /\p{L} /u.test(text) ? text : ''))
      .join(' ');
  const suspects = rows.filter((row) => {
    if (row.inside || row.last - row.index >= LONGEST_COMMENT || elisionOf(row.text)) return false;
    // Right under a marker, there is nothing left for it to hide.
    const above = rows[row.index - 1];
    if (above?.line === row.line - 1 && elisionOf(above.text)) return false;
    const carriesOn = above?.line === row.line - 1 && isComment(above) && /^\W*\p{Ll}/u.test(row.text);
    if (carriesOn && source.withText(above.text).length === 0) return false;
    const isKnown = rows.slice(row.index, row.last + 1).every(({ text }) => source.withText(text).length > 0);
    const words = isComment(row) || row.text.startsWith('{/*') ? wordsOf(row) : '';
    const name = rows[row.last + 1] && source.subjectOf(rows[row.last + 1]!)?.name;
    const documents = /(?:^| )@\w/.test(words) || (name !== undefined && words.startsWith(`${name} `));
    if (isKnown || documents || words.trim() === '' || TELLS_OF_CHANGE.test(words) || isRemovalNote(row.text))
      return false;
    // In a long sentence, "the same connection" is about what the code does.
    const isLong = words.split(' ').length > LONG_SENTENCE;
    return hintsAtElision(`// ${isLong ? words.replace(/\bthe same (?!as\b|way\b)\w+/g, '') : words}`);
  });
  if (suspects.length === 0) return undefined;
  for (const row of suspects.toReversed()) {
    const marker = `${marginOf(lines[row.line]!)}// ...existing ${wordsOf(row).trim()}...`;
    lines.splice(row.line, rows[row.last]!.line - row.line + 1, marker);
  }
  return {
    block: lines.join('\n'),
    parts: new Map(),
    bearsOut: (merged) => !suspects.some((row) => hidesNothing(row, rows, merged)),
  };
}

/** A model keeps to one form of marker. Beside "...existing code...", words with no dots before them are suspect. */
function offVoiceIn(lines: string[]): (text: string) => boolean {
  const isDotted = lines.some((line) => /^\W*\.{3} ?existing\b.*\.{3}\W*$/.test(line));
  return (text) =>
    isDotted &&
    elisionOf(text) !== undefined &&
    /^\p{L}|^(?:\.{3}|…).*\p{L}\.$/u.test(commentTextOf(text) ?? '') &&
    !/existing code/i.test(text);
}

/** A doubtful marker that heads some code and hides none may be a comment, which the merged text has lost. */
export function idleMarkerIn(block: string, source: Source, merged: string): string | undefined {
  const lines = splitLines(block);
  const isOffVoice = offVoiceIn(lines);
  const isDoubtful = (text: string): boolean =>
    source.withText(text.trim()).length === 0 && (isSoftMarker(text) || isOffVoice(text));
  if (!lines.some(isDoubtful)) return undefined;
  const { rows } = outline(lines, source.language);
  return rows.find((row) => {
    const [above, below] = [rows[row.index - 1], rows[row.index + 1]];
    const headsCode = below?.line === row.line + 1 && below.indent === row.indent && !isCloser(below);
    if (!above || !headsCode || !isDoubtful(row.text) || merged.includes(row.text)) return false;
    const followsMarker =
      elisionOf(above.text) !== undefined && (above.line < row.line - 1 || SENTENCE.test(row.text));
    return hidesNothing(row, rows, merged) || (followsMarker && isOffVoice(row.text));
  })?.text;
}

/** The block with stand-ins for those of its doubtful markers above new code that read more like comments. */
export function withSuspectedComments(block: string, source: Source): Rewritten | undefined {
  const lines = splitLines(block);
  const { rows } = outline(lines, source.language);
  const isOffVoice = offVoiceIn(lines);
  const parts = new Map<string, string[]>();
  for (const row of rows) {
    const below = rows[row.index + 1];
    const headsNewCode =
      below?.line === row.line + 1 &&
      below.indent === row.indent &&
      !isComment(below) &&
      source.withText(below.text).length === 0;
    const isSuspect = (isSoftMarker(row.text) && SENTENCE.test(row.text)) || isOffVoice(row.text);
    if (!headsNewCode || !isComment(row) || !isSuspect) continue;
    const [open, close] = source.language.comment;
    const standIn = `${open} Remark ${row.line} ${close}`.trim();
    parts.set(standIn, [lines[row.line]!]);
    lines[row.line] = marginOf(lines[row.line]!) + standIn;
  }
  const losesLittle = (merged: string): boolean => splitLines(merged).length > source.lines.length;
  return parts.size > 0 ? { block: lines.join('\n'), parts, bearsOut: losesLittle } : undefined;
}
