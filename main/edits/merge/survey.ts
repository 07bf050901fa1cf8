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

/** A plain reading that shortens the file by more in one place is weighed like any other. */
const LARGEST_PLAIN_LOSS = 3;

/** The edits for a block that needs no search. Whatever casts doubt on them is left to the search. */
function plainEdits(pairs: Pair[], snippet: Snippet, source: Source): LineEdit[] | undefined {
  try {
    const { doubts, removals, edits } = plan(pairs, { snippet, source, novelty: noNovelty() }, () => true);
    const losesMuch = removals.some(({ gap }) => gap.to - gap.from - gap.added.length > LARGEST_PLAIN_LOSS);
    return doubts.length > 0 || losesMuch ? undefined : edits;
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
  return edits ?? propose(block, snippet, source, plain);
}
