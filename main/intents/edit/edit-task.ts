// What Edit and the inline intents share: the form of a code block, and staging each block as it closes.
import { setTimeout as delay } from 'node:timers/promises';
import type { Attachment, BlockItem } from '../../../preload/contract/chat.ts';
import { showAttachments, type ShownFile } from '../../chat/attachments.ts';
import type { TurnContext } from '../../chat/context.ts';
import type { Proposal } from '../../review/ledger.ts';
import type { Task } from '../intent.ts';
import { stageBlock } from './stage-block.ts';
import { WorkingSet } from './working-set.ts';

const FENCE = '````';
/** Long enough for the request to have left. */
const REHEARSAL_DELAY_MS = 60;
const MOST_REHEARSED = 4;

export function isShellOrOutput(language: string): boolean {
  return /^(sh|bash|shell|zsh|console|powershell|text|output)$/.test(language);
}

export const BLOCK_FORM = `A program merges your code blocks into the files, so follow this form exactly:

${FENCE}ts
// filepath: src/cart.ts
// ...existing code...
export function total(items: Item[]): number {
  // ...existing code...
  const sum = items.reduce((a, item) => a + item.price, 0);
  return Math.round(sum);
}
// ...existing code...
${FENCE}

- The first line is a comment, in the file's own syntax, with "filepath:" and the path.
- Stand in for each unchanged stretch with an "...existing code..." comment, also at the start and the end.
- Copy two or three unchanged lines exactly on both sides of every change, and the header of the function or class that it is in.
- To delete lines, show the lines before and after them with nothing in between.
- Write a new file out in full.
- Change only files that you were shown, as they are now, and never one marked read-only. If you need another file, ask the developer to attach it.`;

/** Readies the merger for some files while the model thinks. The real merge meets any failure. */
async function rehearseFor(files: ShownFile[], signal: AbortSignal): Promise<void> {
  await delay(REHEARSAL_DELAY_MS, undefined, { signal });
  const { rehearse } = await import('../../edits/merge/rehearsal.ts');
  for (const { file } of files.filter(({ readOnly }) => !readOnly).slice(0, MOST_REHEARSED))
    if (!signal.aborted) await rehearse(file.path, file.text);
}

/** `extra` files join the working set for this message. A block that names no file goes to `defaultPath`, if any. */
export async function editTask(
  context: TurnContext,
  { extra, defaultPath }: { extra?: Attachment[]; defaultPath?: string } = {},
): Promise<Task> {
  const { transcript } = context;
  const { text: files, shown } = await showAttachments(context, extra);
  let workingSet = new WorkingSet(context, shown);

  // Files are merged side by side, and the blocks of one file in order.
  const queues = new Map<string, Promise<void>>();
  const taken: { index: number; undo?: Proposal }[] = [];
  let retracted = Promise.resolve();
  // Awaited in `finish`; until then a failure of the store must not count as unhandled.
  const quietly = (work: Promise<void>): Promise<void> => {
    work.catch(() => undefined);
    return work;
  };
  const firstBlock = new AbortController();
  void quietly(rehearseFor([...shown.values()], firstBlock.signal));
  return {
    context: files || 'No file is attached.',
    onBlock(index) {
      firstBlock.abort();
      const { path, closed, language } = transcript.item<BlockItem>(index);
      const written = path ?? (isShellOrOutput(language) || language === 'diff' ? undefined : defaultPath);
      const key = workingSet.queueFor(written ?? '');
      const merge = async (): Promise<void> => {
        const isUntargeted = written === undefined && closed;
        if (isUntargeted) transcript.update<BlockItem>(index, { outcome: { status: 'untargeted' } });
        const undo = isUntargeted
          ? undefined
          : await stageBlock(context, index, () => workingSet.target(written!));
        taken.push({ index, undo });
      };
      queues.set(key, quietly((queues.get(key) ?? retracted).then(merge)));
    },
    onRetract() {
      const takeBack = (): void => {
        for (const { index, undo } of taken.splice(0).reverse()) {
          if (undo) context.ledger.stage([undo]);
          transcript.update<BlockItem>(index, { outcome: undefined });
        }
        workingSet = new WorkingSet(context, shown);
      };
      retracted = quietly(Promise.all([retracted, ...queues.values()]).then(takeBack));
      queues.clear();
    },
    async finish() {
      firstBlock.abort();
      await Promise.all([retracted, ...queues.values()]);
    },
  };
}
