// The best reading is only the best guess. These checks refuse or doubt one that would lose lines on weak evidence.
import { isAnnotation, isCloser, isComment, type Row } from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import { bySegment, isIdle, type Draft } from '../planning/draft.ts';
import { Refused } from '../result.ts';
import { similarity, wordCount, wordsIn } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import { recursNearby } from './context.ts';
import { doubtOverload } from '../search/successors.ts';

const SHORT_END = 2;
const CLAUSE = /^(?:\} )?(?:rescue|ensure|catch|except|finally|else|elif|elsif)\b/;

/** A line that merely resembles one of the file may overwrite it only between two lines that are certain. */
function doubtUnbracketed({ snippet, source, doubt }: Draft, own: Pair[]): void {
  const [first, last] = [
    own.findIndex((pair) => !pair.isDoubtful),
    own.findLastIndex((pair) => !pair.isDoubtful),
  ];
  own.forEach(({ row, old, isDoubtful }, at) => {
    if (!isDoubtful || row.last > row.index || row.opener || old.last > old.index) return;
    const startsFile = row.index === 0 && old.index === 0 && !snippet.markers[0];
    const endsFile =
      row === snippet.rows.at(-1) && old === source.rows.at(-1) && !snippet.markers[row.index + 1];
    const isHeldAbove = startsFile || (first !== -1 && first < at);
    if (!isHeldAbove || !(endsFile || last > at)) doubt('unbracketed', row);
  });
}

/** A block under an unknown name, shown in part, may be meant for another file. A rename must show that it is one. */
function refuseStranger({ snippet, source, pairs }: Draft, { row, old, kind }: Pair): void {
  if (kind !== 'changed' || isComplete(row, snippet)) return;
  const [own, other] = [source.subjectOf(row), source.subjectOf(old)];
  const hidesBody = (snippet.markers[row.index + 1]?.indent ?? 0) > row.indent;
  if (!own || !(hidesBody || isDefinition(source.subjectOf(row))) || !other || own.name === other.name)
    return;
  const body = snippet.rows.slice(row.index + 1, row.last + 1).filter((each) => !each.opener);
  const quotesBody = body.some((each) => pairs.get(each)?.kind === 'exact');
  const isOnlyRenamed = body.length === 0 && row.code.replace(own.name, other.name) === old.code;
  const hasContext =
    pairs.has(snippet.rows[row.index - 1]!) &&
    snippet.segments[row.index - 1] === snippet.segments[row.index];
  if (!quotesBody && !isOnlyRenamed && !hasContext) throw new Refused('no-anchor', row.text);
}

/**
 * A segment that changes nothing was probably shown for a deletion, if its outer line occurs again just beyond
 * it. `// layout`, `@Override` and `#endif` are such lines.
 */
function doubtMissedDeletion({ snippet, source, doubt }: Draft, own: Pair[]): void {
  const [first, last] = [own[0]!, own.at(-1)!];
  if (own.length < 2 || !isIdle(own, snippet) || source.language.content === 'prose') return;
  const recurs = (old: Row, step: 1 | -1): boolean =>
    wordCount(old) > 0 && !isCloser(old) && recursNearby(old, step, source);
  const isDangling = isAnnotation(last.old) || isComment(last.old);
  if (isDangling && recurs(last.old, 1)) doubt('missedDeletion', last.row);
  if (/^(?:\/\/|#)(?!\[)/.test(first.old.text) && recurs(first.old, -1)) doubt('missedDeletion', first.row);
}

/** A lone `}` after a marker may close the last of the blocks that follow as well as the first. */
function doubtLooseCloser({ snippet, source, doubt }: Draft, [first, second, ...rest]: Pair[]): void {
  if (!first || !second || !isCloser(first.row) || !snippet.markers[first.row.index]) return;
  const isDeletion = second.row.index === first.row.index + 1 && second.old.index > first.old.index + 1;
  const lastRemoved = source.rows[second.old.index - 1]!;
  if (!isDeletion || lastRemoved.text !== first.old.text || lastRemoved.indent !== first.old.indent) return;
  const end = rest.at(-1) ?? second;
  const hasOtherChange =
    end.row.index - second.row.index > rest.length || rest.some(({ kind }) => kind !== 'exact');
  if (hasOtherChange) doubt('looseCloser', second.row);
}

/** New lines that end a segment, and a hidden statement right below them that is nearly the same. */
function doubtNearCopy({ snippet, source, removed, doubt }: Draft, last: Pair): void {
  const added: Row[] = [];
  for (let at = last.row.index + 1; snippet.segments[at] === snippet.segments[last.row.index]; at++)
    added.push(snippet.rows[at]!);
  const hidden = source.rows.slice(last.old.index + 1, last.old.index + 1 + added.length);
  const [head, oldHead] = [added[0], hidden[0]];
  if (!head || !oldHead || added.length < 2 || hidden.length < added.length || removed.has(oldHead)) return;
  const isRetitled =
    source.language.content === 'prose' && head.text.toLowerCase() === oldHead.text.toLowerCase();
  const endsAlike = added.at(-1)!.text === hidden.at(-1)!.text && wordsIn(hidden.at(-1)!).size > 2;
  if (isRetitled || (endsAlike && added.every((row, at) => similarity(row, hidden[at]!) >= 0.8)))
    doubt('nearCopy', head);
}

/** `@Autowired` or `@Test` above a new member may be its own, so it cannot vouch for replacing the member below it. */
function doubtBorrowedAnnotation({ snippet, source, doubt }: Draft, own: Pair[]): void {
  for (const pair of own) {
    if (!isAnnotation(pair.row)) return;
    const [row, old] = [snippet.rows[pair.row.index + 1], source.rows[pair.old.index + 1]];
    if (
      !row ||
      !old ||
      snippet.markers[row.index] ||
      own.some((each) => each.row === row && !each.isDoubtful)
    )
      continue;
    const [subject, oldSubject] = [source.subjectOf(row), source.subjectOf(old)];
    if (subject && oldSubject && subject.name !== oldSubject.name) doubt('borrowedAnnotation', row);
  }
}

/** The lines on both sides of a marker, taken as new though the file has them in that order. */
function refuseLostContext({ snippet, source, pairs, novelty }: Draft): void {
  const isLost = (row: Row | undefined): row is Row =>
    row !== undefined &&
    row.balance === 0 &&
    wordCount(row) > 0 &&
    !pairs.has(row) &&
    !novelty.fresh.has(row);
  snippet.markers.forEach((marker, at) => {
    const [above, below] = [snippet.rows[at - 1], snippet.rows[at]];
    if (!marker || !isLost(above) || !isLost(below) || above.indent !== below.indent) return;
    const isFollowed = (old: Row): boolean =>
      source.rows
        .slice(old.index + 2, old.index + LARGEST_SILENT_REMOVAL)
        .some(({ text, parent }) => text === below.text && parent === old.parent);
    if (source.withText(above.text).some(isFollowed)) throw new Refused('ambiguous', above.text);
  });
}

/** A new comment that stands alone where the block leaves part of the file out may be a marker in unknown words. */
function refuseLooseRemark({ snippet, source, pairs }: Draft, reading: Pair[]): void {
  const { rows, markers } = snippet;
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || rows.every(isComment) || source.language.content === 'prose') return;
  const isRemark = (row: Row): boolean =>
    isComment(row) &&
    !row.inside &&
    row.last === row.index &&
    !pairs.has(row) &&
    !/^#!|^\/\*!|<reference |lint|@|TODO|\w-(?:start|end)\b|#(?:end)?region/.test(row.text);
  const endsEarly = (reading.at(-1)?.old.index ?? -1) < source.rows.length - 1;
  if (isRemark(last) && !markers[rows.length] && endsEarly && !isComment(rows[last.index - 1]!))
    throw new Refused('marker-left', last.text);
  const startsLate = reading[0]?.row.index === 1 && reading[0].old.index > 0;
  if (isRemark(first) && !markers[0] && startsLate && rows[1]!.line > first.line + 1)
    throw new Refused('marker-left', first.text);
}

/** A marker that is all the body of a block must stand for some code, and that code keeps its kind of header. */
function refuseLostBody({ snippet, source, pairs }: Draft, reading: Pair[]): void {
  reading.forEach(({ row, old }, at) => {
    const marker = snippet.markers[row.index + 1];
    if (!marker || row.code !== '{' || !row.opener || pairs.has(row.opener)) return;
    const keywordOf = (header: Row | undefined): string | undefined => header?.code.split(/\W/)[0];
    const isControl = /^(?:try|if|for|foreach|while|using|lock)$/.test(keywordOf(row.opener)!);
    if (isControl && reading[at - 1] && keywordOf(row.opener) !== keywordOf(old.opener))
      throw new Refused('ambiguous', row.opener.text);
  });
  snippet.markers.forEach((marker, at) => {
    const [header, next] = [snippet.rows[at - 1], snippet.rows[at]];
    if (!marker || !header || !/[{:]$/.test(header.code) || marker.indent <= header.indent) return;
    if (next && next.indent > header.indent) return;
    const above = reading.findLast(({ row }) => row.index < at);
    const below = reading.find(({ row }) => row.index >= at);
    const hidden = source.rows[(above?.old.index ?? -1) + 1];
    const isEmpty = !hidden || hidden === below?.old || (!pairs.has(header) && isCloser(hidden));
    const wasEmpty = pairs.has(header) && above!.old.bodyEnd === above!.old.index;
    if (isEmpty && !wasEmpty) throw new Refused('ambiguous', header.text);
  });
}

/** A segment that changes nothing, and lies outside the definition that it is shown in, was found by chance. */
function refuseIdleStray({ snippet, source, pairs }: Draft, own: Pair[]): void {
  const { row, old } = own[0]!;
  const header = row.parent && pairs.get(row.parent);
  if (
    !header ||
    row.last > row.index ||
    own.length > 1 ||
    old.index <= header.old.last ||
    !isIdle(own, snippet)
  )
    return;
  if (isDefinition(source.subjectOf(header.old)) && snippet.markers[header.row.index + 1])
    throw new Refused('ambiguous', row.text);
}

/** Rows under a header that is shown only to say where they go were found by chance if they lie outside it. */
function doubtStray({ snippet, pairs, doubt }: Draft, { row, old }: Pair): void {
  const header = row.parent && pairs.get(row.parent);
  const { index, closer } = header?.row ?? row;
  const isAlone = snippet.markers[index + 1] && snippet.segments[index - 1] !== snippet.segments[index];
  if (header && closer && isAlone && old.index > header.old.last) doubt('stray', row);
}

/** A clause such as `rescue` belongs to the header above it, though a later block has one that reads just so. */
function doubtForeignClause({ snippet, pairs, doubt }: Draft, { row, old, shift }: Pair): void {
  // A header whose whole body is a marker opens nothing in the block's outline.
  const opener = row.opener ?? snippet.rows[row.index - 1];
  const header = CLAUSE.test(row.code) && opener?.indent === row.indent && pairs.get(opener);
  if (header && header.shift !== shift && old.parent !== header.old.parent) doubt('stray', row);
}

/** A new `if` or `try` cannot take over the clause of a hidden one, whose new version it must then be. */
function refuseTakenClause(draft: Draft, { row, old }: Pair): void {
  const [opener, oldOpener] = [row.opener, old.opener];
  if (!opener || !oldOpener || isCloser(row) || !CLAUSE.test(row.code) || opener.opener) return;
  if (/^(?:if|try)\b/.test(opener.code) && !draft.pairs.has(opener) && draft.isHidden(oldOpener))
    throw new Refused('ambiguous', opener.text);
}

/** New members of a type that is shown only to name it cannot go to the end of another type. */
function refuseOtherType({ snippet, source, pairs }: Draft, own: Pair[]): void {
  const { row, old } = own.at(-1)!;
  const closer = row.closer && pairs.get(row.closer);
  if (!closer || own.length > 1 || source.subjectOf(old)?.kind !== 'type' || !isIdle(own, snippet)) return;
  const isAllNew = snippet.rows.slice(row.index + 1, closer.row.index).every((each) => !pairs.has(each));
  if (isAllNew && closer.old.index > old.last) throw new Refused('no-anchor', row.text);
}

/** A last segment that changes nothing, and stops just short of the file's end with no marker, is shown to cut that end off. */
function refuseIdleEnd({ snippet, source }: Draft, own: Pair[]): void {
  const { row, old } = own.at(-1)!;
  const rest = source.rows.slice(old.index + 1);
  const isCut =
    rest.length > 0 && rest.length <= SHORT_END && rest.every((each) => !each.opener && !each.parent);
  const isUnmarked = row === snippet.rows.at(-1) && !snippet.markers[row.index + 1];
  const frames = own.some((pair) => pair.row.opener && pair.row.opener.index < own[0]!.row.index);
  if (isCut && isUnmarked && !frames && own.length > 1 && snippet.markers[0] && isIdle(own, snippet))
    throw new Refused('ambiguous', row.text);
}

export function raiseDoubts(draft: Draft, pairs: Pair[]): void {
  refuseLooseRemark(draft, pairs);
  refuseLostContext(draft);
  refuseLostBody(draft, pairs);
  for (const own of bySegment(pairs, draft.snippet)) {
    refuseIdleStray(draft, own);
    refuseOtherType(draft, own);
    refuseIdleEnd(draft, own);
    doubtStray(draft, own[0]!);
    doubtForeignClause(draft, own[0]!);
    refuseTakenClause(draft, own[0]!);
    doubtMissedDeletion(draft, own);
    doubtLooseCloser(draft, own);
  }
  const unframed = pairs.filter(({ row }) => !draft.isFramed(row));
  for (const pair of unframed) refuseStranger(draft, pair);
  for (const own of bySegment(unframed, draft.snippet)) {
    for (const pair of own) doubtOverload(draft, pair, own);
    doubtUnbracketed(draft, own);
    doubtBorrowedAnnotation(draft, own);
    doubtNearCopy(draft, own.at(-1)!);
  }
}
