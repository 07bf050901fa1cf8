import { addsMarker } from './markers.ts';
import { choose } from './referee/referee.ts';
import { render } from './render.ts';
import { refuse, Refused, type MergeResult } from './result.ts';
import { Source } from './source.ts';
import { survey } from './survey.ts';
import { verifyEdit, verifyMerge } from './verify.ts';

export type { MergeResult, Refusal, RefusalReason } from './result.ts';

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
  try {
    const source = new Source(path, original);
    const found = survey(snippet, source);
    const { edits, text } = Array.isArray(found)
      ? { edits: found, text: render(original, found) }
      : choose(found);
    return (await verifyMerge(source, edits, text)) ?? { status: 'merged', text };
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}
