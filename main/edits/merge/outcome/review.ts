// Looks at what a merge does to the file, whichever reading of the block it came from.
import { withoutSlips } from '../drift/mend.ts';
import type { LineEdit } from '../render.ts';
import type { Snippet } from '../snippet.ts';
import type { Source } from '../source.ts';
import { outcomeOf } from './changes.ts';
import {
  oldHeadingEdits,
  refuseNearCopies,
  refuseSecondDeclarations,
  refuseSecondLabels,
} from './leftovers.ts';
import { refuseJoinedComments, refuseLostAssignments, refuseStrangers } from './overwrites.ts';
import { unionEndEdits } from './unions.ts';

/** The edits, mended where that is safe. Refuses if they do what cannot have been meant. */
export function reviewed(edits: LineEdit[], snippet: Snippet, source: Source): LineEdit[] {
  const outcome = outcomeOf(edits, snippet, source);
  refuseSecondDeclarations(outcome);
  refuseSecondLabels(outcome);
  refuseNearCopies(outcome);
  refuseStrangers(outcome);
  refuseLostAssignments(outcome);
  refuseJoinedComments(outcome);
  return [...oldHeadingEdits(outcome), ...unionEndEdits(outcome), ...withoutSlips(edits, outcome)];
}
