import type { BlockItem, BlockOutcome } from '../../../preload/contract/chat.ts';
import { Failure, phrase } from '../../../preload/contract/strings.ts';
import type { Phrase } from '../../../preload/contract/strings.ts';
import type { TurnContext } from '../../chat/context.ts';
import { explainCaution, explainRefusal } from '../../edits/refusals.ts';
import { explain } from '../../errors.ts';
import type { OpenFile, Proposal } from '../../review/ledger.ts';

export interface Target {
  file: OpenFile;
  /** Whether the model was shown all of the file, or the user chose it. */
  isSeenWhole: boolean;
  /** The block's path only resembles the file's, so it may be meant for a new file there. */
  mayMeanNewFile?: boolean;
}

/** Whether most of a file's lines are gone, as when a block is taken for the whole file. */
function dropsMostOf(before: string, after: string): boolean {
  const wordy = (text: string): string[] =>
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => /\p{L}/u.test(line));
  const kept = new Set(wordy(after));
  const lines = wordy(before);
  return lines.filter((line) => kept.has(line)).length < lines.length / 2;
}

async function merge(
  context: TurnContext,
  index: number,
  { file, isSeenWhole, mayMeanNewFile }: Target,
): Promise<BlockOutcome & { undo?: Proposal }> {
  const { transcript, ledger } = context;
  const block = transcript.item<BlockItem>(index);
  const { path, text: original } = file;
  const refuse = (...why: Phrase[]): BlockOutcome => ({ status: 'refused', why });

  const { mergeOnce } = await import('../../edits/merge/once.ts');
  const merged = await mergeOnce({ path, original, snippet: block.code }, ledger.latestEdits(path));
  let text: string;
  if (merged.status === 'merged') {
    text = merged.text;
  } else {
    if (original === undefined || merged.reason === 'empty') return refuse(explainRefusal(merged));
    transcript.update<BlockItem>(index, { outcome: { status: 'repairing' } });
    const { repair } = await import('./repair.ts');
    const repaired = await repair(context, { path, original, block, refusal: merged });
    if ('failed' in repaired) return refuse(explainRefusal(merged), repaired.failed);
    text = repaired.text;
  }

  if (text === original) return { status: 'unchanged', path };
  if (original !== undefined && (!isSeenWhole || mayMeanNewFile) && dropsMostOf(original, text)) {
    return refuse(
      phrase(mayMeanNewFile ? 'block.whichFile' : 'block.unseen', { path: block.path ?? path, paths: path }),
    );
  }
  const before = ledger.peek(path).version;
  const counts = ledger.stageText(file, text);
  return {
    status: 'staged',
    path,
    repaired: merged.status === 'refused',
    ...(merged.status === 'merged' && merged.departure !== undefined && { departure: merged.departure }),
    ...(merged.status === 'merged' && merged.cautions && { cautions: merged.cautions.map(explainCaution) }),
    ...counts,
    undo: { file: ledger.peek(path), next: before },
  };
}

/** Merges a code block into its file and stages the result, or records on the block why not. Returns what would take it back. */
export async function stageBlock(
  context: TurnContext,
  index: number,
  findTarget: () => Target,
): Promise<Proposal | undefined> {
  const { transcript, signal } = context;
  const finish = (outcome: BlockOutcome): void => transcript.update<BlockItem>(index, { outcome });
  const { closed, path } = transcript.item<BlockItem>(index);
  try {
    if (!closed) throw new Failure('block.cutOff');
    finish({ status: 'merging' });
    const { undo, ...outcome } = await merge(context, index, findTarget());
    finish(outcome);
    return undo;
  } catch (error) {
    finish({
      status: 'refused',
      why: [error === signal.reason ? phrase('block.stopped') : explain(error, path)],
    });
    return undefined;
  }
}
