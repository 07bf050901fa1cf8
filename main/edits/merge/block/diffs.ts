import { Refused } from '../result.ts';
import type { Source } from '../source.ts';
import { commentTextOf, elisionOf } from './markers.ts';

/** A diff, or a "before" and an "after" in one block, would be written into the file as if it were code. */
export function refuseDiffs(lines: readonly string[], source: Source): void {
  // A title starts its comment. Further down, "or this:" only carries a sentence on.
  const isWithinComment = (at: number): boolean =>
    /[\p{L},:]$/u.test(commentTextOf(lines[at - 1] ?? '') ?? '') &&
    /^\W*\p{Ll}/u.test(lines[at]!) &&
    !elisionOf(lines[at - 1]!);
  const remarks = lines.filter(
    (line, at) =>
      commentTextOf(line) &&
      !/^\s*\* /.test(line) &&
      source.withText(line.trim()).length === 0 &&
      !isWithinComment(at),
  );
  const titled = (title: RegExp): string | undefined =>
    remarks.find((line) => title.test(commentTextOf(line)!));
  const before =
    source.language.content !== 'prose' &&
    titled(/^(?:before|old(?: code| version)?|(?:replace|change|find) this(?: line)?|変更前|修正前)[:：]?$/i);
  if (
    before &&
    titled(/^(?:after|new(?: code| version)?|(?:replace )?(?:with|to)(?: this)?|変更後|修正後)[:：]?$/i)
  )
    throw new Refused('ambiguous', before);
  const choice =
    source.language.content !== 'prose' &&
    titled(
      /^\W*(?:(?:option|alternative|approach|variant|version|案|方法|パターン) ?(?:2|b|two)(?!\w|\.\d)|or\b[,:]|or(?: .*:)?$|alternatively\b|または)|\buse this instead:$/i,
    );
  if (choice) throw new Refused('ambiguous', choice);
  // A document may show a diff as an example.
  const showsDiff = source.language.content === 'prose' && lines.some((line) => /^\s*```diff\b/.test(line));
  const hasAddition = !showsDiff && lines.some((line) => line.startsWith('+'));
  const found = lines.find((line) => {
    if (!/^[-@<]/.test(line) || source.withText(line.trim()).length > 0) return false;
    if (source.language.content !== 'prose' && /^(?:@@ .*@@|<{7} )/.test(line)) return true;
    return hasAddition && line.startsWith('-') && source.withText(line.slice(1).trim()).length > 0;
  });
  if (found !== undefined) throw new Refused('no-anchor', found);
}
