// Headers that a block shows only to say where a change is. Models are careless with these, and with what lies between.
import { headOf, isAnnotation, isComment, type Row } from '../../syntax/outline.ts';
import { isDefinition } from '../../syntax/statements.ts';
import type { Pair } from './align.ts';
import type { Draft, Gap } from './draft.ts';
import { Refused } from './result.ts';
import { wordsIn } from './similarity.ts';
import { isComplete } from './snippet.ts';

const PREAMBLE = /^(?:<\?php|package |namespace .*;|declare\(|r?""")/;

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

/** From the top of a file or class, a block may go straight to a header, and pass over imports and documentation. */
export function refuseSkippedPreamble(draft: Draft, shown: Gap[]): void {
  const { snippet, source, pairs } = draft;
  const isPreamble = (old: Row): boolean =>
    isComment(old) ||
    isAnnotation(old) ||
    old.inside !== undefined ||
    PREAMBLE.test(old.code) ||
    source.subjectOf(headOf(old.parent ?? old))?.kind === 'import' ||
    source.subjectOf(headOf(old))?.kind === 'import';
  for (const { above, below, added, from, to } of shown) {
    const [top, { row }] = [above!.row, below!];
    const goesStraight =
      added.length === 0 && (top === row.parent || (top.index === 0 && PREAMBLE.test(top.code)));
    if (!goesStraight || from === to || !isDefinition(source.subjectOf(row)) || isComplete(row, snippet))
      continue;
    const isOnlyLocator = !snippet.rows
      .slice(0, top.index)
      .some((each) => !pairs.has(each) && snippet.segments[each.index] === snippet.segments[top.index]);
    if (isOnlyLocator && pairs.size < snippet.rows.length && source.rows.slice(from, to).every(isPreamble))
      throw new Refused('unaccounted-removal', row.text);
  }
}
