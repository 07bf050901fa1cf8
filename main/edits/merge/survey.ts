// Finds what a block can come to: one set of edits if that is beyond doubt, or else proposals for the referee.
import { isSameReading, type Pair } from './search/align.ts';
import type { Draft } from './planning/draft.ts';
import { planLiterally } from './literal/plan.ts';
import { readLiterally, type LiteralReading } from './literal/readings.ts';
import { noNovelty } from './search/novelty.ts';
import { readPlainly } from './search/plain.ts';
import { plan } from './planning/plan.ts';
import { mayBeReindented, propose, type Proposals } from './proposals.ts';
import { isSameText, render, type LineEdit } from './render.ts';
import { isOnlyRestyled, refuseMeantSpaces } from './block/restyling.ts';
import { Refused } from './result.ts';
import { wholeFileEdit } from './planning/rewrite.ts';
import type { Scene } from './scene.ts';
import { readSnippet, segmentsOf, type Snippet } from './block/snippet.ts';
import type { Source } from './source.ts';

/** A block that quotes this many rows exactly is copied with care. */
const CAREFUL = 8;
/** One that quotes this many may also remove more than a few rows in one place. */
const VERY_CAREFUL = 12;

/** A reading's draft, unless something casts doubt on it. That is left to the search. */
function undoubted(pairs: Pair[], scene: Scene): Draft | undefined {
  try {
    const draft = plan(pairs, scene, () => true);
    return draft.doubts.length === 0 ? draft : undefined;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

/** The edits for a carefully copied block that comes to one text, whether or not it is taken at its word. */
function soleLiteralEdits(readings: LiteralReading[], scene: Scene, draftOf: (pairs: Pair[]) => Draft | undefined): LineEdit[] | undefined {
  const { snippet, source } = scene;
  const pairs = readings[0]?.pairs ?? [];
  // Comments repeat whole, as those of overloads do.
  const endsInComment = segmentsOf(snippet).some((rows) => rows.at(-1)!.inside === 'comment');
  const draft =
    pairs.length < CAREFUL || snippet.isRestyled || endsInComment ? undefined : draftOf(pairs);
  if (!draft || (draft.losesMuch && pairs.length < VERY_CAREFUL)) return undefined;
  const text = render(source.text, draft.edits);
  const agrees = (reading: LiteralReading): boolean =>
    isSameText(text, render(source.text, planLiterally(reading.pairs, scene).edits));
  return readings.every(agrees) ? draft.edits : undefined;
}

export function snippetOf(block: string, source: Source): Snippet {
  const styled = readSnippet(block, source);
  return isOnlyRestyled(styled, source) ? readSnippet(block, source, true) : styled;
}

export function survey(
  block: string,
  source: Source,
  snippet = snippetOf(block, source),
): LineEdit[] | Proposals {
  refuseMeantSpaces(snippet, source);
  if (source.rows.length === 0 && snippet.markers.length > 0) {
    throw new Refused('marker-in-new-file', snippet.markers.find(Boolean)!.text);
  }
  if (snippet.rows.length === 0 && !snippet.markers[0]?.removalNotes.length) return [];
  const rewrite = wholeFileEdit(snippet, source);
  if (rewrite) return [rewrite];
  const scene = { snippet, source, novelty: noNovelty() };
  const plain = readPlainly(snippet, source);
  const tried = mayBeReindented(snippet, source) ? undefined : plain;
  const draft = tried && undoubted(tried, scene);
  if (draft && !draft.losesMuch) return draft.edits;
  const literal = readLiterally(snippet, source);
  const draftOf = (pairs: Pair[]): Draft | undefined => tried && isSameReading(pairs, tried) ? draft : undoubted(pairs, scene);
  return soleLiteralEdits(literal, scene, draftOf) ?? propose(block, snippet, source, { plain, literal });
}
