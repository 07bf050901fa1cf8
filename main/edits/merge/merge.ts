import { isDefinition, isSameSubject } from '../../syntax/statements.ts';
import { align, type Pair } from './align.ts';
import { Frames } from './placing/frames.ts';
import { addsMarker } from './markers.ts';
import { findNovelty, noNovelty } from './novelty.ts';
import { readPlainly } from './plain.ts';
import { plan } from './plan.ts';
import { render, type LineEdit } from './render.ts';
import { Duplicate, refuse, Refused, type MergeResult } from './result.ts';
import { wholeFileEdit } from './rewrite.ts';
import { isComplete, readSnippet, type Snippet } from './snippet.ts';
import { Source } from './source.ts';
import { verifyEdit, verifyMerge } from './verify.ts';

export type { MergeResult, Refusal, RefusalReason } from './result.ts';

/** The edits for a block that needs no search. Whatever casts doubt on them is left to the search. */
function mergePlainly(snippet: Snippet, source: Source): LineEdit[] | undefined {
  const pairs = readPlainly(snippet, source);
  try {
    return pairs && plan(pairs, { snippet, source, novelty: noNovelty() }, () => true);
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

/** The edits that every plausible reading of the block agrees on. */
function mergeBySearch(snippet: Snippet, source: Source): LineEdit[] {
  const scene = { snippet, source, novelty: findNovelty(snippet, source) };
  const frames = new Frames(scene);
  const editsFor = (reading: Pair[]): LineEdit[] => plan(reading, scene, (row) => frames.isFramed(row));
  const [best = [], ...rivals] = align(scene, frames.certain);
  // The search goes row by row and the placing by whole segments. Where they differ, both must give one text.
  for (const pins of frames.rivalsOf(best)) rivals.push(align(scene, pins)[0]!);
  if (best.length === 0 && snippet.markers.length === 0) throw new Refused('fragment', snippet.rows[0]!.text);
  const edits = editsFor(best);
  const text = rivals.length > 0 && render(source.text, edits);
  // A definition that is shown in part cannot be new, so a reading that takes it for new is no rival.
  const isFound = ({ row, old }: Pair): boolean =>
    isDefinition(source.subjectOf(row)) &&
    !isComplete(row, snippet) &&
    (scene.novelty.renamed.has(row) || isSameSubject(source.subjectOf(row), source.subjectOf(old)));
  const found = rivals.length > 0 ? best.filter(isFound) : [];
  for (const rival of rivals) {
    if (found.some(({ row }) => rival.every((pair) => pair.row !== row))) continue;
    try {
      if (render(source.text, editsFor(rival)) === text) continue;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // A rival that cannot be carried out is no reason to doubt a reading that overwrites nothing.
      const isImpossible = error.refusal.reason === 'no-anchor' || error.refusal.reason === 'syntax';
      if (error instanceof Duplicate) continue;
      if (isImpossible && edits.every(({ from, to }) => from === to)) continue;
    }
    const disputed = best.find((pair, at) => pair.old !== rival[at]?.old) ?? rival[best.length];
    throw new Refused('ambiguous', disputed?.row.text);
  }
  return edits;
}

function editsOf(block: string, source: Source): LineEdit[] {
  const snippet = readSnippet(block, source);
  if (source.rows.length === 0 && snippet.markers.length > 0) {
    throw new Refused('marker-in-new-file', snippet.markers.find(Boolean)!.text);
  }
  if (snippet.rows.length === 0 && !snippet.markers[0]?.removalNotes.length) return [];
  const rewrite = wholeFileEdit(snippet, source);
  return rewrite ? [rewrite] : (mergePlainly(snippet, source) ?? mergeBySearch(snippet, source));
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
  try {
    const source = new Source(path, original);
    const edits = editsOf(snippet, source);
    const text = render(original, edits);
    return (await verifyMerge(source, edits, text)) ?? { status: 'merged', text };
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}
