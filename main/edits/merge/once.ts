// Models repeat a block that is merged already. With nothing new left in it, the code that it skips would read as deleted.
import { departureIn } from './departure.ts';
import { mergeSnippet, type Merged, type Refusal } from './merge.ts';

type Input = Parameters<typeof mergeSnippet>[0];

/** A file's text on each side of an edit. */
export interface EarlierEdit {
  before: string;
  after: string;
}

/** Merging may change a line's indent and its last comma. */
const linesIn = (text: string): Set<string> =>
  new Set(text.split('\n').map((line) => line.trim().replace(/,$/, '')));

/** Whether the block made this edit, and would do more to the edit's own result. */
async function misleadsAfter({ before, after }: EarlierEdit, input: Input): Promise<boolean> {
  const textFrom = async (original: string): Promise<string | undefined> => {
    const result = await mergeSnippet({ ...input, original });
    return result.status === 'merged' ? result.text : undefined;
  };
  return (await textFrom(before)) === after && (await textFrom(after)) !== after;
}

/** Merges a block, unless it made one of the earlier edits and the file still has what that added. */
export async function mergeOnce(
  input: Input,
  earlier: Iterable<EarlierEdit>,
): Promise<Refusal | (Merged & { departure?: string })> {
  const { original, snippet } = input;
  if (original === undefined) return mergeSnippet(input);
  let inBoth: Set<string> | undefined;
  for (const edit of earlier) {
    inBoth ??= linesIn(snippet).intersection(linesIn(original));
    const added = linesIn(edit.after).difference(linesIn(edit.before));
    const stands = edit.after === original || added.size > 0;
    if (stands && added.isSubsetOf(inBoth) && (await misleadsAfter(edit, input)))
      return { status: 'merged', text: original };
  }
  const result = await mergeSnippet(input);
  const departure = result.status === 'merged' ? departureIn(input, result.text) : undefined;
  return result.status === 'merged' && departure !== undefined ? { ...result, departure } : result;
}
