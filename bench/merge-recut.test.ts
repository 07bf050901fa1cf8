import { expect, it } from 'vitest';
import { seeded } from './merge-fitting.ts';
import { putBack, withContext } from './merge-recut.ts';

const STEPS = ['open', 'lock', 'read', 'parse', 'store', 'close'];
const file = (steps: string[]): string =>
  `function run(job) {\n${steps.map((step) => `  ${step}(job);\n`).join('')}}\n`;
const caseOf = (result: string[]) => ({
  path: 'a.js',
  original: file(STEPS),
  snippet: '',
  expected: [file(result)],
});

it('shows exactly so many lines on each side of a change, and of a deletion', () => {
  expect(withContext(caseOf(STEPS.with(2, 'fetch')), 1)[0].snippet).toBe(
    '// ...existing code...\n  lock(job);\n  fetch(job);\n  parse(job);\n  // ...existing code...\n',
  );
  expect(withContext(caseOf(STEPS.toSpliced(2, 1)), 2)[0].snippet).toBe(
    '// ...existing code...\n  open(job);\n  lock(job);\n  parse(job);\n  store(job);\n  // ...existing code...\n',
  );
  expect(withContext(caseOf(STEPS), 1)).toEqual([]);
});

it('takes one statement out of a file, and shows it with one hint at its place', () => {
  const random = seeded(1);
  const cases = Array.from({ length: 60 }, () => putBack(caseOf(STEPS), random)).flat();
  // Each pair of neighbours, and the first and the last step in their function.
  expect(new Set(cases.map(({ snippet }) => snippet)).size).toBe(STEPS.length - 1 + 2);
  for (const { original, snippet, expected } of cases) {
    const missing = STEPS.filter((step) => !original.includes(step));
    expect([missing.length, expected]).toEqual([1, [file(STEPS)]]);
    expect(snippet).toContain(`  ${missing[0]}(job);\n`);
    expect(STEPS.filter((step) => snippet.includes(step)).length).toBeLessThan(3);
  }
});
