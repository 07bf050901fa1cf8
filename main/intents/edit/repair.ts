// The one model call that is made when a block cannot be merged locally.
import { z } from 'zod';
import type { BlockItem, TextItem } from '../../../preload/contract/chat.ts';
import { english, phrase } from '../../../preload/contract/strings.ts';
import type { Phrase } from '../../../preload/contract/strings.ts';
import { fenced } from '../../chat/attachments.ts';
import type { TurnContext } from '../../chat/context.ts';
import { shorten } from '../../chat/history.ts';
import type { Refusal } from '../../edits/merge/merge.ts';
import { verifyEdit } from '../../edits/merge/checks/verify.ts';
import { explainRefusal } from '../../edits/refusals.ts';
import { replaceString } from '../../edits/replace.ts';
import { explain } from '../../errors.ts';
import { parseJsonIn } from '../../models/json-reply.ts';
import { BYTES_PER_TOKEN } from '../../models/tokens.ts';
import { strayLine } from './repair-check.ts';

const INSTRUCTIONS = `An abbreviated code block could not be merged into its file. Turn it into exact replacements.
Reply with JSON only: {"replacements":[{"old_string":"…","new_string":"…"}]}
Each old_string is copied exactly from the file and occurs in it once; they are applied in order. Each new line is copied exactly from the block. Never write a comment that stands for omitted code, and change nothing that the block does not. Where the block only misquotes a line, keep the file's. If you cannot tell where the block belongs, reply {"replacements":[]}.`;

const FILE_SHARE_OF_CONTEXT = 0.6;
const PLAN_CHARS = 2000;

const replySchema = z.object({
  replacements: z.array(z.object({ old_string: z.string(), new_string: z.string() })),
});

interface Case {
  path: string;
  original: string;
  block: BlockItem;
  refusal: Refusal;
}

async function question(
  { model, transcript }: TurnContext,
  { path, original, block, refusal }: Case,
): Promise<string> {
  const { abridge } = await import('../../edits/abridge.ts');
  const maxChars = model.contextTokens * BYTES_PER_TOKEN * FILE_SHARE_OF_CONTEXT;
  const file =
    original.length > maxChars ? abridge({ path, text: original, maxChars, hint: block.code }) : original;
  return [
    `The developer asked: ${shorten(transcript.turn.message.text, PLAN_CHARS)}`,
    `The block was introduced with: ${transcript.item<TextItem>(block.of).text.slice(0, block.start).slice(-PLAN_CHARS)}`,
    `File ${path}:\n${fenced(file)}`,
    `The block:\n${fenced(block.code)}`,
    `Why it was not merged: ${english(explainRefusal(refusal))}`,
  ].join('\n\n');
}

export async function repair(
  context: TurnContext,
  repairCase: Case,
): Promise<{ text: string } | { failed: Phrase }> {
  const { model, signal } = context;
  const { path, original, block } = repairCase;
  let answer: string;
  try {
    const messages = [{ role: 'user' as const, text: await question(context, repairCase) }];
    const reply = await model.stream(
      { purpose: 'repair', system: INSTRUCTIONS, messages, tools: [], temperature: 0 },
      { signal },
    );
    answer = reply.isCutOff ? '' : reply.text;
  } catch (error) {
    signal.throwIfAborted();
    return { failed: explain(error) };
  }

  const replacements = parseJsonIn(answer, replySchema)?.replacements ?? [];
  if (replacements.length === 0) return { failed: phrase('repair.noAnswer') };
  let text = original;
  for (const { old_string: old, new_string: next } of replacements) {
    const result = replaceString(text, old, next);
    if (result.status === 'replaced') text = result.text;
    else if (result.status !== 'unchanged') return { failed: phrase('repair.noMatch') };
  }
  if (text === original) return { failed: phrase('repair.noAnswer') };

  const isFaulty =
    (await verifyEdit({ path, before: original, after: text })) ?? strayLine(original, text, block.code);
  return isFaulty === undefined ? { text } : { failed: phrase('repair.failedCheck') };
}
