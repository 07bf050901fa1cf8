// The signs that speak for or against a placement, each as the natural logarithm of its odds. Counts enter by their
// logarithm. bench/merge-fit.ts fits them all together, so one weight says little by itself.
export const WEIGHTS = {
  /** The top of a segment. */
  lead: {
    quotes: 3.7, // The end quotes the file.
    length: 2.9, // How many rows it quotes.
    words: -0.2, // How many of those have words.
    soleRow: -1.4, // The file has one of them only once.
    best: 3.1, // No other place in scope fits as well.
    equalled: 0.9, // How many others do.
    bettered: -2.4, // One fits better.
    fresh: -5.1, // The rows belong to a new definition.
    annotation: -1.8, // They are only annotations.
    edgeOfFile: 1.3, // No marker lies beyond it, and nothing of the file does.
    closesOwn: 2.5, // A closer meets the closer of its placed header.
    closesOther: -3.5, // It meets another.
    escapes: 0.2, // A row lies outside its placed header.
    leavesContext: 1.9, // Either of those two, where the header was only context.
    underUnlike: -0.3, // The header above a row is unlike the file's.
    underNew: 0, // That header opens a block which the segment shows whole.
    opensBlock: -2.3, // It opens a block with no name, and stops inside it.
  },
  /** Its bottom, with the same signs. */
  trail: {
    quotes: 1.8,
    length: 2,
    words: -0.4,
    soleRow: -1,
    best: 1.9,
    equalled: -0.2,
    bettered: -1.9,
    fresh: -1.3,
    annotation: -1,
    edgeOfFile: 1.4,
    closesOwn: 2.6,
    closesOther: -2.1,
    escapes: -0.8,
    leavesContext: 0.8,
    underUnlike: -0.5,
    underNew: -2,
    opensBlock: 3, // Its last row opens a block, so it can hardly be new.
  },
  /** Both ends quote the file. */
  framed: {
    is: 2.2,
    unbalanced: -4.1, // The result would have other brackets open.
    grows: 0.5, // How many rows longer the file gets.
    shrinks: -0.2, // How many shorter.
    lost: -1, // How many rows it loses.
    overlaps: -0.8, // How many rows both ends claim.
    sheared: -3, // The ends differ in indentation.
    losesAny: -1.8, // It loses some rows.
    replacedAlike: 2, // The share of their words that the segment has.
    onlyRemoves: 2.9, // It loses some, and adds none.
    closesNew: 3, // It ends by closing a new definition.
    losesToNew: -3, // It loses some, up to a quotation that belongs to a new definition.
    repeats: -0.8, // How many of the next hidden rows the segment has too.
    idle: -1.3, // Nothing changes.
    signpost: -0.9, // Nothing changes, but it opens or closes a block around another segment.
  },
  /** One end is new or changed. */
  open: {
    is: 1.2,
    unbalanced: -3.2,
    grows: -0.4,
    shrinks: -0.6,
    lost: -2,
    above: -0.4, // It is the upper end.
    bare: 1.4, // The other end has no words.
    fresh: -7.1, // The other end belongs to a new definition.
    knownFirst: 2.7, // The file has the first row, though it is taken as new.
    repeats: -0.9,
    splitsBlock: -1.3, // The next hidden row is deeper than the last one shown.
  },
  /** At least one end quotes the file. */
  span: {
    kept: 0.7, // How many rows of the file it keeps.
    guts: -2.9, // It removes more than a block may remove silently.
    joins: -0.8, // It spans rows further out than any of its own.
    emptyMarkers: -4.8, // The marker above it hides nothing.
    mayBeTaken: -1.1, // The open segment above may reach over it.
    dedented: -1.9, // The block starts at the margin, and the file does not.
    shifted: -1.6, // Any other difference in indentation, from the file or from the segment above.
    landmarksOutside: -2.5, // How many of its rows that fit one place only lie outside.
    landmarksBeside: -0.5, // How many of those are near.
  },
  /** Neither does. */
  unplaced: {
    landmarks: -1.8, // How many of its rows fit one place only.
  },
};

type Group = keyof typeof WEIGHTS;
export type SignsOf<Name extends Group> = Partial<Record<keyof (typeof WEIGHTS)[Name], number | boolean>>;
export type EndSigns = SignsOf<'lead'>;
export type Signs = { [Name in Group]?: SignsOf<Name> | undefined };
export type Weights = Record<string, Record<string, number>>;
