// Looks at what a merge does to the file, whichever reading of the block it came from.
import { withoutSlips } from '../drift/mend.ts';
import type { LineEdit } from '../render.ts';
import type { Caution } from '../result.ts';
import type { Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';
import { refuseHollowedBodies, refuseLostLocals } from './bodies.ts';
import { checkDeclarations } from './cautions.ts';
import { outcomeOf } from './changes.ts';
import { refuseNeededLocals } from './dangling.ts';
import {
  oldHeadingEdits,
  refuseDoubledLines,
  refuseNearCopies,
  refusePartedComments,
  refuseSecondLabels,
  refuseSkippedFirstImports,
} from './leftovers.ts';
import { refuseEmptiedLists, refuseSkippedCases } from './lists.ts';
import { refuseEmptyMoves } from './moved.ts';
import {
  refuseJoinedComments,
  refuseLostAssignments,
  refuseLostSteps,
  refuseStrangers,
} from './overwrites.ts';
import {
  refuseDescribedBlocks,
  refuseExcuses,
  refuseTruncations,
  refuseRemarksForCode,
  refuseIdleRemarks,
  refusePlaceholders,
} from './placeholders.ts';
import { unionEndEdits } from './unions.ts';

/** Most checks compare each change with the whole block. With more changes than this, that would keep the user waiting. */
const MOST_CHANGES = 100;

const ON_LOSS = [
  refuseEmptiedLists,
  refuseSkippedCases,
  refuseHollowedBodies,
  refuseLostLocals,
  refuseNeededLocals,
  refuseExcuses,
  refuseRemarksForCode,
  refuseTruncations,
  refusePlaceholders,
  refuseDescribedBlocks,
  refuseStrangers,
  refuseLostAssignments,
  refuseLostSteps,
  refuseJoinedComments,
  refuseSkippedFirstImports,
  refuseDoubledLines,
];
const ALWAYS = [
  refuseSecondLabels,
  refuseNearCopies,
  refusePartedComments,
  refuseEmptyMoves,
  refuseIdleRemarks,
];

/** The edits, mended where that is safe. Refuses if they do what cannot have been meant. */
export function reviewed(
  edits: LineEdit[],
  snippet: Snippet,
  source: Source,
  warn?: (caution: Caution) => void,
): LineEdit[] {
  const outcome = outcomeOf(edits, snippet, source);
  if (outcome.changes.length > MOST_CHANGES) return edits;
  if (outcome.olds.length > 0) for (const check of ON_LOSS) check(outcome);
  checkDeclarations(outcome, warn);
  for (const check of ALWAYS) check(outcome);
  return [...oldHeadingEdits(outcome), ...unionEndEdits(outcome), ...withoutSlips(edits, outcome)];
}
