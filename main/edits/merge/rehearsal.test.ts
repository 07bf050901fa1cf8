import { expect, it, vi } from 'vitest';
import { mergeSnippet } from './merge.ts';
import { rehearse } from './rehearsal.ts';

vi.mock('./merge.ts', { spy: true });

it('merges into the start of one file of each language, whatever that holds', async () => {
  const text = `function fire(kiln) {\n${'  load(kiln);\n'.repeat(5000)}}\n`;
  const originals = () => vi.mocked(mergeSnippet).mock.calls.map(([{ original }]) => original!);
  await rehearse('a.ts', text);
  const count = originals().length;
  expect(count).toBeGreaterThan(1);
  expect(originals().every((each) => text.startsWith(each) && each.length < text.length / 10)).toBe(true);

  await rehearse('b.ts', text);
  expect(originals()).toHaveLength(count);
  await rehearse('empty.py', '');
  expect(originals()).toHaveLength(2 * count);
});
