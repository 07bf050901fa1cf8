// Finds what a block can come to: one set of edits if that is beyond doubt, or else proposals for the referee.
import { isOnlyRestyled, refuseMeantSpaces } from './block/restyling.ts';
import { readSnippet, type Snippet } from './block/snippet.ts';
import { readLiterally } from './literal/readings.ts';
import type { Draft } from './planning/draft.ts';
import { wholeFileEdit } from './planning/rewrite.ts';
import { mayBeReindented, propose, type Proposals } from './proposals.ts';
import type { LineEdit } from './render.ts';
import { Refused } from './result.ts';
import { isSameReading, type Pair } from './search/align.ts';
import { noNovelty } from './search/novelty.ts';
import { readPlainly } from './search/plain.ts';
import { newNoticeEdit } from './seams/licence.ts';
import { newReleaseEdit } from './seams/releases.ts';
import { soleLiteralEdits, undoubted } from './shortcut.ts';
import type { Source } from './source.ts';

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
  const whole =
    wholeFileEdit(snippet, source) ?? newReleaseEdit(snippet, source) ?? newNoticeEdit(snippet, source);
  if (whole) return [whole];
  const scene = { snippet, source, novelty: noNovelty() };
  const plain = readPlainly(snippet, source);
  const tried = mayBeReindented(snippet, source) ? undefined : plain;
  const draft = tried && undoubted(tried, scene);
  if (draft && !draft.losesMuch) return draft.edits;
  const literal = readLiterally(snippet, source);
  const draftOf = (pairs: Pair[]): Draft | undefined =>
    tried && isSameReading(pairs, tried) ? draft : undoubted(pairs, scene);
  return soleLiteralEdits(literal, scene, draftOf) ?? propose(block, snippet, source, { plain, literal });
}
