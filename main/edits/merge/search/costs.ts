// What the scorer adds and subtracts. For scale, an exactly quoted line gains about 9, and `MARGIN` is 2.

/** With no marker above it, a changed row in the file's own first position is probably a new version of that row. */
export const SAME_START_GAIN = 1.5;
export const SAME_END_GAIN = 0.5;
/** A block that marks what it leaves out, and runs on to the file's last row, would have marked that row too. */
export const MARKED_END_GAIN = 2;
export const OWN_CLOSER_GAIN = 2.5;
export const TELLING_GAIN = 7;
export const COST = {
  removal: 2.2,
  removedRow: 0.15,
  /** Capped, so that a forgotten marker is seen as a large removal and refused, not read as new code. */
  mostRemovedRows: 30,
  implausibleRemoval: 12,
  /** The closer that opens a segment would fit as well with nothing removed, and the segment has another purpose. */
  repeatedCloser: 7,
  /** Models begin and end a segment with context. */
  unquotedEdge: 3,
  /** The same for a row of that context which the file has only once. */
  unquotedLandmark: 14,
  /** A removal that would join the start of one block to the end of another. */
  joinedBlocks: 26,
  shift: 2.5,
  /** A block that starts at the margin may well have been dedented. */
  dedent: 1,
  emptyMarker: 0.8,
  /** It hides nothing because the one row that it could hide is taken as rewritten. */
  pointlessMarker: 3.5,
  /** It hides nothing, and rows of the file stand unpaired beside it. */
  misplacedMarker: 15,
  idleSegment: 2,
  unbalancedSegment: 5,
  unbalancedResult: 14,
  unpairedCloser: 4,
  /** Right below a marker, it would close a second time what the hidden rows close. */
  surplusCloser: 30,
  /** The header follows a change, so it is probably mere context. */
  escapeContext: 1.2,
  escape: 3.5,
  /** Its closer opens a segment with nothing new, which can only be there to remove what follows the block. */
  idleEscape: 7,
  /** The header was shown only to say where the change is. */
  escapeLocator: 80,
};

export const LARGEST_SILENT_REMOVAL = 24;
