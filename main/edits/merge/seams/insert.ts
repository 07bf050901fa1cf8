// Puts new rows between two rows of the file, once their place is decided, and checks that they fit there.
import {
  headOf,
  isAnnotation,
  isClause,
  isCloser,
  isComment,
  mainRowOf,
  opensTag,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import {
  holdsMembers,
  isDefinition,
  isSameSubject,
  isTerminal,
  subjectOf,
} from '../../../syntax/statements.ts';
import { entryFollows, forbidsLastComma, isCommaList, withComma } from '../planning/commas.ts';
import { quotesMuch, type Draft, type Gap } from '../planning/draft.ts';
import { allowsOverloads, allowsShadowing } from '../search/likeness.ts';
import { commentTextOf } from '../block/markers.ts';
import { doubtNamesakes } from './namesakes.ts';
import { Refused } from '../result.ts';
import { doubtFarVersions, doubtRestatement } from './seams.ts';
import { looseText, wordCount } from '../similarity.ts';
import { spacedEdit } from '../planning/spacing.ts';
import type { Described } from '../block/topics.ts';

const JOINS_STRINGS = /^(?:python|cpp)$/;

export interface Insertion {
  rows: Row[];
  /** The index of the file's row that they go before. */
  at: number;
  shift: number;
  /** Which neighbour they stay next to when blank lines lie between the two. */
  side: 'above' | 'below';
  /** What the markers around them say of their place. */
  described?: Described | undefined;
}

const LONGEST_MOVE = 8;
const ENDS_PROGRAM = /^(?:if __name__ ==|module\.exports =|export default \w+;?$|main "\$@")/;
const CONTAINER_TAG =
  /^<(?!(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr|p|li)\b)(\w[\w:.-]*).*>$/;
/** The model says that the row is a new version of something, which was not found. */
const SAYS_CHANGED =
  /^\W*(?:was:? |(?:renamed|changed|updated|modified|replaces|replaced|moved)\b|instead of )|(?:から|を)(?:変更|リネーム)$/i;

/** The last row of code above `at` that stays, lifted to the statement at `indent` that holds it. */
function siblingAbove(draft: Draft, at: number, indent: number): Row | undefined {
  let row = draft.source.rows[at - 1];
  while (row && isComment(row)) row = draft.source.rows[row.index - 1];
  while (row && (row.inside || row.indent > indent)) row = row.parent;
  return row?.indent === indent && !draft.removed.has(row) ? headOf(row) : undefined;
}

export function parentAt(draft: Draft, at: number, depth: number): Row | undefined {
  let row = draft.source.rows[at - 1];
  while (row && (row.inside || isComment(row) || row.depth >= depth)) {
    row = isComment(row) && !row.inside ? draft.source.rows[row.index - 1] : row.parent;
  }
  return row;
}

/** A row up to the end of its parameters, or all of it. */
const signatureOf = (row: Row): string =>
  /^[^(]*\([^()]*\)(?!const)/.exec(looseText(row))?.[0] ?? looseText(row);

function isImported(draft: Draft, name: string): boolean {
  const { source } = draft;
  const binds = new RegExp(`(?<![\\w.</'"-])${RegExp.escape(name)}(?![\\w.:/'">-]| as | import )`);
  return source
    .withWord(name)
    .some((old) => source.subjectOf(old)?.kind === 'import' && binds.test(old.code) && draft.isHidden(old));
}

export function refuseClaimedChange({ snippet }: Draft, row: Row): void {
  const comment = commentTextOf(row.text.slice(row.code.length));
  const continuesComment = isComment(row) && row.index > 0 && isComment(snippet.rows[row.index - 1]!);
  if (comment !== undefined && SAYS_CHANGED.test(comment) && !continuesComment)
    throw new Refused('no-anchor', row.text);
}

/** The hidden code must not already hold what is being added, under this name or a former one. */
function checkDuplicates(draft: Draft, gap: Gap, { rows, at }: Insertion, parent: Row | undefined): void {
  const { snippet, source, novelty } = draft;
  for (const row of statementsIn(snippet.rows, rows[0]!.index, rows.at(-1)!.index + 1)) {
    refuseClaimedChange(draft, row);
    const twin = novelty.twins.get(row);
    if (twin && twin.old.index >= gap.from && twin.old.index < gap.to) {
      const [name = '', oldName = ''] = [row, twin.old].map((each) => source.subjectOf(each)?.name);
      const isNamesake = name !== '' && oldName !== '' && (name.includes(oldName) || oldName.includes(name));
      const isSuccessor = (twin.old.index === at || isNamesake) && twin.share >= 0.75;
      const above = snippet.rows[row.index - 1];
      const isSetApart = above && isAnnotation(above) && source.withText(above.text).length === 0;
      // The same body, right beside the old one, is as likely a renaming.
      const isBeside = twin.old.index === at || twin.old.last + 1 === at;
      if (
        !isSetApart &&
        twin.share === 1 &&
        isBeside &&
        source.subjectOf(row)?.kind === 'function' &&
        !quotesMuch(draft)
      )
        throw new Refused('ambiguous', row.text);
      if (!isSetApart && (twin.share === 1 || isSuccessor)) draft.doubt('twin', row);
    }
    const isEdge =
      snippet.segments[row.index - 1] !== snippet.segments[row.index + 1] || row.text.startsWith('{/*');
    const [quoted, ...copies] = source.withText(row.text);
    const isLostContext =
      isEdge &&
      quoted &&
      copies.length === 0 &&
      quoted.parent === parent &&
      !row.code.startsWith('#if') &&
      (!draft.removed.has(quoted) || gap.from === gap.to || draft.removed.size > LONGEST_MOVE);
    if (isLostContext && wordCount(row) >= 2 && !novelty.fresh.has(row)) draft.doubt('lostContext', row);
    const subject = subjectOf(row, snippet.language);
    const isReassigned =
      subject?.kind === 'assignment' || (subject?.kind === 'variable' && allowsShadowing(source));
    if (
      !subject ||
      subject.kind === 'return' ||
      /^(?:\[\[|@font-face)/.test(row.code) ||
      (isReassigned && parent)
    )
      continue;
    const isMacro = /^[A-Z_]+$/.test(subject.name);
    const mayRepeat =
      subject.kind === 'import' || (subject.kind === 'function' && (isMacro || allowsOverloads(source)));
    const isTaken = source.withSubject(subject).some((old) => {
      const isRival = old.parent === parent || (isDefinition(subject) && !parent && draft.pairs.size === 0);
      const isRegrouped =
        subject.kind === 'import' &&
        (old.last > old.index || row.last > row.index) &&
        old.code.startsWith('import type') === row.code.startsWith('import type');
      const isSame = !mayRepeat || isRegrouped || signatureOf(old) === signatureOf(row);
      return isRival && isSame && draft.isHidden(old) && isSameSubject(subject, source.subjectOf(old));
    });
    if (!parent && subject.kind !== 'import' && isImported(draft, subject.name))
      throw new Refused('ambiguous', row.text);
    const isAccessor = snippet.rows[row.index - 1]?.code.match(/^@(?:\w+\.\w+er|overload)$/);
    if (isTaken && parent && /^(?:const|let|val) /.test(row.code)) throw new Refused('ambiguous', row.text);
    if (isTaken && !isAccessor) draft.doubt('duplicate', row);
  }
}

function refuseDeadCode(draft: Draft, { rows, at, shift }: Insertion, parent: Row | undefined): void {
  const { source } = draft;
  const [first, last] = [mainRowOf(rows), headOf(rows.at(-1)!)];
  if (source.language.content !== 'code' || isComment(first) || holdsMembers(parent, source.language)) return;
  const above = siblingAbove(draft, at, first.indent + shift);
  const below = source.rows[at];
  const isLabel = (row: Row): boolean =>
    isCloser(row) ||
    isClause(row) ||
    /^(?:case|default|#)/.test(row.code) ||
    isDefinition(source.subjectOf(row));
  const isTailValue =
    source.language.name === 'rs' &&
    parent !== undefined &&
    above !== undefined &&
    !first.code.startsWith('.') &&
    !/[;},\]]$/.test(source.rows[above.last]!.code);
  const follows = above && (isTerminal(above) || isTailValue) && above.last < at && !isLabel(first);
  const precedes =
    isTerminal(last) && below?.indent === last.indent + shift && !draft.removed.has(below) && !isLabel(below);
  if (follows || precedes) throw new Refused('ambiguous', first.text);
}

/** Rows cannot carry on an SQL statement past its `;`, take all of a heading's text, or end a program in its middle. */
function refuseMisplacedEnd(draft: Draft, { rows, at }: Insertion): void {
  const { snippet, source, removed } = draft;
  const [main, above] = [mainRowOf(rows), source.rows[at - 1]];
  const continuesStatement = main.parent !== undefined && !/\b(?:begin|then|loop)$/i.test(main.parent.code);
  if (
    source.language.name === 'sql' &&
    continuesStatement &&
    above?.code.endsWith(';') &&
    draft.isHidden(above)
  )
    throw new Refused('ambiguous', main.text);
  const startsStatement = source.language.name === 'sql' && /^create /i.test(main.code);
  if (startsStatement && above && draft.isHidden(above) && /^create .*[^;]$/i.test(above.code))
    throw new Refused('ambiguous', main.text);
  const isHeading = (row: Row): boolean =>
    source.language.content === 'prose' && !row.inside && row.text.startsWith('#');
  if (
    above &&
    draft.isHidden(above) &&
    isHeading(above) &&
    isHeading(main) &&
    main.depth <= above.depth &&
    above.last > above.index
  )
    throw new Refused('ambiguous', main.text);
  const last = headOf(snippet.rows.at(-1)!);
  const end = last.parent && !last.parent.parent ? last.parent : last;
  const endsProgram =
    rows.includes(end) &&
    rows.includes(last) &&
    !snippet.markers[snippet.rows.length] &&
    ENDS_PROGRAM.test(end.code);
  if (endsProgram && source.rows.slice(at).some((old) => !isComment(old) && !removed.has(old)))
    throw new Refused('ambiguous', end.text);
}

/** Markup has no grammar here to catch a tag that lacks its other half. */
function refuseLoneTags({ snippet, pairs }: Draft, rows: Row[]): void {
  for (const row of snippet.language.nesting === 'tags' ? rows : []) {
    const closed = /^<\/([\w:.-]+)/.exec(row.code)?.[1];
    const isOpened = (each: Row): boolean => each.code.includes(`<${closed}`) && !pairs.has(each);
    if (closed && !snippet.rows.slice(0, row.index).some(isOpened)) throw new Refused('no-anchor', row.text);
    const name = opensTag(row) ? CONTAINER_TAG.exec(row.code)?.[1] : undefined;
    if (name && !snippet.rows.slice(row.index).some(({ code }) => code.includes(`</${name}`)))
      throw new Refused('no-anchor', row.text);
  }
}

function mendCommas(
  draft: Draft,
  { rows, at, shift }: Insertion,
  parent: Row | undefined,
  lines: string[],
): void {
  const { source } = draft;
  const last = rows.findLast((row) => !isComment(row));
  if (
    !last ||
    last.indent !== mainRowOf(rows).indent ||
    last.balance > 0 ||
    !isCommaList(parent, last, source)
  )
    return;
  const above = siblingAbove(draft, at, last.indent + shift);
  const end = above && source.rows[above.last]!;
  if (end?.code.endsWith(';') || (end && end.index >= at)) return;
  const isBracedArm = source.language.name === 'rs' && above?.code.endsWith('=> {') && end?.code === '}';
  if (end && !isBracedArm) draft.rewrite(end, withComma(draft.lineOf(end), end, true));
  const line = last.line - rows[0]!.line;
  // SQL's clauses have no closers.
  const isLast = source.language.name === 'sql' && at > parent!.bodyEnd;
  // In Python and C, a string carries on in the next one that the block shows.
  const next = draft.snippet.markers[last.index + 1] ? undefined : draft.snippet.rows[last.index + 1];
  if (
    next &&
    JOINS_STRINGS.test(source.language.grammar ?? '') &&
    /["']\n\w?["']/.test(`${last.code}\n${next.code}`)
  )
    return;
  if (!isLast && entryFollows(source.rows, at)) lines[line] = withComma(lines[line]!, last, true);
  else if (forbidsLastComma(source) || source.language.name === 'sql') {
    lines[line] = withComma(lines[line]!, last, false);
  }
}

export function insert(draft: Draft, gap: Gap, insertion: Insertion): void {
  const { rows, at, shift } = insertion;
  const [first, last, main] = [rows[0]!, rows.at(-1)!, mainRowOf(rows)];
  const parent = parentAt(draft, at, main.depth + shift);
  refuseLoneTags(draft, rows);
  checkDuplicates(draft, gap, insertion, parent);
  doubtRestatement(draft, gap, insertion);
  doubtNamesakes(draft, insertion, parent);
  if (draft.snippet.markers.length === 0) doubtFarVersions(draft, gap, rows);
  refuseDeadCode(draft, insertion, parent);
  refuseMisplacedEnd(draft, insertion);
  const lines = draft.blockLines(first.line, last.line + 1, shift);
  mendCommas(draft, insertion, parent, lines);

  draft.insertions.push({ ...insertion, gap, parent });
  draft.edits.push(spacedEdit(draft, insertion, parent, lines));
}
