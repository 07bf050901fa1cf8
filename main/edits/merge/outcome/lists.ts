// A model that forgets its markers shows a list with only the entry that it adds or changes.
import { headOf, isAnnotation, isStatement, statementsIn, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, importedNames } from '../../../syntax/statements.ts';
import { Refused } from '../result.ts';
import { calleeOf } from '../search/rewording.ts';
import { coverage, hasWord, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';
import { isHurried, type Change, type Outcome, type Written } from './changes.ts';

/** A block with markers and more rows than this would have had one for the list too. */
const LONGEST_WITH_MARKERS = 13;
const RESTATED = 0.7;
const HOLDS_ENTRIES = /\b(?:switch|match|when|case)\b.*(?:\{|\bin)$|\[$|::\{$/;

const wordsOf = (rows: { text: string }[]): Set<string> =>
  wordsIn({ text: rows.map(({ text }) => text).join(' ') });
const entryOf = ({ code }: Row): string => code.replace(/,$/, '');

function isTableRow({ code, index }: Row, { rows }: Source): boolean {
  return code.startsWith('| ') && !code.includes('---') && !rows[index + 1]?.code.includes('--- ');
}

/** What a row has in common with the other entries of its list, if it is in one. */
function sortOf(row: Row, source: Source): string | undefined {
  const { parent, code } = row;
  const { content } = source.language;
  if (!isStatement(row) || isAnnotation(row) || content === 'style') return undefined;
  if (content === 'prose') return isTableRow(row, source) ? 'row' : undefined;
  const kind = source.subjectOf(row)?.kind;
  if (kind === 'import') return /^(?:import|from|use) /.test(code) ? kind : undefined;
  if (holdsMembers(parent, source.language)) return kind ?? 'entry';
  if (parent && (HOLDS_ENTRIES.test(parent.code) || (parent.code === '{' && code.endsWith(','))))
    return 'entry';
  return /^[\w.]+\(["']/.test(code) ? `${calleeOf(row)}(` : undefined;
}

/** Whether an entry goes with no new version in the block. An import that nothing uses is no loss. */
function isLost(old: Row, { gone, snippet, source }: Outcome): boolean {
  const subject = source.subjectOf(old);
  const isVersion = (row: Row): boolean =>
    entryOf(row) === entryOf(old) || (!!subject && source.subjectOf(row)?.name === subject.name);
  if (!gone.has(old) || snippet.rows.some(isVersion)) return false;
  if (subject?.kind !== 'import') return true;
  return importedNames(old, source.language).some((name) =>
    source.withWord(name).some((use) => source.subjectOf(use)?.kind !== 'import' && !gone.has(use)),
  );
}

/** The block's rows that start a new or changed entry among some written lines. */
function entriesAmong(written: Written[], known: Row[], { snippet }: Outcome): Row[] {
  const isWritten = (row: Row): boolean =>
    written.some(({ text }) => text === row.text) && !/^[{[]$/.test(row.text);
  return snippet.rows.filter(
    (row) =>
      isStatement(row) &&
      !isAnnotation(row) &&
      isWritten(row) &&
      !(row.parent && isWritten(headOf(row.parent))) &&
      !known.some(({ code }) => code === row.code || code === `${row.code},`),
  );
}

/** The one entry that is written, if the list around a row loses most of its others. */
function survivorBeside(old: Row, outcome: Outcome): Row | undefined {
  const { changes, gone, source } = outcome;
  const { parent } = old;
  if (parent && gone.has(headOf(parent))) return undefined;
  const sort = sortOf(old, source)!;
  const [from, to] = parent ? [parent.index + 1, parent.bodyEnd + 1] : [0, source.rows.length];
  const entries = statementsIn(source.rows, from, to).filter((row) => sortOf(row, source) === sort);
  const lost = entries.filter((row) => isLost(row, outcome));
  const kept = entries.filter((row) => !gone.has(row)).length;
  if (lost.length < (kept === 0 || sort === 'function' ? 2 : 3) || lost.length <= kept) return undefined;
  const written = changes.flatMap(({ at, olds, lines }) =>
    at + olds.length >= entries[0]!.index && at <= entries.at(-1)!.last + 1 ? lines : [],
  );
  const [entry, other] = entriesAmong(written, entries, outcome);
  const isLike = entry && (!sort.endsWith('(') || calleeOf(entry) === calleeOf(old));
  return isLike && !other && coverage(wordsOf(lost), wordsOf(written)) < RESTATED ? entry : undefined;
}

/** Whether a data file's outermost object loses all its last sections, as when a block closes it early. */
function endsEarly({ olds, lines }: Change, { rows, language }: Source): boolean {
  const last = olds.at(-1);
  const sections = olds.filter((old) => old.parent === rows[0] && isStatement(old) && old.last > old.index);
  const isAtEnd = last !== undefined && last.index >= rows.length - 3;
  return (
    language.grammar === 'json' &&
    isAtEnd &&
    sections.length > 1 &&
    !lines.some(({ text }) => /\w/.test(text))
  );
}

/** A list that gains or changes one entry does not lose most of its others by the way. */
export function refuseEmptiedLists(outcome: Outcome): void {
  const { changes, olds, lines, snippet, source } = outcome;
  const isShort =
    snippet.markers.length === 0 ? isHurried(outcome) : snippet.rows.length <= LONGEST_WITH_MARKERS;
  for (const change of isShort && olds.length > 1 && lines.length > 0 ? changes : []) {
    const first = change.olds.find((old) => sortOf(old, source) !== undefined);
    const survivor = first && survivorBeside(first, outcome);
    if (endsEarly(change, source) && lines.some(({ text }) => /\w/.test(text)))
      throw new Refused('unaccounted-removal', snippet.rows.at(-1)!.text);
    if (survivor) throw new Refused('unaccounted-removal', survivor.text);
  }
}

/** A block with no markers that adds something elsewhere may have skipped a case, unless it takes out its other traces. */
export function refuseSkippedCases({ changes, olds, lines, snippet, source }: Outcome): void {
  for (const change of snippet.markers.length === 0 && lines.length > 0 ? changes : []) {
    const [label] = change.lines.length === 0 ? change.olds.filter(isStatement) : [];
    const isCase =
      label?.parent && HOLDS_ENTRIES.test(label.parent.code) && source.subjectOf(label)?.kind === 'section';
    const name = isCase ? /\w+(?=\W*$)/.exec(source.subjectOf(label)!.name)?.[0] : undefined;
    const isElsewhere = (row: Row): boolean => !change.olds.includes(row) && hasWord(row.text, name!);
    if (name && !olds.some(isElsewhere) && !lines.some(({ text }) => hasWord(text, name)))
      throw new Refused('unaccounted-removal', label!.text);
  }
}
