// How the scores of sites come to the chances of proposals. The fitting and the referee share this.
import type { Draft } from '../draft.ts';

/** The natural logarithm of the odds for a proposal with no risk at all. Each site can only take from it. */
const BEST_ODDS = 9;

/** Most doubts are too rare for the forests to learn their worth, so a proposal with one starts from this risk. */
const DOUBTED = 1.5;

export const startingRiskOf = ({ doubts }: Draft): number =>
  doubts.some(({ name }) => name !== 'unbracketed') ? DOUBTED : 0;

/** About 0 for a site that scores well, and the score's negative for one that scores badly. */
export const riskOf = (score: number): number => Math.max(0, -score) + Math.log1p(Math.exp(-Math.abs(score)));

/** For each proposal's total risk, the chance that it is what was meant. The rest is the chance that none is. */
export function chancesOf(risks: number[]): number[] {
  const odds = risks.map((risk) => Math.exp(BEST_ODDS - risk));
  const total = odds.reduce((sum, each) => sum + each, 1);
  return odds.map((each) => each / total);
}
