// Headers that a block shows only to say where a change is. Models are careless with these, and with what lies between.
import { isAnnotation, isComment, type Row } from '../../syntax/outline.ts';
import type { Pair } from './align.ts';
import type { Draft } from './draft.ts';
import { Refused } from './result.ts';
import { wordsIn } from './similarity.ts';
import { isComplete } from './snippet.ts';

const holdsChange = ({ snippet, pairs }: Draft, row: Row): boolean =>
  snippet.rows.slice(row.index + 1, row.last + 1).some((each) => pairs.get(each)?.kind !== 'exact');

/** A header that is shown in part, around a change. */
const isSignpost = (draft: Draft, row: Row): boolean =>
  !isComplete(row, draft.snippet) && holdsChange(draft, row);

/** A type or tag that has lost words or annotations, with only a marker beside it, may just be quoted short. */
export function refuseShortenedSignposts(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  pairs.forEach(({ row, old, kind }, at) => {
    const isContainer = source.subjectOf(old)?.kind === 'type' || old.code.startsWith('<');
    if (!isContainer || old.last === old.index || !isSignpost(draft, row)) return;
    const above = pairs[at - 1];
    const follows = above?.row.index === row.index - 1 && !snippet.markers[row.index];
    const skipped = follows ? source.rows.slice(above.old.index + 1, old.index) : [];
    const losesPreamble =
      above?.row === row.parent &&
      skipped.some(isAnnotation) &&
      skipped.every((each) => isAnnotation(each) || isComment(each));
    const isShorter = wordsIn(row).size < wordsIn(old).size && wordsIn(row).isSubsetOf(wordsIn(old));
    const losesWords =
      kind === 'changed' && isShorter && !row.code.endsWith('(') && !!snippet.markers[row.index + 1];
    if (losesPreamble || losesWords) throw new Refused('ambiguous', row.text);
  });
}
