import { expect, it } from 'vitest';
import { Forest } from './forest.ts';
import { chancesOf, riskOf } from './odds.ts';

it('adds up the leaves that a site reaches, and takes a missing sign for 0', () => {
  const forest = new Forest({
    signs: ['own.top.length', 'block.marked'],
    trees: [[0, 2.5, [1, 0.5, 1, 2], 4], 0.5, [1, 0.5, 10, 20]],
  });
  expect(forest.scoreOf({ own: { top: { length: 3 } }, block: { marked: true } })).toBe(24.5);
  expect(forest.scoreOf({ own: { top: { length: 2 } }, block: { marked: true } })).toBe(22.5);
  expect(forest.scoreOf({ own: { top: undefined } })).toBe(11.5);
});

it('trusts a lone safe proposal, but neither two equal ones nor a lone risky one', () => {
  const [safe, risky] = [5, -6].map((score) => ({ risk: riskOf(score), prior: 1 }));
  expect(chancesOf([safe])[0]).toBeGreaterThan(0.999);
  expect(Math.max(...chancesOf([safe, safe]))).toBeLessThan(0.5);
  expect(chancesOf([risky])[0]).toBeLessThan(0.1);
});

it('still trusts a proposal with fifty safe sites', () => {
  expect(chancesOf([{ risk: 50 * riskOf(5), prior: 1 }])[0]).toBeGreaterThan(0.98);
});
