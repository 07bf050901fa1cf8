import { isAnnotation, isComment, type Row } from '../../syntax/outline.ts';
import type { Draft, Gap } from './draft.ts';
import { Refused } from './result.ts';
import { calleeOf } from './rewording.ts';

/**
 * An annotation with a marker after it does not say whose it is. It may be new, on the next member, so a twin
 * further down is no reason to delete all that lies between.
 */
export function refuseRemovalUpToAnnotation(draft: Draft, shown: Gap[]): void {
  for (const { added, from, to, below } of shown) {
    const { row } = below!;
    const isOpenEnd = isAnnotation(row) && draft.snippet.markers[row.index + 1];
    if (!isOpenEnd || to - from <= added.length + 1) continue;
    // The next member has one of its kind already, and would not be given a second.
    const next = draft.source.rows.slice(from, to).find((old) => !isComment(old));
    const isTaken = added.length === 0 && next && calleeOf(next) === calleeOf(row);
    if (!isTaken) throw new Refused('ambiguous', row.text);
  }
}

/** Doc comments end alike, so the end of a new one is no reason to delete the code up to the end of another. */
export function refuseRemovalUpToComment({ snippet, source, pairs }: Draft, shown: Gap[]): void {
  for (const { from, to, below } of shown) {
    if (!isComment(below!.row) || source.rows.slice(from, to).every(isComment)) continue;
    const { index } = below!.row;
    const rest = snippet.rows.slice(index, snippet.segments.lastIndexOf(snippet.segments[index]!) + 1);
    const isTelling = (row: Row): boolean =>
      pairs.has(row) && (!isComment(row) || source.withText(row.text).length === 1);
    if (!rest.some(isTelling) && !rest.every(isComment)) throw new Refused('ambiguous', below!.row.text);
  }
}
