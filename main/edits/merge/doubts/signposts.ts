// Models are careless with a header that they show only to say where a change is.
import type { Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import type { Draft } from '../planning/draft.ts';
import { Refused } from '../result.ts';
import { wordsIn } from '../similarity.ts';

const holdsChange = ({ snippet, pairs }: Draft, row: Row): boolean =>
  snippet.rows.slice(row.index + 1, row.last + 1).some((each) => pairs.get(each)?.kind !== 'exact');

/** A type or tag that has lost words, with only a marker under it, may just be quoted short. */
export function refuseShortenedSignposts(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const { row, old, kind } of pairs) {
    if (kind !== 'changed' || !snippet.markers[row.index + 1] || row.code.endsWith('(')) continue;
    const isContainer = source.subjectOf(old)?.kind === 'type' || old.code.startsWith('<');
    const isShorter = wordsIn(row).size < wordsIn(old).size && wordsIn(row).isSubsetOf(wordsIn(old));
    if (isContainer && isShorter && old.last > old.index && holdsChange(draft, row))
      throw new Refused('ambiguous', row.text);
  }
}
