import { isAnnotation, isComment } from '../../syntax/outline.ts';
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
