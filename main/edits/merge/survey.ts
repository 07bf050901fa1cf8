// Finds what a block can come to: one set of edits if that is beyond doubt, or else proposals for the referee.
import type { Pair } from './align.ts';
import { noNovelty } from './novelty.ts';
import { readPlainly } from './plain.ts';
import { plan } from './plan.ts';
import { mayBeReindented, propose, type Proposals } from './proposals.ts';
import type { LineEdit } from './render.ts';
import { Refused } from './result.ts';
import { wholeFileEdit } from './rewrite.ts';
import { readSnippet, type Snippet } from './snippet.ts';
import type { Source } from './source.ts';

/** The edits for a block that needs no search. Whatever casts doubt on them is left to the search. */
function plainEdits(pairs: Pair[], snippet: Snippet, source: Source): LineEdit[] | undefined {
  try {
    const draft = plan(pairs, { snippet, source, novelty: noNovelty() }, () => true);
    return draft.isClear ? draft.edits : undefined;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

export function survey(block: string, source: Source): LineEdit[] | Proposals {
  const snippet = readSnippet(block, source);
  if (source.rows.length === 0 && snippet.markers.length > 0) {
    throw new Refused('marker-in-new-file', snippet.markers.find(Boolean)!.text);
  }
  if (snippet.rows.length === 0 && !snippet.markers[0]?.removalNotes.length) return [];
  const rewrite = wholeFileEdit(snippet, source);
  if (rewrite) return [rewrite];
  const plain = readPlainly(snippet, source);
  const edits = plain && !mayBeReindented(snippet, source) ? plainEdits(plain, snippet, source) : undefined;
  if (edits) return edits;
  const found = propose(block, snippet, source, plain);
  return found.isSettled ? found.proposals[0]!.edits : found;
}
