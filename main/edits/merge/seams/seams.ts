// Where new lines meet hidden ones, a hidden line may be the old version of a new one that looks quite different.
import {
  headOf,
  isAnnotation,
  isClause,
  isCloser,
  isComment,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isTerminal, type SubjectKind } from '../../../syntax/statements.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import type { Insertion } from './insert.ts';
import { Refused } from '../result.ts';
import { calleeOf, isMessage } from '../search/rewording.ts';
import { codeOf, coverage, hasWord, looseText, stemsOf, wordCount, wordsIn } from '../similarity.ts';

const NEAR = 2;
const SURROUNDINGS = 25;
const LONGEST_STATEMENT = 12;
const SHARED = 1 / 3;
const STARTS_EMPTY = /= (?:\[\]|\{\}|0(?:\.0)?|''|""|[\w.]*ZERO|(?:new )?[\w:<>]+\(\));?$/;
const SOLE_SYMBOL = /^([a-z]+)_\w+ :(\w+)$/;

/** A hidden declaration of this kind that loses its last use in the block. A new one may be meant to replace it. */
function orphanOf(kind: SubjectKind, draft: Draft): Row | undefined {
  const { snippet, source, pairs, removed } = draft;
  const gone = new Set([...pairs.values()].flatMap((pair) => (pair.kind === 'changed' ? pair.old : [])));
  const keptUses = (name: string): Row[] =>
    source.withWord(name).filter((each) => !gone.has(each) && !removed.has(each) && !isComment(each));
  const isGone = (name: string): boolean =>
    keptUses(name).length === 1 && !snippet.rows.some(({ code }) => hasWord(code, name));
  for (const name of new Set([...gone, ...removed].flatMap((old) => [...wordsIn(old)]))) {
    const old = isGone(name) ? keptUses(name)[0] : undefined;
    const subject = old && draft.isHidden(old) ? source.subjectOf(old) : undefined;
    const isSoleImport = kind === 'import' && (old?.code.match(/\w+(?=,| \})/g) ?? []).every(isGone);
    if (subject?.kind === kind && (subject.name === name || isSoleImport) && !old!.code.startsWith('export '))
      return old;
  }
  return undefined;
}

/** Whether one statement reads what the other declares. Then the file needs both. */
function feeds(first: Row, second: string, { source }: Draft): boolean {
  const name = source.subjectOf(first)?.name.replace(/^(?:self|this)\./, '');
  return name !== undefined && hasWord(second, name);
}

/** Whether a hidden statement declares a name that other lines use, and that the new statement does not supply. */
function isStillNeeded(old: Row, code: string, { source }: Draft): boolean {
  const name = source.subjectOf(old)?.name;
  return name !== undefined && !hasWord(code, name) && source.withWord(name).length > 1;
}

const isGuard = (code: string): boolean =>
  /^(?:if|unless|guard)\b.*\b(?:return|raise|throw|continue|break)\b/.test(code);
const firstWordOf = ({ code }: Row): string | undefined => /\w+/.exec(code.replace(/^await /, ''))?.[0];

/** Whether a variable has the value of a hidden one that no line of the block uses. */
function isRenamedLocal(row: Row, old: Row, { snippet, source }: Draft): boolean {
  const [own, other] = [source.subjectOf(row)!, source.subjectOf(old)!];
  const value = row.code.replace(own.name, '');
  return (
    old.parent !== undefined &&
    !holdsMembers(old.parent, source.language) &&
    value === old.code.replace(other.name, '') &&
    /\(.*\w|\w\.\w+\(/.test(value) &&
    !/\b(?:new|use[A-Z]\w*|models\.\w+)\b/.test(value) &&
    !snippet.rows.some(({ code }) => hasWord(code, other.name))
  );
}

/** Whether a new statement repeats much of a hidden one, including something that is said only there. */
function doesSameJob(row: Row, old: Row, draft: Draft): boolean {
  const { snippet, source } = draft;
  const [code, oldCode] = [codeOf(row, snippet.rows), codeOf(old, source.rows)];
  const [isLog, wasLog] = [row, old].map((each) => each.last === each.index && isMessage(calleeOf(each)));
  if (isLog || wasLog) return isLog === wasLog && firstWordOf(row) !== firstWordOf(old);
  if (source.subjectOf(row) && source.subjectOf(old) && !isTerminal(row))
    return isRenamedLocal(row, old, draft);
  if (isGuard(code) && !/^(?:if|unless|guard)\b/.test(old.code) && !/ := |; /.test(row.code)) return false;
  const call = /[\w$.:>-]+\(.*\)/.exec(old.code)?.[0];
  if (call && code.includes(call) && !code.endsWith(old.code)) return !isGuard(oldCode);
  const parameter = row.parent?.code.endsWith('(') ? / \w+,$/.exec(row.code)?.[0] : undefined;
  if (parameter) return old.code.includes(parameter);
  // Statements of one shape were compared word by word when the block was aligned.
  if (firstWordOf(row) === firstWordOf(old) && row.last - row.index === old.last - old.index) return false;
  if (old.code.startsWith('<')) {
    const values = oldCode.match(/(?<= (?:src|href|to)=)"[^"]*"|(?<=\{)[\w.]+(?=\})/g) ?? [];
    return values.length > 0 && old.last === old.index && values.every((value) => code.includes(value));
  }
  if (
    row.code.startsWith('.') ||
    isGuard(code) !== isGuard(oldCode) ||
    feeds(row, oldCode, draft) ||
    isTerminal(old)
  )
    return false;
  if (isStillNeeded(old, code, draft)) return false;
  if (
    source.language.name === 'h' ||
    holdsMembers(old.parent, source.language) ||
    old.parent?.code.endsWith('[')
  )
    return false;

  const [own, other] = [stemsOf(code), stemsOf(oldCode)];
  const share = coverage(other, own);
  const isOtherForm = row.last > row.index !== old.last > old.index || firstWordOf(row) === firstWordOf(old);
  if (share === 1 && other.size > 1 && coverage(own, other) >= 2 * SHARED) return true;
  if (share < (isOtherForm ? 2 * SHARED : SHARED) || own.intersection(other).size < 2) return false;
  const around = source.rows
    .slice(Math.max(0, old.index - SURROUNDINGS), old.last + SURROUNDINGS)
    .filter(({ index }) => index < old.index || index > old.last);
  const common = stemsOf(around.map((each) => each.code).join(' '));
  return !own.intersection(other).isSubsetOf(common);
}

/** The hidden statements at a depth that come just before or just after the row `at`. */
function neighboursOf({ source, removed }: Draft, gap: Gap, at: number, step: 1 | -1): Row[] {
  const found: Row[] = [];
  let old = source.rows[step > 0 ? at : at - 1];
  while (old && found.length < NEAR && old.index >= gap.from && old.index < gap.to) {
    if (step < 0) old = headOf(old);
    if (isCloser(old) || old.index < gap.from) break;
    if (!isComment(old) && !removed.has(old)) found.push(old);
    old = source.rows[step > 0 ? old.last + 1 : old.index - 1];
  }
  return found;
}

/** Some code as it would read without the block's renaming of functions. */
function withFormerNames(code: string, { source, pairs }: Draft): string {
  let former = code;
  for (const { row, old, kind } of pairs.values()) {
    const [own, other] = kind === 'changed' ? [source.subjectOf(row), source.subjectOf(old)] : [];
    if (own?.kind === 'function' && other) former = former.replaceAll(own.name, () => other.name);
  }
  return former;
}

/** `rows` go before the file's row `at`. */
export function doubtRestatement(draft: Draft, gap: Gap, { rows, at, shift }: Insertion): void {
  const { snippet, source } = draft;
  const [first, last] = [rows[0]!, rows.at(-1)!];
  const isPlain = (row: Row): boolean =>
    !isComment(row) &&
    !row.code.startsWith('"""') &&
    !isAnnotation(row) &&
    row.last - row.index < LONGEST_STATEMENT &&
    !isDefinition(source.subjectOf(row));
  const hidden = [...neighboursOf(draft, gap, at, -1), ...neighboursOf(draft, gap, at, 1)];
  const isCopy = (row: Row, old: Row): boolean =>
    wordCount(row) > 1 &&
    !isAnnotation(row) &&
    withFormerNames(codeOf(row, snippet.rows), draft) === codeOf(old, source.rows);
  for (const row of statementsIn(snippet.rows, first.index, last.index + 1)) {
    if (isClause(row) && draft.novelty.fresh.has(row)) continue;
    const restates = (old: Row): boolean =>
      isCopy(row, old) ||
      (old.last > old.index && row.bodyEnd > row.index && isCopy(snippet.rows[row.index + 1]!, old)) ||
      (old.indent === row.indent + shift && isPlain(row) && isPlain(old) && doesSameJob(row, old, draft));
    const kind = source.subjectOf(row)?.kind;
    const orphan = kind && kind !== 'return' ? orphanOf(kind, draft) : undefined;
    const replacesOrphan =
      orphan &&
      (kind === 'import' ||
        (kind === 'variable' && hidden.includes(orphan)) ||
        coverage(stemsOf(codeOf(orphan, source.rows)), stemsOf(codeOf(row, snippet.rows))) >= 0.5);
    if (replacesOrphan || hidden.some(restates)) draft.doubt('restatement', row);
  }
}

/** What a statement is known by: its words, or the first value of a table's row. */
function restatesFully(row: Row, old: Row, { snippet, source }: Draft): boolean {
  const [hook, oldHook] = [row, old].map(({ code }) => SOLE_SYMBOL.exec(code));
  if (hook && oldHook) return hook[1] === oldHook[1];
  if (firstWordOf(row) !== firstWordOf(old) || row.code[0] !== old.code[0]) return false;
  if (/^[{([] ?["']\w/.test(row.code)) return row.code.split(',')[0] === old.code.split(',')[0];
  const words = wordsIn({ text: codeOf(old, source.rows) });
  return words.size > 2 && words.isSubsetOf(wordsIn({ text: codeOf(row, snippet.rows) }));
}

/** Rows with no quoted neighbour, or no marker to place them by, have no sure place, so they may be a new version of any hidden statement. */
export function doubtFarVersions(draft: Draft, gap: Gap, rows: Row[]): void {
  const { snippet, source } = draft;
  for (const row of statementsIn(snippet.rows, rows[0]!.index, rows.at(-1)!.index + 1)) {
    // `after_save :notify` is known by its symbol.
    const word = SOLE_SYMBOL.exec(row.code)?.[2] ?? firstWordOf(row);
    if (word === undefined || isAnnotation(row) || isDefinition(source.subjectOf(row))) continue;
    const isOld = (old: Row): boolean =>
      old.index >= gap.from &&
      old.index < gap.to &&
      old.last - old.index < LONGEST_STATEMENT &&
      !draft.removed.has(old);
    if (source.withWord(word).some((old) => isOld(old) && restatesFully(row, old, draft)))
      draft.doubt('farVersion', row);
  }
}

/** A changed row above a marker may have taken over the work of the hidden statement below it. */
export function doubtAbsorbed(
  { snippet, source, removed, doubt }: Draft,
  { above, added, from, to }: Gap,
): void {
  const next = source.rows[from];
  const endsAnew = above?.row.code.endsWith(';') && !above.old.code.endsWith(';') && added.length === 0;
  if (
    source.language.name === 'sql' &&
    endsAnew &&
    from < to &&
    next!.code.endsWith(';') &&
    !removed.has(next!)
  )
    throw new Refused('ambiguous', above!.row.text);
  if (above?.kind !== 'changed' || added.length > 0 || from === to) return;
  if (looseText(above.row).startsWith(looseText(above.old) + looseText(next!)) && !removed.has(next!))
    doubt('absorbed', above.row);
  if (next!.parent !== above.old.parent) return;
  // The loop that filled a variable has no job left once the variable starts out full.
  const name = source.subjectOf(above.old)?.name;
  const isFilledNow =
    STARTS_EMPTY.test(above.old.code) && !STARTS_EMPTY.test(above.row.code) && /[([]/.test(above.row.code);
  if (
    name &&
    isFilledNow &&
    /^(?:for|while)|\.(?:forEach|each)\b/.test(next!.code) &&
    hasWord(codeOf(next!, source.rows), name)
  )
    throw new Refused('ambiguous', above.row.text);
  if (removed.has(next!) || isCloser(next!) || holdsMembers(next!.parent, source.language)) return;
  const gained = stemsOf(codeOf(above.row, snippet.rows)).difference(stemsOf(above.old.code));
  const hidden = stemsOf(codeOf(next!, source.rows));
  if (hidden.intersection(gained).size > 2 && coverage(hidden, gained) > 2 * SHARED)
    doubt('absorbed', above.row);
}
