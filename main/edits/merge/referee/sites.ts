// A site is one decision in a proposal that could be wrong.
import { isCloser, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import type { Draft } from '../planning/draft.ts';
import { isWordy } from '../placing/quotations.ts';
import type { Proposal } from '../proposals.ts';
import { segmentsOf } from '../block/snippet.ts';
import type { Signs } from './forest.ts';
import { removalSigns } from './removal-signs.ts';
import { insertionSigns, overwriteSigns } from './seam-signs.ts';
import { spanSigns } from './span-signs.ts';
import { blockSigns, holdOn, isQuoted, segmentSigns } from './surroundings.ts';

const FEW = 3;
const FIRM = 2;

export const SITE_KINDS = ['span', 'insertion', 'overwrite', 'removal', 'skip'] as const;

export interface Site {
  kind: (typeof SITE_KINDS)[number];
  /** The row of the block that a refusal would point to. */
  row: Row;
  signs: Signs;
}

/** The changed rows that lie so near an end of their segment that little holds them in place. */
function exposedChanges(rows: Row[], draft: Draft): Pair[] {
  const changed = rows.flatMap((row) => draft.pairs.get(row) ?? []).filter((pair) => !isQuoted(pair));
  const outermost = changed.length > 2 * FEW ? [...changed.slice(0, FEW), ...changed.slice(-FEW)] : changed;
  return outermost.filter(
    ({ row }) =>
      (!isCloser(row) || isWordy(row) || row === rows[0]) &&
      Math.min(holdOn(row, -1, draft), holdOn(row, 1, draft)) < FIRM,
  );
}

function sitesIn(draft: Draft): Site[] {
  return segmentsOf(draft.snippet).flatMap((rows) => {
    const segment = segmentSigns(rows, draft);
    const isHere = ({ index }: Row): boolean => index >= rows[0]!.index && index <= rows.at(-1)!.index;
    const site = (kind: Site['kind'], row: Row, own: Signs): Site => ({
      kind,
      row,
      signs: { segment, own },
    });
    return [
      site('span', rows[0]!, spanSigns(rows, draft)),
      ...draft.insertions
        .filter((each) => isHere(each.rows[0]!))
        .map((each) => site('insertion', each.rows[0]!, insertionSigns(each, draft))),
      ...exposedChanges(rows, draft).map((pair) => site('overwrite', pair.row, overwriteSigns(pair, draft))),
      ...draft.removals
        .filter(({ gap }) => isHere(gap.below!.row))
        .map((each) => site('removal', each.gap.below!.row, removalSigns(each, draft))),
      ...draft.skips
        .filter(({ gap }) => isHere(gap.below!.row))
        .map((each) => site('skip', each.gap.below!.row, removalSigns(each, draft))),
    ];
  });
}

/** Only the signs of the whole block change when rivals are added. */
const known = new WeakMap<Draft, Site[]>();

export function sitesOf(proposal: Proposal, proposals: Proposal[]): Site[] {
  const { draft } = proposal;
  const block = blockSigns(proposal, proposals);
  const sites = known.get(draft) ?? known.set(draft, sitesIn(draft)).get(draft)!;
  return sites.map((site) => ({ ...site, signs: { block, ...site.signs } }));
}
