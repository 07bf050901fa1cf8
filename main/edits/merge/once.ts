// Models repeat a block that is merged already. With nothing new left in it, the code that it skips would read as deleted.
import { hash } from 'node:crypto';
import { mergeSnippet, type MergeResult } from './merge.ts';

type Input = Parameters<typeof mergeSnippet>[0];

/** By chat, a hash of each merged block together with the text that it gave. */
const merged = new WeakMap<object, Set<string>>();

const keyOf = ({ path, snippet }: Input, text: string): string =>
  hash('sha1', `${path}\0${snippet.trim()}\0${text}`);

/** Merges a block, unless the file is just as the same block left it earlier in the chat. */
export async function mergeOnce(chat: object, input: Input): Promise<MergeResult> {
  const known = merged.get(chat) ?? new Set();
  merged.set(chat, known);
  const { original } = input;
  if (original !== undefined && known.has(keyOf(input, original)))
    return { status: 'merged', text: original };
  const result = await mergeSnippet(input);
  if (result.status === 'merged') known.add(keyOf(input, result.text));
  return result;
}
