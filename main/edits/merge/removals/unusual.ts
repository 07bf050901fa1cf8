// Removals that a model seldom means. The referee weighs these.
import { headOf, isCloser, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isSameSubject, isTerminal } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import type { Gap } from '../planning/draft.ts';
import { wordsIn } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import type { Losses } from './losses.ts';

/**
 * A model that forgets markers shows only what it changes. One that marks its omissions, and in this segment
 * quotes unchanged statements beside the lost ones or further out, is copying the file line by line.
 */
function quotesSiblings(losses: Losses, { row, shift }: Pair, lost: Row[]): boolean {
  const { snippet, source, pairs } = losses.draft;
  if (!losses.hasMarkers) return false;
  const { rows, segments } = snippet;
  const [from, to] = [segments.indexOf(segments[row.index]!), segments.lastIndexOf(segments[row.index]!) + 1];
  const indent = Math.min(...lost.map((old) => old.indent)) - shift;
  const isQuoted = (each: Row): boolean => pairs.get(each)?.kind === 'exact';
  const outer = rows.slice(from, to).filter((each) => each.indent <= indent && isQuoted(each));
  return outer.some((each) => {
    const head = headOf(each);
    const isTorn = isCloser(head) || head.index < from;
    const shown = rows.slice(isTorn ? from : head.index, each.last + 1);
    const holdsGap = head.index < row.index && row.index <= each.last && !isTorn;
    return (
      (!isComment(each) || (each.last === to - 1 && snippet.markers[to] !== undefined)) &&
      !holdsGap &&
      source.subjectOf(head)?.kind !== 'import' &&
      shown.every(isQuoted) &&
      (isTorn
        ? each.index < row.index
        : each.last < to || pairs.get(each)!.old.last > pairs.get(each)!.old.index)
    );
  });
}

/** The end of one definition and the start of another, with neither on show, are lost by pairing with a twin. */
function joinsDefinitions(losses: Losses, { from, to }: Gap): boolean {
  const { source } = losses.draft;
  const lost = source.rows.slice(from, to);
  const isUnseen = (row: Row | undefined): boolean => row !== undefined && losses.draft.isHidden(row);
  return lost.some(
    (row) =>
      isDefinition(source.subjectOf(row)) &&
      isUnseen(row.closer) &&
      lost.some((each) => each.index < row.index && each.indent === row.indent && isUnseen(each.opener)),
  );
}

/** A changed row at the edge of a segment says where it belongs, not that the rows up to it should go. */
function lacksBounds(losses: Losses, gap: Gap, above: Pair, below: Pair, lost: Row[]): boolean {
  const { snippet, source, pairs } = losses.draft;
  const isEdge = ({ row, old, kind }: Pair, step: number): boolean =>
    kind === 'changed' &&
    !row.opener &&
    row.last === row.index &&
    !(step < 0 && row.index === 0 && old.index === 0 && !snippet.markers[0] && losses.hasMarkers) &&
    !snippet.rows.some(
      (each) =>
        (each.index - row.index) * step > 0 &&
        snippet.segments[each.index] === snippet.segments[row.index] &&
        pairs.has(each),
    );
  const endsFunction = source.subjectOf(below.row)?.kind === 'return';
  return lost.length > gap.added.length && (isEdge(above, -1) || (isEdge(below, 1) && !endsFunction));
}

/** A body that only calls another overload is short on purpose. */
function delegates(losses: Losses, row: Row, header: Row): boolean {
  return (
    row.code.startsWith('this(') ||
    row.code.startsWith(`${losses.draft.source.subjectOf(headOf(header))?.name}(`)
  );
}

/** A class, object or function that is shown with little but its change was not meant to lose the rest. */
function emptiesBlock(losses: Losses, gap: Gap, above: Pair, below: Pair, lost: Row[]): boolean {
  const { snippet, source, pairs } = losses.draft;
  const header = below.row.opener ?? below.row.parent;
  const old = header && pairs.get(header)?.old;
  if (!header || !old || snippet.segments[header.index] !== snippet.segments[below.row.index]) return false;
  const touchesEdge = above.row === header || below.row.opener === header;
  if (!touchesEdge || lost[0]!.parent !== old) return false;
  const shown = snippet.rows.slice(header.index + 1, header.bodyEnd + 1);
  const kept = shown.filter((row) => pairs.get(row)?.kind === 'exact' && !isCloser(row));
  const isChanged = shown.some((row) => pairs.get(row)?.kind !== 'exact');
  if (!holdsMembers(old, source.language)) {
    const isBare =
      kept.length === 0 &&
      /[{:]$|^def /.test(header.code) &&
      source.subjectOf(headOf(old))?.kind === 'function' &&
      !shown.some((row) => row.parent === header && (isTerminal(row) || delegates(losses, row, old)));
    return (
      isBare &&
      isComplete(headOf(header), snippet) &&
      (lost.length > 2 * shown.length + 2 ||
        lost.some((row) => row.parent === old && /^return \S/.test(row.code)))
    );
  }
  const isUnchanged = (row: Row): boolean =>
    snippet.rows
      .slice(row.index, row.last + 1)
      .every((each) => (pairs.get(each)?.kind ?? 'changed') !== 'changed');
  const quotesComment = isComment(below.row) && below.kind === 'exact' && lost.length <= 2;
  const members = statementsIn(snippet.rows, header.index + 1, header.bodyEnd + 1).filter(
    (row) => !isComment(row),
  );
  const dropped = losses.droppedIn(gap).length;
  if (
    !isChanged ||
    dropped === 0 ||
    quotesComment ||
    members.some(isUnchanged) ||
    (members.length > dropped + 1 && (losses.hasMarkers || gap.added.length >= lost.length))
  )
    return false;
  return (
    !losses.hasMarkers ||
    dropped > gap.added.filter((row) => row.parent === header).length ||
    (dropped > 1 &&
      source.language.content === 'data' &&
      gap.added.every((row) => !lost.some((each) => wordsIn(row).intersection(wordsIn(each)).size > 1)))
  );
}

/** How many neighbours of the gap are shown for a change of their own, rather than as context for a deletion. */
function changedSides(losses: Losses, { above, below, added }: Gap): number {
  const { snippet, pairs } = losses.draft;
  const isChanged = (row: Row): boolean =>
    snippet.rows.slice(row.index, row.last + 1).some((each) => pairs.get(each)?.kind !== 'exact');
  let upper = above!.row;
  while (upper.parent && upper.indent > below!.row.indent) upper = upper.parent;
  const lower =
    snippet.rows.slice(below!.row.index).find((row) => !isComment(row) && !row.code.startsWith('@')) ??
    below!.row;
  const isHeader = upper === lower.parent;
  const isEnd = lower.opener !== undefined;
  const isWhole = (row: Row): boolean =>
    snippet.segments[row.index] === snippet.segments[row.last] && !isCloser(row);
  const upperChanged = added.length > 0 || (!isHeader && isWhole(headOf(upper)) && isChanged(headOf(upper)));
  const lowerChanged = !isEnd && isChanged(lower);
  const followsImports = losses.draft.source.subjectOf(headOf(upper))?.kind === 'import';
  return (
    Number(upperChanged || (lowerChanged && (isHeader || followsImports))) +
    Number(lowerChanged || (upperChanged && isEnd && added.length === 0))
  );
}

function dropsDeclarations(losses: Losses, gap: Gap, below: Pair, lost: Row[]): boolean {
  const { snippet, source, removed } = losses.draft;
  const otherChanges =
    (losses.changesBySegment.get(snippet.segments[below.row.index]!) ?? 0) - gap.added.length;
  const dropped = losses.droppedIn(gap);
  const kindOf = (row: Row): string | undefined => source.subjectOf(row)?.kind;
  const isUnit = (row: Row): boolean =>
    row.last > row.index &&
    !row.parent?.code.endsWith('(') &&
    ['function', 'type', 'section'].includes(kindOf(row) ?? '');
  const isOverload = (row: Row): boolean =>
    source.withSubject(source.subjectOf(row)!).some((old) => old.parent === row.parent && !removed.has(old));
  const losesItsUses = (row: Row): boolean => {
    const uses = source
      .withWord(source.subjectOf(row)!.name)
      .filter((use) => use.index < row.index || use.index > row.last);
    return uses.length > 0 && uses.every((use) => removed.has(use) || losses.rewritten.has(use));
  };
  const units = dropped.filter((row) => isUnit(row) && !losesItsUses(row) && !isOverload(row));
  const newUnits = gap.added.filter(
    (row) =>
      isDefinition(source.subjectOf(row)) ||
      (row.last > row.index && row.indent === below.row.indent && kindOf(row) === 'variable'),
  );
  if (units.length > newUnits.length && lost.length > gap.added.length * 1.2) {
    const isStillUsed = (row: Row): boolean =>
      source
        .withWord(source.subjectOf(row)!.name)
        .some(
          (use) =>
            !removed.has(use) &&
            !losses.rewritten.has(use) &&
            !isComment(use) &&
            !isSameSubject(source.subjectOf(use), source.subjectOf(row)),
        );
    const isEvident = !losses.hasMarkers || units.length > 2 || units.some(isStillUsed);
    if (changedSides(losses, gap) >= (isEvident ? 1 : 2)) return true;
  }
  if (
    !losses.hasMarkers &&
    lost[0]!.parent === undefined &&
    lost.length > gap.added.length &&
    otherChanges + gap.added.length > 0
  ) {
    if (
      dropped.some((row) => !losesItsUses(row) && !losses.isUnusedImport(row, gap)) ||
      (dropped.length === 0 && lost.some((row) => !isComment(row) && !isCloser(row) && !kindOf(row)))
    )
      return true;
  }
  return false;
}

/** A local variable that the block goes on to use cannot have been meant to go. */
function dropsUsedLocal(losses: Losses, gap: Gap, below: Pair): boolean {
  const { snippet, source } = losses.draft;
  const scopeStart = (row: Row): number => {
    let up = row.parent;
    while (up && source.subjectOf(headOf(up))?.kind !== 'function') up = up.parent;
    return up ? headOf(up).index : 0;
  };
  return losses.droppedIn(gap).some((row) => {
    const { kind, name } = source.subjectOf(row)!;
    const isLocal =
      (kind === 'variable' || kind === 'assignment') &&
      row.parent &&
      !row.parent.code.endsWith('(') &&
      !below.row.opener &&
      !holdsMembers(row.parent, source.language);
    if (
      !isLocal ||
      /^(?:const|let|var) [[{]/.test(row.code) ||
      source.withWord(name).find((use) => use.index >= scopeStart(row)) !== row ||
      snippet.rows
        .slice(0, below.row.index + 1)
        .some((each) => losses.draft.pairs.get(each)?.kind !== 'exact' && wordsIn(each).has(name))
    )
      return false;
    const declaration = new RegExp(`\\b(?:let|const|var|val|int|auto) ${RegExp.escape(name)}\\b`);
    const use = new RegExp(`(?<![.\\w])${RegExp.escape(name)}\\b`);
    return (
      snippet.rows
        .slice(below.row.index, (below.row.parent?.bodyEnd ?? below.row.index) + 1)
        .some((each) => use.test(each.code)) &&
      !snippet.rows.some(({ code }) => declaration.test(code) && source.withText(code).length === 0)
    );
  });
}

/** `isSuspect` adds the weaker rules. */
export function isUnusual(losses: Losses, gap: Gap, isSuspect: boolean): boolean {
  const [above, below, lost] = [gap.above!, gap.below!, losses.lostIn(gap)];
  if (lost.length === 0) return false;
  return (
    joinsDefinitions(losses, gap) ||
    lacksBounds(losses, gap, above, below, lost) ||
    (isSuspect &&
      !quotesSiblings(losses, below, lost) &&
      (emptiesBlock(losses, gap, above, below, lost) ||
        dropsUsedLocal(losses, gap, below) ||
        dropsDeclarations(losses, gap, below, lost)))
  );
}
