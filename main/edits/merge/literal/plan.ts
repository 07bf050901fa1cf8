// Turns a literal reading into line edits, with none of the allowances that are made for a careless model.
import { marginOf, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { bySegment, Draft, isIdle } from '../planning/draft.ts';
import { gapsOf } from '../planning/gaps.ts';
import { parentAt } from '../seams/insert.ts';
import { isRemovalNote } from '../block/note-wording.ts';
import { checkRemovals } from '../removals/omissions.ts';
import { Refused } from '../result.ts';
import type { Scene } from '../scene.ts';
import { spacedEdit } from '../planning/spacing.ts';
import { writeWhiteSpace } from '../planning/white-space.ts';

const FEWEST_QUOTED = 3;
const LONGEST_SIGNPOST = 3;

export function planLiterally(pairs: Pair[], scene: Scene): Draft {
  const { snippet, source } = scene;
  const draft = new Draft(scene, () => true, pairs, 'verbatim');
  // A row that only shows the way may have met a twin with another margin.
  const signposts = new Set(
    bySegment(pairs, snippet)
      .filter((own) => isIdle(own, snippet) && own.length <= LONGEST_SIGNPOST)
      .flat(),
  );
  for (const pair of pairs) {
    const { row, old, kind, shift } = pair;
    const line = snippet.lines[row.line]!;
    const keepsMargin =
      shift !== 0 || signposts.has(pair) || marginOf(line) === marginOf(source.lines[old.line]!);
    if (kind !== 'exact' || !keepsMargin) draft.rewrite(old, draft.shift(line, shift));
  }
  writeWhiteSpace(draft, pairs);
  const { shown, hidden } = gapsOf(draft, pairs);
  for (const { above, below } of shown) {
    const lines = draft.blockLines(above!.row.line + 1, below!.row.line, above!.shift);
    draft.edits.push({ from: above!.old.line + 1, to: below!.old.line, lines });
  }
  for (const gap of hidden) {
    const [first, last, shift] = [gap.added[0], gap.added.at(-1), gap.above?.shift ?? 0];
    if (!first || !last) continue;
    const insertion = { rows: gap.added, at: gap.from, shift, side: gap.above ? 'above' : 'below' } as const;
    const parent = parentAt(draft, gap.from, first.depth + shift);
    draft.insertions.push({ ...insertion, gap, parent });
    draft.edits.push(
      spacedEdit(draft, insertion, parent, draft.blockLines(first.line, last.line + 1, shift)),
    );
  }
  return draft;
}

/**
 * Whether a literal reading that no other way of reading leads to may go before the referee. It must quote enough to
 * show care, and pass the checks on what it removes, whose doubts are added to it.
 */
export function isSafeAsWritten(draft: Draft): boolean {
  const { snippet, pairs } = draft;
  const isNote = (row: Row): boolean => !pairs.has(row) && isRemovalNote(row.text);
  if (pairs.size < FEWEST_QUOTED || snippet.rows.some(isNote)) return false;
  try {
    checkRemovals(draft, gapsOf(draft, [...pairs.values()]).shown);
    return true;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}
