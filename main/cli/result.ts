// What a finished run comes to.
import type { BlockItem, Turn } from '../../preload/contract/chat.ts';
import { english, phrase } from '../../preload/contract/strings.ts';
import { addsMarker } from '../edits/merge/checks/written-markers.ts';
import { isShellOrOutput } from '../intents/edit/edit-task.ts';

/** Beside blocks that were merged, one that names no file is usually an example, unless it abbreviates a file. */
function droppedBlocks(blocks: BlockItem[]): BlockItem[] {
  const hasStaged = blocks.some(({ outcome }) => outcome?.status === 'staged');
  return blocks.filter(
    ({ outcome, language, code }) =>
      outcome?.status === 'untargeted' && !isShellOrOutput(language) && (!hasStaged || addsMarker('', code)),
  );
}

/** Why the run does not count as done. */
export function problemsOf({ status, error, items }: Turn): string[] {
  const blocks = items.filter((item) => item.kind === 'block');
  const problems = blocks.flatMap(({ outcome, path }) =>
    outcome?.status === 'refused'
      ? [`${path ?? 'A code block'} was not changed: ${outcome.why.map(english).join(' ')}`]
      : [],
  );
  if (droppedBlocks(blocks).length > 0) problems.push(english(phrase('block.untargeted')));
  if (items.some((item) => item.kind === 'notice' && item.phrase.key === 'model.cutOff'))
    problems.push('The answer is incomplete.');
  if (error) problems.push(english(error));
  if (status === 'limit') problems.push('The step limit was reached. Go on with --chat.');
  if (status === 'cancelled') problems.push('Stopped.');
  return problems;
}

export function answerOf({ items }: Turn): string {
  return items.flatMap((item) => (item.kind === 'text' && item.text ? [item.text] : [])).join('\n\n');
}
