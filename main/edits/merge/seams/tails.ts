// Without closing brackets, nothing in a block pairs with the end of a body. This decides what becomes of that end.
import { headOf, isClause, isCloser, isComment, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isSameSubject, isTerminal } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, Gap } from '../planning/draft.ts';

import { collapses, endOfHeader } from '../search/likeness.ts';
import { Refused } from '../result.ts';
import { similarity } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';

const SHORT_END = 4;

/** The outermost body around `above` that the block shows to its end, while the file's goes on. */
function shortenedBody(draft: Draft, gap: Gap, above: Pair): Pair | undefined {
  const { snippet, source } = draft;
  let found: Pair | undefined;
  for (let up: Row | undefined = above.row; up; up = up.parent) {
    // The body of a signature that is now spread over several rows hangs from its last.
    const head = draft.pairs.get(headOf(up));
    const end =
      head && !head.old.closer && head.row.closer?.code.startsWith(')') ? head.row.closer : undefined;
    const row = end ?? up;
    const pair = end ? { ...head!, row } : draft.pairs.get(row);
    if (!pair || row.bodyEnd === row.index || pair.old.bodyEnd < gap.from || pair.old.bodyEnd >= gap.to)
      continue;
    const isList = snippet.rows[row.index + 1]!.code.startsWith('- ') || /[|>]-?$/.test(row.code);
    if (isComplete(row, snippet) && (isList || !holdsMembers(pair.old, source.language))) found = pair;
  }
  return found;
}

/** A block that runs to the end of a file, and says again all that is left of it, replaces that end. */
function removeRewordedEnd(draft: Draft, { added, below, from, to }: Gap): boolean {
  const { snippet, source } = draft;
  const isProse = source.language.content === 'prose';
  if (
    below ||
    to - from < (isProse ? 2 : 1) ||
    to - from > added.length ||
    snippet.markers.length > added[0]!.index
  )
    return false;
  if (
    !isProse &&
    (snippet.markers.length === 0 ||
      to - from > SHORT_END ||
      source.rows[from]!.parent ||
      source.rows[from]!.opener)
  )
    return false;
  const isReworded = (old: Row): boolean =>
    added.some(
      (row) =>
        similarity(row, old) >= 0.7 ||
        (old.last === old.index && isSameSubject(source.subjectOf(row), source.subjectOf(old))),
    );
  const isReplaced = source.rows.slice(from, to).every(isReworded);
  if (isReplaced) draft.remove(from, to);
  return isReplaced;
}

/** A block that marks its other omissions, and stops just short of the file's end, may mean that end to go. */
function leavesOutEnd({ snippet, source }: Draft, { above, from, to }: Gap): boolean {
  return (
    above?.row === snippet.rows.at(-1) &&
    to - from <= SHORT_END / 2 &&
    source.language.content === 'code' &&
    snippet.markers.length > 0 &&
    !snippet.markers[snippet.rows.length]
  );
}

/** The file's statement that goes on below a pair, though the block has plainly finished its new version. */
function finishedEarly({ snippet, source, pairs }: Draft, { row, old, kind }: Pair): Row | undefined {
  if (collapses(row, old, snippet, source)) return old;
  if (kind !== 'changed' || isComment(row) || row.inside) return undefined;
  // What is indented below a finished statement, as after `#if`, is no part of it.
  if (old.balance === 0 && old.code.endsWith(';')) return undefined;
  const closesAll = row.balance === 0 && old.balance > 0 && row.last === row.index && !isCloser(row);
  if (old.last > old.index && row.last === row.index && (closesAll || row.code.endsWith(';')))
    return isComplete(row, snippet) && !old.opener && !(old.closer && isClause(old.closer)) ? old : undefined;
  // A statement that is carried on by operators ends with its `;`.
  const head = row.parent && row.code.endsWith(';') && !old.code.endsWith(';') && pairs.get(row.parent);
  const isCarriedOn = head && head.row.balance === 0 && !/[{:]$/.test(head.row.code) && !head.old.closer;
  return isCarriedOn && head.row.last === row.index && head.old.last > old.index ? head.old : undefined;
}

export function removeUnshownTail(draft: Draft, gap: Gap, above: Pair): void {
  const { snippet, source } = draft;
  const headerEnd = above.kind === 'changed' ? endOfHeader(above.row, above.old) : undefined;
  if (headerEnd && headerEnd.index < gap.to) return draft.remove(gap.from, headerEnd.index + 1);
  const finished = finishedEarly(draft, above);
  if (finished) {
    if (finished.last >= gap.to) throw new Refused('ambiguous', above.row.text);
    return draft.remove(gap.from, finished.last + 1);
  }
  if (removeRewordedEnd(draft, gap) || source.language.nesting !== 'indentation') return;
  const [stub, filling] = [source.rows[gap.from], gap.added[0]];
  const isFilled =
    filling?.parent &&
    !snippet.markers[filling.index] &&
    draft.pairs.get(filling.parent)?.old === stub?.parent;
  if (isFilled && gap.from < gap.to && stub!.code === 'pass' && stub!.parent?.bodyEnd === gap.from)
    return draft.remove(gap.from, gap.from + 1);
  const body = shortenedBody(draft, gap, above);
  if (!body) return;
  const tail = source.rows.slice(gap.from, body.old.bodyEnd + 1);
  if (tail.every(isComment)) return;
  const added = gap.added.filter((row) => row.index <= body.row.bodyEnd);
  let last = snippet.rows[body.row.bodyEnd]!;
  // A `with` always runs its body, so a `return` there ends the function.
  while (
    last.parent !== body.row &&
    !(last.parent!.parent === body.row && last.parent!.code.startsWith('with '))
  )
    last = last.parent!;

  const isClosed =
    body.row.bodyEnd < snippet.rows.length - 1 || snippet.markers[snippet.rows.length] !== undefined;
  const isWholeDefinition = source.subjectOf(headOf(body.row))?.kind === 'function';
  const endsBody = isTerminal(last) && draft.pairs.get(last)?.kind !== 'exact';
  if (!endsBody && added.length === 0 && !isClosed) {
    if (isWholeDefinition && leavesOutEnd(draft, gap)) throw new Refused('ambiguous', last.text);
    return;
  }

  const shown = snippet.rows.slice(body.row.index, body.row.bodyEnd + 1);
  const onlyDeletes = shown.every((row) => draft.pairs.get(row)?.kind === 'exact');
  const rewritesTail = tail.every(
    (old) => isComment(old) || added.some((row) => similarity(row, old) >= 0.4),
  );
  const returns = (rows: Row[]): boolean => rows.some((row) => /^(?:return|yield)\b/.test(row.code));
  const replacesBody = isWholeDefinition && returns(added) && returns(tail) && added.length > tail.length + 1;
  const coveredRows = gap.from - body.old.index - 1;
  const rewritesHead =
    coveredRows > shown.filter((row) => row !== body.row && draft.pairs.get(row)?.kind === 'exact').length;
  const marker = snippet.markers[body.row.bodyEnd + 1];
  const isSetOff =
    isClosed &&
    snippet.lines[snippet.rows[body.row.bodyEnd]!.line + 1] === '' &&
    marker?.line !== snippet.rows[body.row.bodyEnd]!.line + 1;
  const endsEarly =
    isWholeDefinition &&
    isSetOff &&
    rewritesHead &&
    coveredRows >= 2 * tail.length &&
    !returns(tail) &&
    !/rest of (?:the )?(?:function|method)/.test(marker?.text ?? '');
  const isGuard = /^(?:if|assert)\b/.test(headOf(last).code);
  const isAllNew = isWholeDefinition && coveredRows === 0 && (isSetOff || snippet.markers.length === 0);
  const replacesProcedure = isAllNew && !isGuard && !returns(tail) && tail.length <= added.length + 1;
  const isAccounted =
    endsBody ||
    endsEarly ||
    replacesProcedure ||
    replacesBody ||
    (source.language.content === 'code' &&
      (rewritesTail ||
        (onlyDeletes && isWholeDefinition && shown.length > tail.length + 1 && !returns(tail))));
  // Lines that are quoted below a change, right down to a marker, are its context, at whatever indent the marker stands.
  const end = snippet.rows[body.row.bodyEnd]!;
  const mayBeWhole = isWholeDefinition && isSetOff;
  const endsInContext = above.row === end && above.kind === 'exact' && marker !== undefined && !mayBeWhole;
  if ((onlyDeletes || endsInContext) && !isAccounted) return;
  if (tail.length > added.length + 20) throw new Refused('unaccounted-removal', last.text);
  if (!isAccounted && draft.manner === 'keepsTails') return;
  if (!isAccounted) draft.doubt('lostTail', last);
  draft.remove(gap.from, body.old.bodyEnd + 1);
}
