// How the scores of sites come to the chances of proposals. The fitting and the referee share this.
import { quotesMuch } from '../planning/draft.ts';
import type { Proposal } from '../proposals.ts';

/** A site's score, with this added, is the natural logarithm of the odds that it is right. */
const USUAL = 3;
/** Most doubts are too rare for the forests to learn their worth, so a proposal with one starts from worse odds. */
const DOUBTED = 0.5;

/** Most doubts are about slips, which are not expected of a block that quotes much and can be taken at its word. */
export function isDoubted({ draft, standing }: Proposal): boolean {
  const isCareful = standing.literal !== undefined && quotesMuch(draft);
  return draft.doubts.some(({ name }) => (isCareful ? name === 'skippedDefinition' : name !== 'unbracketed'));
}

export const priorOf = (proposal: Proposal): number => (isDoubted(proposal) ? DOUBTED : 1);

/** Minus the logarithm of a site's chance, so that the risks of a proposal's sites add up. */
export const riskOf = (score: number): number => Math.log1p(Math.exp(-USUAL - score));

/** For each proposal, the chance that it is what was meant. The rest is the chance that none is. */
export function chancesOf(proposals: { risk: number; prior: number }[]): number[] {
  const odds = proposals.map(({ risk, prior }) => prior / Math.expm1(Math.max(risk, Number.EPSILON)));
  const total = odds.reduce((sum, each) => sum + each, 1);
  return odds.map((each) => each / total);
}
