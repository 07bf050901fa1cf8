import fc from 'fast-check';
import { expect, it } from 'vitest';
import { wordsIn } from './similarity.ts';
import { Source } from './source.ts';

it('finds the rows that hold a word, before and after it builds its index', () => {
  const word = fc.stringMatching(/^[ab_1]{1,3}$/);
  const line = fc.array(fc.oneof(word, fc.constantFrom(' ', '.', '(', '  ')), { maxLength: 6 });
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), word, fc.boolean(), (lines, wanted, isIndexed) => {
      const source = new Source('a.txt', lines.map((parts) => parts.join('')).join('\n'));
      for (let at = 0; isIndexed && at < 300; at++) source.withWord(`other${at}`);
      const holders = source.rows.filter((row) => wordsIn(row).has(wanted));
      expect(source.withWord(wanted).map(({ index }) => index)).toEqual(holders.map(({ index }) => index));
    }),
    { seed: 1, numRuns: 200 },
  );
});
