// Looks at what a merge does to the file, whichever reading of the block it came from.
import { withoutSlips } from '../drift/mend.ts';
import { elisionOf, wordsOf } from '../markers.ts';
import type { LineEdit } from '../render.ts';
import { Refused } from '../result.ts';
import type { Snippet } from '../snippet.ts';
import type { Source } from '../source.ts';
import { outcomeOf, type Outcome } from './changes.ts';
import {
  oldHeadingEdits,
  refuseNearCopies,
  refuseSecondDeclarations,
  refuseSecondLabels,
} from './leftovers.ts';
import { refuseEmptiedLists, refuseHollowedBodies, refuseLostLocals } from './losses.ts';
import { refuseDescribedBlocks, refusePlaceholders } from './placeholders.ts';
import { refuseEmptyMoves, refuseSecondDefinitions } from './moved.ts';
import {
  refuseJoinedComments,
  refuseLostAssignments,
  refuseLostSteps,
  refuseStrangers,
} from './overwrites.ts';
import { unionEndEdits } from './unions.ts';

const MOST_MARKER_WORDS = 6;

/** In a block that changes nothing, a wordy marker that does not say that code stays describes the work left undone. */
function refuseIdleRemarks({ changes, snippet }: Outcome): void {
  const remark = (changes.length === 0 ? snippet.markers : [])
    .flatMap((marker) => marker?.wording.split('\n') ?? [])
    .find((line) => elisionOf(line) === 'likely' && wordsOf(line).split(' ').length > MOST_MARKER_WORDS);
  if (remark) throw new Refused('marker-left', remark);
}

/** The edits, mended where that is safe. Refuses if they do what cannot have been meant. */
export function reviewed(edits: LineEdit[], snippet: Snippet, source: Source): LineEdit[] {
  const outcome = outcomeOf(edits, snippet, source);
  refuseSecondDeclarations(outcome);
  refuseSecondLabels(outcome);
  refuseNearCopies(outcome);
  refuseStrangers(outcome);
  refuseLostAssignments(outcome);
  refuseLostSteps(outcome);
  refuseJoinedComments(outcome);
  refuseSecondDefinitions(outcome);
  refuseEmptiedLists(outcome);
  refuseHollowedBodies(outcome);
  refuseLostLocals(outcome);
  refusePlaceholders(outcome);
  refuseDescribedBlocks(outcome);
  refuseEmptyMoves(outcome);
  refuseIdleRemarks(outcome);
  return [...oldHeadingEdits(outcome), ...unionEndEdits(outcome), ...withoutSlips(edits, outcome)];
}
