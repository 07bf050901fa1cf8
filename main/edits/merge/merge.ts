import { readDirections, type Directed } from './block/directions.ts';
import { requoted } from './drift/mend.ts';
import { addsMarker } from './checks/written-markers.ts';
import { editsOutOfOrder } from './retries/order.ts';
import { reviewed } from './outcome/review.ts';
import { choose } from './referee/referee.ts';
import { isSameText, render, type LineEdit } from './render.ts';
import { refuse, Refused, type Caution, type MergeResult } from './result.ts';
import { restored, type Rewritten } from './retries/rewritten.ts';
import { idleMarkerIn, withSuspectedComments, withSuspectedMarkers } from './retries/second-thoughts.ts';
import { Source, splitLines } from './source.ts';
import { joinSpread } from './retries/spread.ts';
import { snippetOf, survey } from './survey.ts';
import { verifyEdit, verifyMerge } from './checks/verify.ts';
import { unheededNoteIn, writtenNoteIn } from './checks/written-notes.ts';

export type { Caution, Merged, MergeResult, Refusal, RefusalReason } from './result.ts';

function editsFor(block: string, source: Source, warn?: (caution: Caution) => void): LineEdit[] {
  const snippet = snippetOf(block, source);
  const found = survey(block, source, snippet);
  return reviewed(Array.isArray(found) ? found : choose(found).edits, snippet, source, warn);
}

async function mergeBy(
  findEdits: () => LineEdit[],
  source: Source,
  onRefusal?: (error: Refused) => void,
): Promise<MergeResult> {
  try {
    const edits = findEdits();
    const text = render(source.text, edits);
    return (await verifyMerge(source, edits, text)) ?? { status: 'merged', text };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    onRefusal?.(error);
    return error.refusal;
  }
}

const mergeRewritten = (rewritten: Rewritten, source: Source): Promise<MergeResult> =>
  mergeBy(() => {
    const edits = editsFor(rewritten.block, source);
    if (rewritten.allows?.(edits) === false) throw new Refused('ambiguous');
    return restored(edits, rewritten, source);
  }, source);

async function mergeInto(source: Source, block: string): Promise<MergeResult> {
  const cautions: Caution[] = [];
  const warn = (caution: Caution): void => void cautions.push(caution);
  let favourite: string | undefined;
  const merged = await mergeBy(
    () => editsFor(block, source, warn),
    source,
    (refused) => (favourite = refused.favourite),
  );
  const idle = merged.status === 'merged' ? idleMarkerIn(block, source, merged.text) : undefined;
  const first = idle === undefined ? merged : refuse('ambiguous', idle);
  if (first.status === 'merged') {
    const note = writtenNoteIn(block, source, first.text);
    if (!note) return cautions.length > 0 ? { ...first, cautions } : first;
    const others = splitLines(block).filter((line) => line !== note.line);
    return note.isCarriedOut ? mergeInto(source, others.join('\n')) : refuse('no-anchor', note.line);
  }
  for (const rewrite of [joinSpread, withSuspectedMarkers, withSuspectedComments, requoted]) {
    const rewritten = rewrite(block, source);
    const second = rewritten && (await mergeRewritten(rewritten, source));
    if (second?.status !== 'merged' || second.text === source.text) continue;
    // A guess at the block's form may settle a doubt, but not overturn what the block most likely says as it is.
    const isGuess = rewrite === joinSpread || rewrite === withSuspectedMarkers;
    if (isGuess && favourite !== undefined && !isSameText(favourite, second.text)) continue;
    if (rewritten?.bearsOut?.(second.text) ?? true) return second;
  }
  const sorted = await mergeBy(
    () => editsOutOfOrder(block, source, (part) => editsFor(part, source)),
    source,
  );
  return sorted.status === 'merged' && idle === undefined ? sorted : first;
}

async function mergeDirected(
  source: Source,
  { block, unfollowed, within, replacing }: Directed,
): Promise<MergeResult> {
  if (unfollowed !== undefined) return refuse('no-anchor', unfollowed);
  const result = await mergeInto(source, block);
  if (result.status === 'refused') return result;
  const lines = splitLines(result.text);
  const missed = within.find(({ definition }) => lines.join('\n').includes(definition));
  if (missed) return refuse('no-anchor', missed.direction);
  if (replacing === undefined) return result;
  const kept = new Set(lines);
  return source.lines.every((line) => kept.has(line)) ? refuse('no-anchor', replacing) : result;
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
  const directed = readDirections(snippet, source);
  const result = await (directed ? mergeDirected(source, directed) : mergeInto(source, snippet));
  const note = result.status === 'merged' ? unheededNoteIn(snippet, source, result.text) : undefined;
  return note === undefined ? result : refuse('no-anchor', note);
}
