import { expect, it } from 'vitest';
import { mergeSnippet } from './merge.ts';
import { writtenCases } from './written-cases.ts';

it.each(writtenCases().map((each) => [each.title, each] as const))('%s', async (_, written) => {
  const { expected, refusal } = written;
  const result = await mergeSnippet(written);
  const isRefusal = expected.length === 0 || (refusal !== undefined && result.status === 'refused');
  expect(result).toMatchObject(
    isRefusal
      ? { status: 'refused', reason: expect.stringMatching(refusal || /./) }
      : { status: 'merged', text: expect.toBeOneOf(expected) },
  );
});
