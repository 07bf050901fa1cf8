// The signs that rows between two quoted ones were passed over, and not deleted, each as the natural logarithm of its
// odds. Counts enter by their logarithm. bench/merge-fit-omissions.ts fits them all together.
export const OMISSION_WEIGHTS = {
  is: -0.1, // Every gap has this one.
  // The block.
  hasNews: 0.8, // It has new or changed rows.
  news: -0.6, // How many.
  quotes: -1.1, // How many rows it quotes.
  quotedComments: -0.6, // How many of those are comments.
  bareGaps: 0.4, // How many of its gaps lose rows and gain none.
  commentGaps: 0.9, // How many lose a comment.
  unmarked: 1.2, // It has no marker.
  unmarkedStart: 1.4, // It leaves out the file's start with no marker.
  unmarkedEnd: 0.3, // The same for the end.
  cutEnds: -0.4, // How many ends of its segments cut through a block, as those of a line-by-line copy do.
  contextEnds: -0.8, // How many are an unchanged line that leads to no change.
  changedEnds: 2.8, // How many are new or changed, with no context beyond.
  // The lost rows.
  lost: 0.8, // How many they are.
  replaced: 0.1, // They are statements of a body, and at least a third as many new ones take their place.
  endReplaced: -0.8, // They end a body, and so do the new rows or a changed one.
  restated: -2.2, // The share of their words that new rows have.
  restatedHere: -1.9, // The share that the new rows in their place have.
  usedInBlock: 0.3, // They declare a name that the block uses.
  usedInFile: 0.6, // How many of their names the file still uses.
  usesRemoved: -0.4, // The uses of one go too.
  overloads: -1.3, // A namesake of theirs stays.
  neededInBlock: 0.9, // An import or variable of theirs is used in the block.
  torn: 0, // They are not whole statements.
  remark: 0.7, // They are only comments.
  remarkOnPurpose: -1.2, // And the statement below has a change.
  remarkReplaced: 0.2, // And a new comment takes their place.
  task: -3.4, // One is a to-do or a note to a checker, which a change may settle.
  documentation: 0.9, // They are a docstring, or end with what stands on a definition.
  annotation: 1.6, // They end with an annotation.
  heading: 1.2, // They end with the comment on the statement below.
  imports: 0.6, // One is an import.
  definitions: 0.7, // How many are definitions.
  // Their neighbours.
  opens: 0.6, // The row above is their header.
  closes: 0.9, // The row below closes that.
  startsFile: 1.3, // The row above is the file's first.
  purposeAbove: 0.3, // The statement above is shown for a change of its own.
  purposeBelow: 0.2, // So is the one below.
  partBelow: 0.3, // The statement below has a change, and is shown in part.
  changedAbove: -0.6, // The row above is itself changed.
  changedBelow: -0.9, // The row below is.
  contextAbove: -0.9, // How many unchanged statements lie just above.
  contextBelow: -0.3, // How many just below.
  quotedAbove: -0.2, // The statement above is quoted whole, at their level.
  quotedBelow: -0.5, // The one below is, or is only begun.
  endBelow: -0.2, // Those reach to the end of the segment.
  idleSegment: -1.5, // The segment changes nothing else.
};

export type OmissionSigns = Partial<Record<keyof typeof OMISSION_WEIGHTS, number | boolean>>;

export const oddsOf = (signs: OmissionSigns): number =>
  Object.entries(signs).reduce(
    (sum, [name, strength]) => sum + OMISSION_WEIGHTS[name as keyof OmissionSigns] * Number(strength),
    0,
  );
