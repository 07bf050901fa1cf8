// Chooses among the proposals for a block, or refuses when none is nearly certain.
import type { Row } from '../../../syntax/outline.ts';
import type { Doubt } from '../draft.ts';
import type { Proposal, Proposals } from '../proposals.ts';
import { Refused } from '../result.ts';
import { segmentsOf } from '../snippet.ts';
import { Forest, type FittedForest } from './forest.ts';
import fitted from './forests.json' with { type: 'json' };
import { chancesOf, priorOf, riskOf } from './odds.ts';
import { sitesOf, type Site } from './sites.ts';
import { isQuoted } from './surroundings.ts';

/** The chance that a proposal needs. A refusal costs one repair call, and a wrong merge may go unnoticed. */
const CERTAINTY = 0.85;
/** With little quoted, the result hangs on what the code means, which the signs show poorly. */
const CERTAINTY_IF_SPARE = 0.95;
const FEW_QUOTES = 8;
const ABOUT_REMOVAL = new Set<Doubt['name']>(['passedOver', 'unusualRemoval', 'looseCloser', 'lostTail']);

const forests = new Map<Site['kind'], Forest>();

const forestFor = (kind: Site['kind']): Forest =>
  forests.get(kind) ?? forests.set(kind, new Forest(fitted[kind] as unknown as FittedForest)).get(kind)!;

function isSpare({ draft: { snippet, pairs } }: Proposal): boolean {
  const isOpen = (row: Row): boolean => pairs.get(row)?.kind !== 'exact';
  return (
    [...pairs.values()].filter(isQuoted).length < FEW_QUOTES &&
    segmentsOf(snippet).some((rows) => isOpen(rows[0]!) || isOpen(rows.at(-1)!))
  );
}

function refusalOf({ draft }: Proposal, riskiest: Site | undefined): Refused {
  const [doubt] = draft.doubts;
  const isRemoval = doubt ? ABOUT_REMOVAL.has(doubt.name) : riskiest?.kind === 'removal';
  return new Refused(isRemoval ? 'unaccounted-removal' : 'ambiguous', (doubt ?? riskiest)?.row.text);
}

export function choose({ proposals, obstacle }: Proposals): Proposal {
  const judged = proposals.map((proposal) =>
    sitesOf(proposal, proposals).map((site) => ({
      site,
      risk: riskOf(forestFor(site.kind).scoreOf(site.signs)),
    })),
  );
  const chances = chancesOf(
    judged.map((sites, at) => ({
      risk: sites.reduce((sum, { risk }) => sum + risk, 0),
      prior: priorOf(proposals[at]!.draft),
    })),
  );
  const chosen = proposals.find(
    (each, at) => chances[at]! >= (isSpare(each) ? CERTAINTY_IF_SPARE : CERTAINTY),
  );
  if (chosen) return chosen;
  if (obstacle) throw new Refused(obstacle.reason, obstacle.line);
  throw refusalOf(proposals[0]!, judged[0]!.toSorted((a, b) => b.risk - a.risk)[0]?.site);
}
