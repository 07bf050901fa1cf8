// The rows at the two ends of a segment, which models quote from the file to say where a change belongs.
import { headOf, isClause, isCloser, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import { bySegment, type Draft } from '../planning/draft.ts';
import { namesList } from '../block/markers.ts';
import { Refused } from '../result.ts';
import { similarity, stemsOf, wordCount } from '../similarity.ts';
import { isComplete, type Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

const LONGEST_CONTEXT = 20;

/**
 * Only a segment's ends decide which part of the file it replaces. Rows far from them count for less, or else
 * a long new passage that copies its neighbour would outvote the context around it.
 */
export function weightsOf({ rows, segments }: Snippet, source: Source): number[] {
  const weights: number[] = [];
  for (const order of [rows, rows.toReversed()]) {
    let quoted = 0;
    order.forEach((row, at) => {
      if (segments[row.index] !== segments[order[at - 1]?.index ?? -1]) quoted = 0;
      weights[row.index] = Math.max(weights[row.index] ?? 0, quoted < 3 ? 1 : quoted < 5 ? 0.5 : 0.2);
      if (source.withText(row.text).length > 0) quoted++;
    });
  }
  return weights;
}

/** Of each segment, the first and the last row that the file has exactly once. */
export function landmarksOf({ rows, segments }: Snippet, source: Source): Set<Row> {
  const unique = rows.filter((row) => source.withText(row.text).length === 1 && wordCount(row) > 0);
  const segmentAt = (at: number): number | undefined => segments[unique[at]?.index ?? -1];
  return new Set(
    unique.filter((_, at) => segmentAt(at - 1) !== segmentAt(at) || segmentAt(at + 1) !== segmentAt(at)),
  );
}

/** Whether the block repeats the file without a break from this pair to an end of its segment. */
export function isContext(row: Row, old: Row, { rows, segments }: Snippet, source: Source): boolean {
  const reachesEdge = (step: number): boolean => {
    for (let offset = 0; Math.abs(offset) < LONGEST_CONTEXT; offset += step) {
      if (segments[row.index + offset] !== segments[row.index]) return true;
      if (rows[row.index + offset]!.text !== source.rows[old.index + offset]?.text) return false;
    }
    return false;
  };
  return reachesEdge(-1) || reachesEdge(1);
}

/** Whether a row has a twin that a deletion could reach, in one direction. */
export const recursNearby = (old: Row, step: 1 | -1, source: Source): boolean =>
  source.rows
    .slice(
      ...(step > 0
        ? [old.index + 1, old.index + 1 + LARGEST_SILENT_REMOVAL]
        : [Math.max(0, old.index - LARGEST_SILENT_REMOVAL), old.index]),
    )
    .some(({ text, indent }) => text === old.text && indent === old.indent);

/** If a segment's context fits as well inside what it would remove, the removal may come from a wrong start. */
export function doubtRepeatedContext({ snippet, source, removed, doubt }: Draft, pairs: Pair[]): void {
  if (removed.size === 0) return;
  for (const own of bySegment(pairs, snippet)) {
    for (const [{ row, old }, step] of [
      [own[0]!, 1],
      [own.at(-1)!, -1],
    ] as const) {
      const runFrom = (start: Row): Row[] => {
        const run: Row[] = [];
        for (let at = 0; snippet.segments[row.index + at] === snippet.segments[row.index]; at += step) {
          if (
            run.length === LONGEST_CONTEXT ||
            snippet.rows[row.index + at]!.text !== source.rows[start.index + at]?.text
          )
            break;
          run.push(snippet.rows[row.index + at]!);
        }
        return run;
      };
      const context = runFrom(old);
      if (context.filter((each) => wordCount(each) > 1).length < 2) continue;
      const span = source.rows.slice(own[0]!.old.index, own.at(-1)!.old.index);
      const isRival = (other: Row): boolean =>
        other.text === row.text && runFrom(other).length >= context.length + Number(!removed.has(other));
      if (span.some(isRival)) doubt('repeatedContext', row);
    }
  }
}

/** An element that opens a segment, and would lose most of its lines, each to a line of the same shape. */
function isMostlyOther({ snippet, source, pairs }: Draft, row: Row, old: Row): boolean {
  if (
    (!snippet.markers[row.index] && (row.index > 0 || source.withText(row.text).length < 2)) ||
    !/^<|^\{$/.test(row.code) ||
    row.last - row.index !== old.last - old.index
  )
    return false;
  const inner = snippet.rows.slice(row.index + 1, row.last).filter((each) => !isCloser(each));
  const changed = inner.filter(
    (each) => pairs.get(each)?.kind !== 'exact' && source.withText(each.text).length === 0,
  );
  return changed.length >= 2 && changed.length * 2 >= inner.length;
}

/** An element with none of the file's lines in it, next to a marker that stands for the list's other entries. */
function isOneMoreEntry({ snippet, source }: Draft, row: Row): boolean {
  const inner = snippet.rows.slice(row.index + 1, row.last);
  return (
    /^<\w+>$/.test(row.code) &&
    source.withText(row.text).length > 1 &&
    namesList(snippet.markers[row.last + 1]?.text) &&
    inner.length > 1 &&
    inner.every(({ text }) => source.withText(text).length === 0)
  );
}

const REPEATABLE = /^<|^\{$|^[\w.]+\(.*(?:=>|function\b.*) \{$/;

/**
 * A block with no name, such as `useEffect(() => {`, that is all the context on one side and whose body differs
 * from the file's, may be a second one of its kind rather than a new version of the first.
 */
export function doubtLookalikes(draft: Draft, pairs: Pair[]): void {
  const { snippet, source, removed } = draft;
  for (const own of bySegment(pairs, snippet)) {
    const [first, last] = [own[0]!, draft.pairs.get(headOf(own.at(-1)!.row))];
    for (const { row, old } of new Set([first, last ?? first])) {
      if (row.last === row.index || source.subjectOf(row) || !isComplete(row, snippet)) continue;
      if (isOneMoreEntry(draft, row)) throw new Refused('ambiguous', row.text);
      if (row === first.row && isMostlyOther(draft, row, old)) draft.doubt('lookalike', row);
      const body = snippet.rows.slice(row.index + 1, row.bodyEnd + 1).filter((each) => !isCloser(each));
      const isKept = (each: Row): boolean => draft.pairs.get(each)?.kind === 'exact';
      const losesRows = source.rows.slice(old.index + 1, old.bodyEnd + 1).some((each) => removed.has(each));
      const changesRows = losesRows || body.some((each) => draft.pairs.get(each)?.kind === 'changed');
      if (!changesRows || body.every(isKept)) continue;
      const oldBody = {
        text: source.rows
          .slice(old.index + 1, old.bodyEnd + 1)
          .map(({ text }) => text)
          .join(' '),
      };
      const newBody = { text: body.map(({ text }) => text).join(' ') };
      const isUnlike = !body.some(isKept) && similarity(newBody, oldBody) < (body.length > 1 ? 0.75 : 0.4);
      const above = snippet.rows[row.index - 1];
      const followsNewCode =
        row === first.row && above !== undefined && above.code !== '' && !snippet.markers[row.index];
      const opensSegment =
        row === first.row && snippet.segments[row.index - 1] !== snippet.segments[row.index];
      const saysLittle =
        row.text === old.text
          ? (/^\w+$/.test(row.code) && body[0]?.code.startsWith('.') === true) ||
            (source.withText(row.text).length > 1 && removed.has(source.rows[old.last + 1]!))
          : REPEATABLE.test(row.code);
      if (opensSegment && saysLittle && !body.some(isKept)) draft.doubt('lookalike', row);
      const isAlone = own.every((pair) => pair.row.index >= row.index && pair.row.index <= row.last);
      const isOther =
        isUnlike &&
        REPEATABLE.test(row.code) &&
        (isAlone ||
          !row.code.startsWith('<') ||
          (row !== first.row &&
            source.withText(row.text).length > 1 &&
            row.parent?.opener === undefined &&
            !draft.isFramed(row)));
      if (row.closer && (followsNewCode || isOther)) draft.doubt('lookalike', row);
    }
  }
}

const BRANCH = /^(?:\} ?)?(?:else ?if|els?if|if)\b/;

/** A branch at an end of a segment, with another condition and another body, may be one more branch. */
export function doubtOtherBranches({ snippet, pairs, doubt }: Draft, reading: Pair[]): void {
  const { rows, segments, markers } = snippet;
  for (const { row, old, kind } of reading) {
    if (kind !== 'changed' || row.bodyEnd === row.index || !BRANCH.test(row.code) || !BRANCH.test(old.code))
      continue;
    const end = row.closer && !isClause(row.closer) ? row.last : row.bodyEnd;
    const isShown = segments[end] === segments[row.index] && (markers[end + 1]?.indent ?? 0) <= row.indent;
    const isAtEnd = segments[row.index - 1] !== segments[row.index] || segments[end + 1] !== segments[end];
    const keepsSome = rows
      .slice(row.index + 1, row.bodyEnd + 1)
      .some((each) => pairs.get(each)?.kind === 'exact');
    if (isShown && isAtEnd && !keepsSome) doubt('otherBranch', row);
  }
}

/** Guards end alike. One that closes a segment, with a condition unlike the old one's, may be one more guard. */
export function doubtOtherGuards({ snippet, source, pairs, doubt }: Draft): void {
  for (const own of bySegment([...pairs.values()], snippet)) {
    const inner = own.findLast(({ row }) => !isCloser(row));
    const [header, old] = [inner?.row.parent, inner?.old.parent];
    if (!header || !old || header.text === old.text || !BRANCH.test(header.code) || !BRANCH.test(old.code))
      continue;
    const endsSegment = snippet.markers[header.last + 1] !== undefined && isComplete(header, snippet);
    const [words, oldWords] = [stemsOf(header.code), stemsOf(old.code)];
    if (
      endsSegment &&
      !oldWords.isSubsetOf(words) &&
      !words.isSubsetOf(oldWords) &&
      source.withText(header.text).length === 0
    )
      doubt('otherBranch', header);
  }
}
