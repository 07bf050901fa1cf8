import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import { casesIn, fixtureNames, labelOf } from './written-cases.ts';

// Loaded by Node itself, since the test runner's modules take twice as long over so many cases.
const { mergeSnippet } = createRequire(import.meta.url)('./merge.ts') as typeof import('./merge.ts');

// The largest files are general practice and take minutes. `npm run test:cases` runs them whole.
const LARGE = 1000;
const EVERY = import.meta.env.MODE === 'cases' ? 1 : 10;

const files = fixtureNames().map((name) => {
  const all = casesIn(name);
  const cases = all.filter((_, at) => all.length <= LARGE || at % EVERY === 0);
  return [`${cases.length} of the ${all.length} cases in ${name}`, cases] as const;
});

it.each(files)('merges %s as they are labelled', async (_, cases) => {
  expect(cases).not.toHaveLength(0);
  for (const written of cases) {
    const { title, expected, refusal, isMissed } = written;
    const result = await mergeSnippet(written);
    if (isMissed) expect.soft(labelOf(written, result), `${title}: no longer missed`).toBeUndefined();
    else if (expected.length === 0)
      expect
        .soft(result, title)
        .toMatchObject({ status: 'refused', reason: expect.stringMatching(refusal || /./) });
    else if (refusal === undefined)
      expect.soft(result, title).toMatchObject({ status: 'merged', text: expect.toBeOneOf(expected) });
    else expect.soft(labelOf(written, result), title).toBeDefined();
  }
});
