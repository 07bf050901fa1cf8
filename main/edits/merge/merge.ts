import { addsMarker } from './markers.ts';
import { choose } from './referee/referee.ts';
import { render, type LineEdit } from './render.ts';
import { refuse, Refused, type MergeResult } from './result.ts';
import { Source } from './source.ts';
import { joinSpread, spreadAgain } from './spread.ts';
import { survey } from './survey.ts';
import { verifyEdit, verifyMerge } from './verify.ts';

export type { MergeResult, Refusal, RefusalReason } from './result.ts';

function editsFor(block: string, source: Source): LineEdit[] {
  const found = survey(block, source);
  return Array.isArray(found) ? found : choose(found).edits;
}

async function mergeBy(findEdits: () => LineEdit[], source: Source): Promise<MergeResult> {
  try {
    const edits = findEdits();
    const text = render(source.text, edits);
    return (await verifyMerge(source, edits, text)) ?? { status: 'merged', text };
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}

/** Merges a code block, in which markers may stand for unchanged code, into a file. */
export async function mergeSnippet(input: {
  path: string;
  /** Undefined for a new file. */
  original: string | undefined;
  snippet: string;
}): Promise<MergeResult> {
  const { path, original, snippet } = input;
  if (snippet.trim() === '') return refuse('empty');
  if (original === undefined) {
    const marker = addsMarker('', snippet);
    if (marker !== undefined) return refuse('marker-in-new-file', marker);
    const text = snippet.replace(/^\s*\n/, '').trimEnd() + (snippet.includes('\r\n') ? '\r\n' : '\n');
    return (await verifyEdit({ path, before: '', after: text })) ?? { status: 'merged', text };
  }
  // Classic Mac endings. Beside line feeds, a lone carriage return is part of its line.
  if (original.includes('\r') && !original.includes('\n')) {
    const result = await mergeSnippet({ path, original: original.replaceAll('\r', '\n'), snippet });
    return result.status === 'merged' ? { ...result, text: result.text.replaceAll('\n', '\r') } : result;
  }
  const source = new Source(path, original);
  const result = await mergeBy(() => editsFor(snippet, source), source);
  const joined = result.status === 'refused' && joinSpread(snippet, source);
  if (!joined) return result;
  const second = await mergeBy(() => spreadAgain(editsFor(joined.block, source), joined, source), source);
  return second.status === 'merged' ? second : result;
}
