// Works out a gap that holds a marker: the file's rows stay, and the block's new rows go beside or among them.
import {
  headOf,
  isAnnotation,
  isCloser,
  isComment,
  mainRowOf,
  preambleOf,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { CATCH_ALL, placeFloating } from './floating.ts';
import { insert, refuseClaimedChange, type Insertion } from './insert.ts';
import { doubtNamesakes } from './namesakes.ts';
import { applyRemovalNote } from './notes.ts';
import { Refused } from '../result.ts';
import { doubtAbsorbed } from './seams.ts';
import { similarity } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import { removeUnshownTail } from './tails.ts';
import { wrapHidden } from './wrap.ts';

const SHORT_SECTION = 4;

const isDocComment = (row: Row): boolean => /^(?:\/\*\*(?! @typedef)|\/\/\/)/.test(row.text);
const tagOf = ({ text }: Row): string | undefined => /^\/{3} *<(\w+)/.exec(text)?.[1];
/** A comment in XML that starts with another tag, such as `<returns>`, only adds to the old one. */
const isNewVersionOfDoc = (row: Row, old: Row): boolean =>
  isDocComment(row) && isDocComment(old) && (tagOf(old) === undefined || tagOf(row) === tagOf(old));
const isDocstring = (row: Row | undefined): row is Row =>
  row !== undefined && !row.inside && /^r?(?:"""|''')/.test(row.text);

function splitBefore(rows: Row[], startsPart: (row: Row, part: Row[]) => boolean): Row[][] {
  const parts: Row[][] = [];
  for (const row of rows) {
    const part = parts.at(-1);
    if (part && !startsPart(row, part)) part.push(row);
    else parts.push([row]);
  }
  return parts;
}

/** Cuts a run where it leaves the block that it began in, and where its imports end. */
function partsOf(draft: Draft, run: Row[]): Row[][] {
  const isImport = (row: Row): boolean => draft.source.subjectOf(row)?.kind === 'import';
  return splitBefore(run, (row, [first]) => {
    if (row.inside || row.opener || isCloser(row) || isCloser(first!)) return false;
    return row.depth < first!.depth || (row.depth === first!.depth && isImport(first!) && !isImport(row));
  });
}

function placeAfter(draft: Draft, gap: Gap, above: Pair, run: Row[]): void {
  const { rows, language } = draft.source;
  const { shift } = above;
  const main = mainRowOf(run);
  let at = gap.from;
  const next = rows[at];
  const isPreamble = next && !isComment(next) && preambleOf(rows, next).index <= above.old.index;
  // A new declaration does not take the comment or annotation of a hidden one.
  const top = above.old.inside ? above.old.parent! : above.old;
  const isDeclaration = (row: Row): boolean =>
    isDocComment(top) && top.index > 0 && !isComment(run[0]!) && !isComment(run.at(-1)!)
      ? !!draft.source.subjectOf(row)
      : isDefinition(draft.source.subjectOf(row));
  if (isPreamble && isDeclaration(main) && isDeclaration(next)) throw new Refused('ambiguous', main.text);
  if (
    next &&
    isDefinition(draft.source.subjectOf(main)) &&
    /^(?:import|from|use) /.test(next.code) &&
    main.indent === 0
  )
    throw new Refused('ambiguous', main.text);
  // A new paragraph right under a heading may add to the section or be its new text.
  const isParagraph = (row: Row | undefined): boolean => /^[\p{L}`]/u.test(row?.text ?? '');
  if (
    language.content === 'prose' &&
    next?.parent === above.old &&
    above.old.text.startsWith('#') &&
    isParagraph(next) &&
    isParagraph(main) &&
    (above.old.bodyEnd - next.index < SHORT_SECTION || similarity(main, next) >= 0.25)
  ) {
    throw new Refused('ambiguous', main.text);
  }
  const lastStatement = run.findLast((row) => !row.inside);
  if (next && lastStatement && isDocComment(next) && isDocComment(lastStatement))
    throw new Refused('ambiguous', lastStatement.text);
  if (isDocstring(next) && next.parent === above.old && next.last < gap.to && !draft.removed.has(next)) {
    if (isDocstring(run[0])) draft.remove(at, next.last + 1);
    else at = next.last + 1;
  }
  const isInExample =
    above.old.inside !== undefined && (!above.row.inside || !!next?.inside) && language.content === 'prose';
  const isInString = above.old.inside === 'string' && next?.inside === 'string';
  if (language.nesting === 'brackets' || language.nesting === 'tags' || isInExample || isInString) {
    return insert(draft, gap, { rows: run, at, shift, side: 'above' });
  }
  for (const part of partsOf(draft, run)) at = placeAfterBlock(draft, gap, part, at, shift);
}

/** Inserts at `from`, or below the deeper rows that stand there, and returns the place. */
function placeAfterBlock(draft: Draft, gap: Gap, part: Row[], from: number, shift: number): number {
  const { rows } = draft.source;
  const main = mainRowOf(part);
  const isDeeper = (row: Row): boolean => row.inside !== undefined || row.depth > main.depth + shift;
  let at = from;
  while (at < rows.length && !isComment(main) && isDeeper(rows[at]!)) at++;
  if (at > gap.to) throw new Refused('ambiguous', part[0]!.text);
  insert(draft, gap, { rows: part, at, shift, side: 'above' });
  return at;
}

/** Without closers, a marker inside a body hides only that body, so rows that dedent from it come right after. */
function followsBody({ snippet, source }: Draft, above: Pair, run: Row[]): boolean {
  const marker = snippet.markers[run[0]!.index]!;
  // A heading with only a marker under it is shown to say which section comes before the new one.
  if (source.language.nesting === 'headings')
    return (
      above.row.depth === run[0]!.depth &&
      above.old.last > above.old.index &&
      snippet.rows[above.row.index - 1]?.parent === above.row.parent &&
      source.subjectOf(run[0]!)?.kind === 'section'
    );
  if (source.language.nesting !== 'indentation' || source.language.content !== 'code') return false;
  const isInBody =
    above.row.indent > run[0]!.indent ||
    (above.row.indent === run[0]!.indent && above.old.last > above.old.index);
  return (
    isInBody &&
    marker.indent > run[0]!.indent &&
    marker.line === marker.lastLine &&
    isDefinition(source.subjectOf(mainRowOf(run)))
  );
}

/** A class that ends the block with nothing but new methods was shown to name it, not to put them first. */
function isOnlyNewMember({ snippet, source }: Draft, above: Pair, run: Row[]): boolean {
  const main = mainRowOf(run);
  return (
    main.parent === above.row &&
    source.subjectOf(above.old)?.kind === 'type' &&
    source.subjectOf(main)?.kind === 'function' &&
    run.at(-1) === snippet.rows.at(-1) &&
    !snippet.markers[snippet.rows.length]
  );
}

/** Without closers, a new `else:` or `except:` goes after the last clause of the statement that it continues. */
function placeOfClause({ source, pairs }: Draft, gap: Gap, row: Row): number | undefined {
  const old =
    row.opener && source.language.nesting === 'indentation' ? pairs.get(row.opener)?.old : undefined;
  if (!old || isCloser(row) || old.closer || old.last < gap.from - 1 || old.last >= gap.to) return undefined;
  return old.last + 1;
}

function placeBetweenMarkers(draft: Draft, gap: Gap, run: Row[]): void {
  let previous: Insertion | undefined;
  for (const rows of partsOf(draft, run)) {
    const leavesBlock =
      previous && rows[0]!.depth < previous.rows[0]!.depth && !previous.rows[0]!.parent?.closer;
    previous = leavesBlock
      ? { ...previous!, rows, at: placeAfterBlock(draft, gap, rows, previous!.at, previous!.shift) }
      : placeFloating(draft, gap, rows);
  }
}

function placeBefore(draft: Draft, gap: Gap, below: Pair, run: Row[]): void {
  const { source, snippet } = draft;
  const { shift } = below;
  const preamble = preambleOf(snippet.rows, below.row).index;
  const own = run.filter((row) => row.index >= preamble);
  const start = isCloser(below.old) ? gap.to : Math.max(gap.from, preambleOf(source.rows, below.old).index);

  for (const part of partsOf(draft, run.slice(0, run.length - own.length))) {
    const main = mainRowOf(part);
    const isImport = (row: Row): boolean => source.subjectOf(row)?.kind === 'import';
    const isDeeper = main.depth > below.row.depth;
    const endsOwnBlock =
      isDeeper &&
      main.parent !== undefined &&
      main.parent !== below.row.opener &&
      draft.pairs.has(main.parent);
    if ((isImport(main) && !isImport(below.row) && !isDeeper && !main.parent) || endsOwnBlock) {
      placeFloating(draft, gap, part);
      continue;
    }
    const siblings = below.old.opener ? statementsIn(source.rows, below.old.opener.index + 1, gap.to) : [];
    const catchAll = siblings.findLast((row) => row.index >= gap.from && CATCH_ALL.test(row.code));
    const at = catchAll && source.subjectOf(main)?.kind === 'section' ? catchAll.index : start;
    const previous = source.rows[at - 1];
    const isHomeless = isDeeper && !below.old.opener && (!previous || previous.depth < main.depth + shift);
    // Text may stand above a document's first heading.
    const startsDocument = !previous && source.language.content === 'prose' && !snippet.markers[0];
    if (isHomeless && !startsDocument) throw new Refused('no-anchor', main.text);
    insert(draft, gap, { rows: part, at, shift, side: isDeeper ? 'above' : 'below' });
  }

  if (own.length === 0) return;
  for (const row of own.filter(isAnnotation)) refuseClaimedChange(draft, row);
  const oldPreamble = source.rows.slice(start, gap.to);
  const oldComments = oldPreamble.filter(isComment);
  if (own.some(isAnnotation) && own.some(isComment) && oldPreamble.some(isAnnotation))
    throw new Refused('ambiguous', own[0]!.text);
  if (oldComments[0] && isNewVersionOfDoc(own[0]!, oldComments[0])) {
    if (oldComments.at(-1)!.index !== start + oldComments.length - 1)
      throw new Refused('ambiguous', own[0]!.text);
    const lines = draft.blockLines(own[0]!.line, own.at(-1)!.line + 1, shift);
    draft.edits.push({ from: oldComments[0].line, to: oldComments.at(-1)!.line + 1, lines });
  } else {
    const firstAnnotation = isComment(own[0]!) ? oldPreamble.find(isAnnotation) : undefined;
    const { line, index } = firstAnnotation ?? below.old;
    const insertion = { rows: own, at: index, shift, side: 'below', gap, parent: below.old.parent } as const;
    doubtNamesakes(draft, insertion, insertion.parent);
    draft.insertions.push(insertion);
    draft.edits.push({ from: line, to: line, lines: draft.blockLines(own[0]!.line, below.row.line, shift) });
  }
}

export function fillHiddenGap(draft: Draft, gap: Gap): void {
  const { markers, rows } = draft.snippet;
  const { above, below } = gap;
  const [first, end] = [(above?.row.index ?? -1) + 1, below?.row.index ?? rows.length];
  const runs: Row[][] = [[]];
  for (let at = first; at <= end; at++) {
    for (const note of markers[at]?.removalNotes ?? []) applyRemovalNote(draft, gap, note);
    if (markers[at]) runs.push([]);
    if (at < end) runs.at(-1)!.push(rows[at]!);
  }
  const closesTwice = (row: Row): boolean => {
    const closer = row.opener && (draft.pairs.get(row.opener) ?? draft.pairs.get(headOf(row)))?.old.closer;
    return (
      isCloser(row) &&
      row.last === row.index &&
      closer !== undefined &&
      closer.code[0] === row.code[0] &&
      isCloser(closer) &&
      !draft.removed.has(closer)
    );
  };
  const surplus = gap.added.find(closesTwice);
  if (surplus) throw new Refused('syntax', surplus.text);
  if (wrapHidden(draft, gap, runs)) return;
  if (above) removeUnshownTail(draft, gap, above);
  doubtAbsorbed(draft, gap);

  runs.forEach((run, number) => {
    if (run.length === 0) return;
    const cut = run.find(
      (row) =>
        isDefinition(draft.source.subjectOf(row)) &&
        row.last > row.index &&
        row.last < end &&
        !isComplete(row, draft.snippet),
    );
    if (cut && draft.source.language.nesting !== 'headings') throw new Refused('no-anchor', cut.text);
    const clauseAt = number > 0 ? placeOfClause(draft, gap, run[0]!) : undefined;
    if (clauseAt !== undefined)
      insert(draft, gap, { rows: run, at: clauseAt, shift: above!.shift, side: 'above' });
    else if (above && number === 0 && !isOnlyNewMember(draft, above, run)) placeAfter(draft, gap, above, run);
    else if (below && number === runs.length - 1) placeBefore(draft, gap, below, run);
    else if (above && number === 1 && followsBody(draft, above, run)) placeAfter(draft, gap, above, run);
    else placeBetweenMarkers(draft, gap, run);
  });
}
