// Chooses among the proposals for a block, or refuses when none is nearly certain.
import type { Doubt } from '../planning/draft.ts';
import type { Proposal, Proposals } from '../proposals.ts';
import { Refused } from '../result.ts';
import { Forest, type FittedForest } from './forest.ts';
import fitted from './forests.json' with { type: 'json' };
import { chancesOf, isDoubted, priorOf, riskOf } from './odds.ts';
import { sitesOf, type Site } from './sites.ts';
import { onlyDeclares } from './surroundings.ts';

/** The chance that a proposal needs. A refusal costs one repair call, and a wrong merge may go unnoticed. */
const CERTAINTY = 0.95;
/** One that takes the block at its word, or only adds members, hangs less on meaning, which the signs show poorly. */
const CERTAINTY_IF_PLAIN = 0.88;
/** The signs of each removal take in the whole block, and the risks of so many would add up to a refusal. */
const MOST_REMOVALS = 200;
const ABOUT_REMOVAL = new Set<Doubt['name']>(['passedOver', 'unusualRemoval', 'looseCloser', 'lostTail']);

const forests = new Map<Site['kind'], Forest>();

const forestFor = (kind: Site['kind']): Forest =>
  forests.get(kind) ?? forests.set(kind, new Forest(fitted[kind] as unknown as FittedForest)).get(kind)!;

function refusalOf({ draft }: Proposal, riskiest: Site | undefined): Refused {
  const [doubt] = draft.doubts;
  const isRemoval = doubt ? ABOUT_REMOVAL.has(doubt.name) : riskiest?.kind === 'removal';
  return new Refused(isRemoval ? 'unaccounted-removal' : 'ambiguous', (doubt ?? riskiest)?.row.text);
}

export function choose({ proposals, obstacle }: Proposals): Proposal {
  const sweeping = proposals.find(({ draft }) => draft.removals.length > MOST_REMOVALS);
  if (sweeping) throw new Refused('unaccounted-removal', sweeping.draft.removals[0]!.gap.below!.row.text);
  const judged = proposals.map((proposal) =>
    sitesOf(proposal, proposals).map((site) => ({
      site,
      risk: riskOf(forestFor(site.kind).scoreOf(site.signs)),
    })),
  );
  const chances = chancesOf(
    judged.map((sites, at) => ({
      risk: sites.reduce((sum, { risk }) => sum + risk, 0),
      prior: priorOf(proposals[at]!),
    })),
  );
  const chosen = proposals.find(
    (each, at) =>
      chances[at]! >=
      ((each.standing.literal || onlyDeclares(each.draft)) && !isDoubted(each)
        ? CERTAINTY_IF_PLAIN
        : CERTAINTY),
  );
  if (chosen) return chosen;
  if (obstacle) throw new Refused(obstacle.reason, obstacle.line);
  throw refusalOf(proposals[0]!, judged[0]!.toSorted((a, b) => b.risk - a.risk)[0]?.site);
}
