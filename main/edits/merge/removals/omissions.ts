// A hurried model passes over comments, imports and neighbours with no marker. This tells that from a deletion.
import { isComment, preambleOf } from '../../../syntax/outline.ts';
import { holdsMembers } from '../../../syntax/statements.ts';
import { quotesMuch, type Draft, type Gap } from '../planning/draft.ts';
import { isRemovalNote } from '../block/note-wording.ts';
import { OmissionReader } from './omission-signs.ts';
import { oddsOf, type OmissionSigns } from './omission-weights.ts';
import { RemovalCheck } from './removals.ts';
import { Refused } from '../result.ts';
import { areReworded } from '../similarity.ts';

/** Natural logarithms of the odds that rows were passed over. From here on, they are not deleted. */
const DOUBTFUL = 0.2;
/** Comments stay. Code is refused even so, since the block would then do less than it shows. */
const LIKELY = 2;
/** The rules of thumb about what a block removes do not count. */
const UNLIKELY = -1.5;

/** A body that is written anew looks much like one with a forgotten marker, and is the more common. */
function limitFor({ replaced, endReplaced, opens, closes }: OmissionSigns): number {
  if (replaced && opens && closes) return Infinity;
  return replaced || endReplaced ? LIKELY : DOUBTFUL;
}

/** Returns the gaps whose comments are to stay. */
export function checkRemovals(
  draft: Draft,
  shown: Gap[],
  { keepsComments } = { keepsComments: true },
): Set<Gap> {
  const gaps = shown.filter(({ from, to, added }) => !areReworded(draft.source.rows.slice(from, to), added));
  const passedOver = new Set<Gap>();
  if (gaps.length === 0) return passedOver;
  const [reader, rules] = [new OmissionReader(draft, gaps), new RemovalCheck(draft)];
  for (const gap of gaps) {
    if (gap.added.some(({ text }) => isRemovalNote(text))) continue;
    const signs = reader.signsOf(gap);
    const odds = oddsOf(signs);
    const headsBelow = preambleOf(draft.source.rows, gap.below!.old).index === gap.from;
    const canStay =
      signs.remark && !signs.task && (gap.added.length === 0 || (headsBelow && !gap.added.some(isComment)));
    if (keepsComments && canStay && odds > LIKELY) passedOver.add(gap);
    else {
      const { row } = gap.below!;
      if (rules.isForgotten(gap)) throw new Refused('unaccounted-removal', row.text);
      if (odds > limitFor(signs)) draft.doubt('passedOver', row);
      if (rules.isUnusual(gap, odds > UNLIKELY)) {
        // A short block that shows an object with only new members is too likely to mean them as additions.
        const isEmptied = signs.opens && signs.closes && holdsMembers(gap.above!.old, draft.source.language);
        if (isEmptied && odds > DOUBTFUL && !quotesMuch(draft))
          throw new Refused('unaccounted-removal', row.text);
        draft.doubt('unusualRemoval', row);
      }
      draft.removals.push({ gap, signs });
    }
  }
  return passedOver;
}

/** New rows go above the comments, which belong to the row below. */
export function keepComments(draft: Draft, { above, below, added, from }: Gap): void {
  if (added.length === 0) return;
  const lines = draft.blockLines(above!.row.line + 1, below!.row.line, above!.shift);
  draft.edits.push({ from: above!.old.line + 1, to: draft.source.rows[from]!.line, lines });
}
