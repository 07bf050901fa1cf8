// How the scores of sites come to the chances of proposals. The fitting and the referee share this.
import type { Draft } from '../draft.ts';

/** A site's score, with this added, is the natural logarithm of the odds that it is right. */
const USUAL = 3;
/** Most doubts are too rare for the forests to learn their worth, so a proposal with one starts from worse odds. */
const DOUBTED = 0.25;

export const priorOf = ({ doubts }: Draft): number =>
  doubts.some(({ name }) => name !== 'unbracketed') ? DOUBTED : 1;

/** Minus the logarithm of a site's chance, so that the risks of a proposal's sites add up. */
export const riskOf = (score: number): number => Math.log1p(Math.exp(-USUAL - score));

/** For each proposal, the chance that it is what was meant. The rest is the chance that none is. */
export function chancesOf(proposals: { risk: number; prior: number }[]): number[] {
  const odds = proposals.map(({ risk, prior }) => prior / Math.expm1(Math.max(risk, Number.EPSILON)));
  const total = odds.reduce((sum, each) => sum + each, 1);
  return odds.map((each) => each / total);
}
