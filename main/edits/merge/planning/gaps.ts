import type { Pair } from '../search/align.ts';
import type { Draft, Gap } from './draft.ts';

/**
 * The gaps of a reading: those within a segment that change something, and those that hold a marker or an end of the
 * block. The file's rows in the first kind are noted as removed.
 */
export function gapsOf({ snippet, source, removed }: Draft, pairs: Pair[]): { shown: Gap[]; hidden: Gap[] } {
  const [shown, hidden]: [Gap[], Gap[]] = [[], []];
  for (let at = 0; at <= pairs.length; at++) {
    const [above, below] = [pairs[at - 1], pairs[at]];
    const added = snippet.rows.slice((above?.row.index ?? -1) + 1, below?.row.index);
    const [from, to] = [(above?.old.index ?? -1) + 1, below?.old.index ?? source.rows.length];
    const gap = { above, below, added, from, to };
    if (!above || !below || snippet.segments[above.row.index] !== snippet.segments[below.row.index]) {
      hidden.push(gap);
      continue;
    }
    const keepsSpacing = below.row.line - above.row.line === below.old.line - above.old.line;
    if (from < to || added.length > 0 || !keepsSpacing) shown.push(gap);
    for (let index = from; index < to; index++) removed.add(source.rows[index]!);
  }
  return { shown, hidden };
}
