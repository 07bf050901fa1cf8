// Rows that many statements share. Where one is all that bounds a removal, it may have met the wrong twin.
import { headOf, isAnnotation, isComment, type Row } from '../../../syntax/outline.ts';
import { isDefinition } from '../../../syntax/statements.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { isWordy } from '../placing/quotations.ts';
import { Refused } from '../result.ts';
import { calleeOf } from '../search/rewording.ts';
import { wordCount } from '../similarity.ts';

const SHORT_BLOCK = 8;

/**
 * An annotation with a marker after it does not say whose it is. It may be new, on the next member, so a twin
 * further down is no reason to delete all that lies between.
 */
export function doubtRemovalUpToAnnotation(draft: Draft, shown: Gap[]): void {
  for (const { added, from, to, below } of shown) {
    const { row } = below!;
    const isOpenEnd = isAnnotation(row) && draft.snippet.markers[row.index + 1];
    if (!isOpenEnd || to - from <= added.length + 1) continue;
    // The next member has one of its kind already, and would not be given a second.
    const next = draft.source.rows.slice(from, to).find((old) => !isComment(old));
    const isTaken = added.length === 0 && next && calleeOf(next) === calleeOf(row);
    if (isTaken) continue;
    // A short block gives the referee nothing else to go by.
    if (draft.snippet.rows.length < SHORT_BLOCK) throw new Refused('unaccounted-removal', row.text);
    draft.doubt('weakBound', row);
  }
}

/** Doc comments end alike, so the end of a new one is no reason to delete the code up to the end of another. */
export function doubtRemovalUpToComment({ snippet, source, pairs, doubt }: Draft, shown: Gap[]): void {
  for (const { added, from, to, below } of shown) {
    if (!isComment(below!.row)) continue;
    const { index } = below!.row;
    const lost = source.rows.slice(from, to);
    // An empty comment line that ends a segment may as well be new.
    const isBlank = !below!.row.inside && wordCount(below!.row) === 0 && !!snippet.markers[index + 1];
    if (isBlank && added.length === 0 && lost.length > 0) throw new Refused('ambiguous', lost[0]!.text);
    if (lost.every(isComment)) continue;
    const rest = snippet.rows.slice(index, snippet.segments.lastIndexOf(snippet.segments[index]!) + 1);
    const isTelling = (row: Row): boolean =>
      pairs.has(row) && (!isComment(row) || source.withText(row.text).length === 1);
    if (!rest.some(isTelling) && !rest.every(isComment)) doubt('weakBound', below!.row);
  }
}

/** The brackets of a new block are its own, so another's are no reason to delete the code up to them. */
export function doubtRemovalUpToCloser({ snippet, source, pairs, doubt }: Draft, shown: Gap[]): void {
  const { rows, segments } = snippet;
  for (const { from, to, below } of shown) {
    const head = headOf(below!.row);
    if (from === to || head === below!.row || pairs.has(head) || segments[head.index] !== segments[head.last])
      continue;
    if (isDefinition(source.subjectOf(head)) || head.closer?.code !== '{') continue;
    const isQuoted = (row: Row): boolean => pairs.has(row) && isWordy(row);
    const endsSegment = segments[head.last + 1] !== segments[head.last];
    if (
      endsSegment &&
      segments[head.index] === segments[below!.row.index] &&
      !rows.slice(head.index, head.last + 1).some(isQuoted)
    )
      doubt('weakBound', head);
  }
}
