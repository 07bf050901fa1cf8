// A block that moves a definition shows it in its new place, and may leave the old place behind a marker.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import { Refused } from '../result.ts';
import type { Outcome, Written } from './changes.ts';

const SAYS_MOVED = /^\W*moved?\b.*\b(?:here|up|down|from|earlier|later)\b|移動しました/i;

const textOf = ({ index, last }: Row, rows: Row[]): string =>
  rows.slice(index, last + 1).reduce((all, { text }) => `${all}\n${text}`, '');

/** The file's one definition with a written line for its header, if that stays in the scope that the line goes into. */
function namesakeOf({ text, edit, at }: Written, { gone, source }: Outcome): Row | undefined {
  const [old, twin] = source.withText(text);
  if (!old || twin || old.last === old.index || edit.lines[at] !== source.lines[old.line]) return undefined;
  const { parent } = old;
  const isBeside = !parent || (parent.line < edit.from && edit.from <= source.rows[parent.last]!.line + 1);
  // The first line of a signature may be shared by overloads.
  const isWhole = !/[(,]$/.test(old.code) && isDefinition(source.subjectOf(old));
  return isBeside && isWhole && !gone.has(old) ? old : undefined;
}

/** Whether the old copy is to go is for the model to say. Rules and tests may repeat, and so may a heading alone. */
export function refuseSecondDefinitions(outcome: Outcome): void {
  const { lines, snippet, source } = outcome;
  for (const line of lines) {
    const old = namesakeOf(line, outcome);
    const row = old && snippet.rows.find(({ text }) => text === line.text);
    if (!row || lines.some(({ text }) => text === row.parent?.text) || /^\s*#\s*if/m.test(source.text))
      continue;
    const isCopy = textOf(row, snippet.rows) === textOf(old, source.rows);
    const isSection = source.subjectOf(old)!.kind === 'section';
    if (!isSection || (isCopy && source.language.content === 'prose'))
      throw new Refused('ambiguous', line.text);
  }
}

/** A comment that says that code has moved, where none has, is all that is left of a move with no place. */
export function refuseEmptyMoves({ olds, lines, snippet }: Outcome): void {
  const [line] = olds.length === 0 && lines.length === 1 ? lines : [];
  if (
    line &&
    SAYS_MOVED.test(line.text) &&
    snippet.rows.some((row) => row.text === line.text && isComment(row))
  )
    throw new Refused('ambiguous', line.text);
}
