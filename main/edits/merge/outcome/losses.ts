// A model that forgets its markers shows a list with only the entry that it adds, or a body with nothing in it.
import {
  headOf,
  isAnnotation,
  isCloser,
  isComment,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers } from '../../../syntax/statements.ts';
import { Refused } from '../result.ts';
import { calleeOf } from '../rewording.ts';
import { coverage, hasWord, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';
import type { Outcome } from './changes.ts';

/** A model that copies more rows than this does not leave out a body by mistake. */
export const LONGEST_HURRIED = 26;
/** The same for a few entries, in a block that has markers elsewhere. */
const LONGEST_WITH_MARKERS = 13;
const RESTATED = 0.7;
const HOLDS_ENTRIES = /\b(?:switch|match|when|case)\b.*(?:\{|\bin)$|\[$|::\{$/;
const IMPORT_WORDS = /^from \S+|['"].*['"]|\w+(?:\.|::)|\b(?:import|from|as|type|use|static)\b/g;
const STUB = /^(?:pass|<#.*#>|TODO\(\)|todo!\(\);?|:)$/;
const EMPTIED = /(?:\{ ?\}|\[\]| \/>|"<.*>")[,;]?$/;

const isStatement = (row: Row): boolean => !isComment(row) && !isCloser(row) && !row.inside && !row.opener;
const wordsOf = (rows: { text: string }[]): Set<string> =>
  wordsIn({ text: rows.map(({ text }) => text).join(' ') });

/** What a row has in common with the other entries of its list, if it is in one. */
function sortOf(row: Row, source: Source): string | undefined {
  const { parent, code } = row;
  const { content } = source.language;
  if (!isStatement(row) || isAnnotation(row) || content === 'style') return undefined;
  if (content === 'prose')
    return code.startsWith('| ') &&
      !source.rows[row.index + 1]?.code.includes('--- ') &&
      !code.includes('---')
      ? '|'
      : undefined;
  const kind = source.subjectOf(row)?.kind;
  if (kind === 'import') return /^(?:import|from|use) /.test(code) ? kind : undefined;
  if (holdsMembers(parent, source.language)) return kind ?? '';
  if (parent && (HOLDS_ENTRIES.test(parent.code) || (parent.code === '{' && code.endsWith(',')))) return '';
  return /^[\w.]+\(["']/.test(code) ? calleeOf(row) : undefined;
}

/** A list that gains or changes one entry does not lose most of its others by the way. */
export function refuseEmptiedLists({ changes, olds, snippet, source }: Outcome): void {
  const isWhole = snippet.markers.length === 0;
  if (olds.length < 2 || snippet.rows.length > (isWhole ? LONGEST_HURRIED : LONGEST_WITH_MARKERS)) return;
  const isShown = (old: Row): boolean => {
    const name = source.subjectOf(old)?.name;
    const code = old.code.replace(/,$/, '');
    return snippet.rows.some(
      (row) => row.code.replace(/,$/, '') === code || (!!name && source.subjectOf(row)?.name === name),
    );
  };
  const isUnusedImport = (old: Row): boolean =>
    source.subjectOf(old)?.kind === 'import' &&
    ![...wordsIn({ text: old.code.replace(IMPORT_WORDS, '') })].some((name) =>
      source.withWord(name).some((use) => source.subjectOf(use)?.kind !== 'import' && !olds.includes(use)),
    );
  for (const first of changes.flatMap(
    (change) => change.olds.find((old) => sortOf(old, source) !== undefined) ?? [],
  )) {
    const { parent } = first;
    if (parent && olds.includes(headOf(parent))) continue;
    const [from, to] = parent ? [parent.index + 1, parent.bodyEnd + 1] : [0, source.rows.length];
    const entries = statementsIn(source.rows, from, to).filter(
      (row) => sortOf(row, source) === sortOf(first, source),
    );
    const lost = entries.filter((old) => olds.includes(old) && !isShown(old) && !isUnusedImport(old));
    const kept = entries.filter((old) => !olds.includes(old)).length;
    const fewest = kept === 0 || source.subjectOf(first)?.kind === 'function' ? 2 : 3;
    if (lost.length < fewest || lost.length <= kept) continue;
    const [start, end] = [entries[0]!.index - 1, entries.at(-1)!.last + 1];
    const written = changes.flatMap((each) =>
      each.at + each.olds.length > start && each.at <= end ? each.lines : [],
    );
    const isWritten = (row: Row | undefined): boolean =>
      row !== undefined && written.some(({ text }) => text === row.text) && !/^[{[]$/.test(row.text);
    const isNew = (row: Row): boolean =>
      !entries.some(({ code }) => code === row.code || code === `${row.code},`);
    const [entry, other] = snippet.rows.filter(
      (row) =>
        isStatement(row) &&
        !isAnnotation(row) &&
        isWritten(row) &&
        !isWritten(row.parent && headOf(row.parent)) &&
        isNew(row),
    );
    const isLike = !/[.(]/.test(sortOf(first, source)!) || (entry && calleeOf(entry) === calleeOf(first));
    if (entry && !other && isLike && coverage(wordsOf(lost), wordsOf(written)) < RESTATED)
      throw new Refused('unaccounted-removal', entry.text);
  }
}

/** Whether a merge takes out a header's whole body, with nothing or a stub in its place. */
function isHollowed(header: Row, { olds, lines, snippet, source }: Outcome): boolean {
  const body = source.rows.slice(header.index + 1, header.bodyEnd + 1);
  if (!body.every((row) => olds.includes(row) || isComment(row))) return false;
  const head = headOf(header);
  const start = head.code.replace(/ ?[{[>:]?$/, '');
  const isFolded = ({ text }: { text: string }): boolean =>
    text.startsWith(start) &&
    /^:? ?$/.test(text.slice(start.length).replace(EMPTIED, '')) &&
    EMPTIED.test(text);
  if (olds.includes(head)) return lines.some(isFolded);
  const own =
    source.withText(head.text).length === 1 ? snippet.rows.find(({ text }) => text === head.text) : undefined;
  const opener = header === head ? own : own?.closer;
  const end = opener?.bodyEnd ?? -1;
  return (
    opener?.text === header.text &&
    snippet.segments[opener.index] === snippet.segments[Math.min(end + 1, snippet.rows.length - 1)] &&
    (end + 1 < snippet.rows.length ||
      (source.rows.length === header.bodyEnd + 1 && !snippet.markers[end + 1])) &&
    snippet.rows
      .slice(opener.index + 1, opener.bodyEnd + 1)
      .every((row) => isComment(row) || STUB.test(row.code))
  );
}

/** Empty bodies beside another change only show where that goes. */
export function refuseHollowedBodies(outcome: Outcome): void {
  const { lines, olds, snippet } = outcome;
  const headers =
    snippet.rows.length > LONGEST_HURRIED
      ? []
      : olds.filter(isStatement).flatMap(({ parent }) => parent ?? []);
  const [first, second] = [...new Set(headers)].filter((header) => isHollowed(header, outcome));
  if (!first) return;
  // A case with no body falls through to the next.
  const addsMore =
    !first.code.startsWith('case ') &&
    lines.some(({ text }) => /^[^/#]*\w/.test(text) && !STUB.test(text) && !EMPTIED.test(text));
  if (second || addsMore) throw new Refused('unaccounted-removal', headOf(first).text);
}

/** A variable that the block goes on to read cannot have been meant to go. */
export function refuseLostLocals({ olds, snippet, source }: Outcome): void {
  for (const old of snippet.rows.length > LONGEST_HURRIED ? [] : olds) {
    const name = old.parent && /^(?:let|const|val|var) (?:mut )?(\w+)(?:: \S+)? = /.exec(old.code)?.[1];
    if (!name || holdsMembers(old.parent, source.language)) continue;
    const uses = snippet.rows.filter(({ code }) => hasWord(code, name));
    const reads = new RegExp(`(?: = |^return ).*(?<![.\\w'"])${name}\\b(?![:'"])`);
    const onlyReads = ({ code }: Row): boolean =>
      reads.test(code) && !/=>|->|\|/.test(code) && !hasWord(code.split(/ = |^return /)[0]!, name);
    if (uses.length > 0 && uses.every(onlyReads) && source.withWord(name)[0] === old)
      throw new Refused('unaccounted-removal', uses[0]!.text);
  }
}
