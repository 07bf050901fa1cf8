// A note on a removal is meant for the reader. It must not end up in the file.
import { isComment, marginOf, type Row } from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import { elisionOf } from '../block/markers.ts';
import { reportsRemoval } from '../block/note-wording.ts';
import { hasWord, similarity, wordsIn } from '../similarity.ts';
import { splitLines, type Source } from '../source.ts';
import { termsIn } from '../block/topics.ts';

const NOTE_WORDS = termsIn('removed deleted dropped longer needed required used 削除');

/** Whether a line is a comment in the same signs as the note beside it, so that the two may be one text. */
const continues = (note: string, line = ''): boolean =>
  line.trim().startsWith(note.trim().slice(0, 2)) && !elisionOf(line);

const termsOf = (rows: Row[]): Set<string> => termsIn(rows.map(({ text }) => text).join(' '));

/** Right above new code, a comment is about that code, unless it names something that the file declares. */
function titlesNewCode(note: string, below: string, source: Source): boolean {
  const isDeclared = (word: string): boolean =>
    source.withWord(word).some((row) => {
      const subject = source.subjectOf(row);
      return (
        subject?.name === word &&
        (subject.kind === 'key' || isDefinition(subject) || /[a-z][A-Z]|_/.test(word))
      );
    });
  const isNew = /^\s*[\w$@.&]/.test(below) && source.withText(below.trim()).length === 0;
  return isNew && marginOf(below) === marginOf(note) && ![...wordsIn({ text: note })].some(isDeclared);
}

/** The first such note that a merged text has from its block, and whether the merge has made that removal. */
export function writtenNoteIn(
  block: string,
  source: Source,
  merged: string,
): { line: string; isCarriedOut: boolean } | undefined {
  const lines = source.language.content === 'prose' ? [] : splitLines(block);
  const line = lines.find(
    (each, at) =>
      source.withText(each.trim()).length === 0 &&
      reportsRemoval(each) &&
      !/^\s*\*/.test(each) &&
      !continues(each, lines[at - 1]) &&
      !continues(each, lines[at + 1]) &&
      merged.includes(each.trim()),
  );
  if (line === undefined) return undefined;
  const kept = new Set(splitLines(merged).map((each) => each.trim()));
  const lost = source.rows.filter(({ text }) => !kept.has(text));
  if (lost.length === 0 && titlesNewCode(line, lines[lines.indexOf(line) + 1] ?? '', source))
    return undefined;
  if (lost.some((old) => isComment(old) && similarity(old, { text: line }) >= 0.5)) return undefined;
  const said = termsIn(line).difference(NOTE_WORDS);
  const isCarriedOut = !said.isDisjointFrom(termsOf(lost));
  return lost.length > 0 || !said.isDisjointFrom(termsOf(source.rows)) ? { line, isCarriedOut } : undefined;
}

/** A note that says that an import is gone, which the block does not show and the merged text still has. */
export function unheededNoteIn(block: string, source: Source, merged: string): string | undefined {
  const isLeft = (row: Row, note: string): boolean => {
    const subject = source.subjectOf(row);
    const isNamed = subject?.kind === 'import' && hasWord(note, subject.name);
    return isNamed && merged.includes(row.text) && !block.includes(row.text);
  };
  return splitLines(block).find(
    (line) =>
      reportsRemoval(line) && !merged.includes(line.trim()) && source.rows.some((row) => isLeft(row, line)),
  );
}
