// A hurried model passes over comments, imports and neighbours with no marker. This tells that from a deletion.
import { isComment, preambleOf } from '../../../syntax/outline.ts';
import { holdsMembers } from '../../../syntax/statements.ts';
import { isRemovalNote } from '../block/note-wording.ts';
import { quotesMuch, type Draft, type Gap } from '../planning/draft.ts';
import { Refused } from '../result.ts';
import { areReworded } from '../similarity.ts';
import { isForgotten } from './forgotten.ts';
import { Losses } from './losses.ts';
import { OmissionReader } from './omission-signs.ts';
import { oddsOf, type OmissionSigns } from './omission-weights.ts';
import { canBeSkipped, skipsDefinition } from './skips.ts';
import { isUnusual } from './unusual.ts';

/** Natural logarithms of the odds that rows were passed over. From here on, their removal is doubted. */
const DOUBTFUL = 0.2;
/** Comments stay. */
const LIKELY = 2;
/** The rules of thumb about what a block removes do not count. */
const UNLIKELY = -1.5;

/** A body that is written anew looks much like one with a forgotten marker, and is the more common. */
function limitFor({ replaced, endReplaced, opens, closes }: OmissionSigns): number {
  if (replaced && opens && closes) return Infinity;
  return replaced || endReplaced ? LIKELY : DOUBTFUL;
}

function keepsComments({ source, manner }: Draft, gap: Gap, signs: OmissionSigns, odds: number): boolean {
  if (!signs.remark || signs.task || odds <= LIKELY || manner === 'verbatim') return false;
  const headsBelow = preambleOf(source.rows, gap.below!.old).index === gap.from;
  return gap.added.length === 0 || (headsBelow && !gap.added.some(isComment));
}

function doubtRemoval(draft: Draft, gap: Gap, signs: OmissionSigns, odds: number, losses: Losses): void {
  const { row } = gap.below!;
  if (isForgotten(losses, gap)) throw new Refused('unaccounted-removal', row.text);
  if (odds > limitFor(signs)) draft.doubt('passedOver', row);
  if (skipsDefinition(draft, gap, signs)) draft.doubt('skippedDefinition', row);
  if (!isUnusual(losses, gap, odds > UNLIKELY)) return;
  // A short block that shows an object with only new members is too likely to mean them as additions.
  const isEmptied = signs.opens && signs.closes && holdsMembers(gap.above!.old, draft.source.language);
  if (isEmptied && odds > DOUBTFUL && !quotesMuch(draft)) throw new Refused('unaccounted-removal', row.text);
  draft.doubt('unusualRemoval', row);
}

/** Notes each gap that loses rows in the draft, as one of its removals or as a skip, whose rows stay. */
export function checkRemovals(draft: Draft, shown: Gap[]): void {
  const gaps = shown.filter(({ from, to, added }) => !areReworded(draft.source.rows.slice(from, to), added));
  if (gaps.length === 0) return;
  const [reader, losses] = [new OmissionReader(draft, gaps), new Losses(draft)];
  for (const gap of gaps) {
    if (gap.added.some(({ text }) => isRemovalNote(text))) continue;
    const signs = reader.signsOf(gap);
    const odds = oddsOf(signs);
    const isSkipped =
      draft.manner === 'passesOver' &&
      canBeSkipped(draft, gap, signs) &&
      (odds > DOUBTFUL || skipsDefinition(draft, gap, signs) || isForgotten(losses, gap));
    if (isSkipped || keepsComments(draft, gap, signs, odds)) draft.skips.push({ gap, signs });
    else {
      doubtRemoval(draft, gap, signs, odds, losses);
      draft.removals.push({ gap, signs });
    }
  }
}
