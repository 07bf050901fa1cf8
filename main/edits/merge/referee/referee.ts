// Chooses among the proposals for a block, or refuses when none is nearly certain.
import type { Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { isInOrder } from '../search/variants.ts';
import type { Doubt, Draft } from '../planning/draft.ts';
import type { Proposal, Proposals } from '../proposals.ts';
import { refuse, Refused, type Refusal } from '../result.ts';
import { Forest, type FittedForest } from './forest.ts';
import fitted from './forests.json' with { type: 'json' };
import { chancesOf, isDoubted, priorOf, riskOf } from './odds.ts';
import { sitesOf, type Site } from './sites.ts';
import { onlyDeclares } from './surroundings.ts';

/** The chance that a proposal needs. A refusal costs one repair call, and a wrong merge may go unnoticed. */
const CERTAINTY = 0.95;
/** One that takes the block at its word, or only adds members, hangs less on meaning, which the signs show poorly. */
const CERTAINTY_IF_PLAIN = 0.88;
/** One that falls short with at least this is still the likeliest meaning. */
const LIKELY = 0.6;
/** The signs of each removal take in the whole block, and the risks of so many would add up to a refusal. */
const MOST_REMOVALS = 200;
const ROUNDS = 2;
/** No more proposals are sought once their number times the block's rows is past this. */
const MOST_WORK = 4000;
/** A segment is taken from another proposal if its risk is lower there by this much. */
const WORTH_BLENDING = 0.05;
const ABOUT_REMOVAL = new Set<Doubt['name']>([
  'passedOver',
  'skippedDefinition',
  'unusualRemoval',
  'looseCloser',
  'lostTail',
]);

const forests = new Map<Site['kind'], Forest>();

const forestFor = (kind: Site['kind']): Forest =>
  forests.get(kind) ?? forests.set(kind, new Forest(fitted[kind] as unknown as FittedForest)).get(kind)!;

function refusalOf({ draft }: Proposal, riskiest: Site | undefined): Refusal {
  const [doubt] = draft.doubts;
  const isRemoval = doubt
    ? ABOUT_REMOVAL.has(doubt.name)
    : riskiest?.kind === 'removal' || riskiest?.kind === 'skip';
  return refuse(isRemoval ? 'unaccounted-removal' : 'ambiguous', (doubt ?? riskiest)?.row.text);
}

interface Judged {
  proposal: Proposal;
  sites: { site: Site; risk: number }[];
  chance: number;
}

const sumOfRisks = (sites: Judged['sites']): number => sites.reduce((sum, { risk }) => sum + risk, 0);

/** The likeliest first. */
function judge(proposals: Proposal[]): Judged[] {
  const sweeping = proposals.find(({ draft }) => draft.removals.length > MOST_REMOVALS);
  if (sweeping) throw new Refused('unaccounted-removal', sweeping.draft.removals[0]!.gap.below!.row.text);
  const judged = proposals.map((proposal) => ({
    proposal,
    sites: sitesOf(proposal, proposals).map((site) => ({
      site,
      risk: riskOf(forestFor(site.kind).scoreOf(site.signs)),
    })),
  }));
  const chances = chancesOf(
    judged.map(({ proposal, sites }) => ({ risk: sumOfRisks(sites), prior: priorOf(proposal) })),
  );
  return judged.map((each, at) => ({ ...each, chance: chances[at]! })).sort((a, b) => b.chance - a.chance);
}

function isCertain({ proposal, chance }: Judged): boolean {
  const isPlain = (proposal.standing.literal || onlyDeclares(proposal.draft)) && !isDoubted(proposal);
  return chance >= (isPlain ? CERTAINTY_IF_PLAIN : CERTAINTY);
}

/** Each segment as the proposal has it in which it is least risky. A proposal varies only one segment of another. */
function blendOf(judged: Judged[], { snippet }: Draft): Pair[] {
  const alike = judged.filter(({ proposal }) => proposal.draft.snippet === snippet);
  return [...new Set(snippet.segments)].flatMap((segment) => {
    const isHere = ({ index }: Row): boolean => snippet.segments[index] === segment;
    const risks = alike.map(({ sites }) => sumOfRisks(sites.filter(({ site }) => isHere(site.row))));
    const at = risks.indexOf(Math.min(...risks));
    const { pairs } = alike[risks[at]! < risks[0]! - WORTH_BLENDING ? at : 0]!.proposal.draft;
    return [...pairs.values()].filter(({ row }) => isHere(row));
  });
}

/** Judges the proposals, and while none is certain, adds more that are near the best. The likeliest comes first. */
export function deliberate(found: Proposals): Judged[] {
  let judged = judge(found.proposals);
  for (let round = 0; round < ROUNDS && !(judged[0] && isCertain(judged[0])); round++) {
    const [best, known] = [judged[0]?.proposal, found.proposals.length];
    if (known * (best?.draft.snippet.rows.length ?? 0) > MOST_WORK) break;
    const blend = best && blendOf(judged, best.draft);
    if (blend && isInOrder(blend))
      found.blend(blend, best.draft.manner === 'passesOver' ? 'passesOver' : undefined);
    found.widen(best);
    if (found.proposals.length === known) break;
    judged = judge(found.proposals);
  }
  return judged;
}

export function choose(found: Proposals): Proposal {
  const [best] = deliberate(found);
  if (best && isCertain(best)) return best.proposal;
  const { reason, line } =
    found.obstacle ?? refusalOf(best!.proposal, best!.sites.toSorted((a, b) => b.risk - a.risk)[0]?.site);
  throw new Refused(reason, line, best && best.chance >= LIKELY ? best.proposal.text : undefined);
}
