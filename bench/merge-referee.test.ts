import { expect, it } from 'vitest';
import { Forest } from '../main/edits/merge/referee/forest.ts';
import { chancesOf, riskOf } from '../main/edits/merge/referee/odds.ts';
import { SITE_KINDS } from '../main/edits/merge/referee/sites.ts';
import { fitForests } from './merge-referee.ts';

it('learns which sign makes a proposal wrong, in a form that the referee reads', () => {
  const contests = Array.from({ length: 600 }, (_, at) => {
    const [harm, noise] = [at % 10, at % 7];
    const sites = SITE_KINDS.map((kind) => ({
      kind,
      values: Float32Array.of(kind === 'removal' ? harm : 0, noise),
    }));
    return { weight: 1, entries: [{ isRight: harm < 7, prior: 1, sites }] };
  });
  const fitted = fitForests(contests, () => ['harm', 'noise']);
  const chanceAt = (harm: number): number => {
    const scores = SITE_KINDS.map((kind) =>
      new Forest(fitted[kind]).scoreOf({ harm: kind === 'removal' ? harm : 0, noise: 3 }),
    );
    return chancesOf([{ risk: scores.reduce((sum, score) => sum + riskOf(score), 0), prior: 1 }])[0];
  };
  expect(chanceAt(6)).toBeGreaterThan(0.95);
  expect(chanceAt(7)).toBeLessThan(0.05);
});
