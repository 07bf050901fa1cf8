// Turns one reading of a block into line edits, or refuses it.
import { isComment, marginOf, type Row } from '../../../syntax/outline.ts';

import type { Pair } from '../search/align.ts';
import {
  doubtRemovalUpToAnnotation,
  doubtRemovalUpToCloser,
  doubtRemovalUpToComment,
} from '../doubts/annotations.ts';
import { entryFollows, forbidsLastComma, withComma } from './commas.ts';
import {
  doubtLookalikes,
  doubtOtherBranches,
  doubtOtherGuards,
  doubtRepeatedContext,
} from '../doubts/context.ts';
import { raiseDoubts } from '../doubts/doubts.ts';
import { Draft, type Gap, type Manner } from './draft.ts';
import { gapsOf } from './gaps.ts';
import { fillHiddenGap } from '../seams/hidden.ts';
import { isRemovalNote, reportsRemoval } from '../block/note-wording.ts';
import { keepOuterWording, misquotedContext } from './misquotes.ts';
import { doubtHiddenCopies, doubtRepeatsBelow, removeMovedImports } from '../doubts/moves.ts';
import { namesOneOf, namesOnlySome } from '../seams/notes.ts';
import { checkRemovals } from '../removals/omissions.ts';
import { keepSkipped } from '../removals/skips.ts';
import { Refused } from '../result.ts';
import type { Scene } from '../scene.ts';
import { refuseShortenedSignposts } from '../doubts/signposts.ts';
import { similarity } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import { writeWhiteSpace } from './white-space.ts';
import {
  doubtJoinedTwins,
  refuseRetiredTwin,
  refuseTakenEntry,
  refuseTakenItem,
  refuseTakenNamedEntry,
  refuseTakenStub,
  refuseTakenSignature,
  refuseUnnamedEntry,
  refuseUnnamedHeader,
  refuseUnnamedTwin,
  refuseWrappedTwin,
} from '../doubts/twins.ts';

const DELETE_THIS =
  /^\W*(?:removed?|deleted?|削除)(?: this(?: line)?| me)?\W*$|^\W*(?:remove|delete) (?:this|these|the following)\b/i;

/** A removal note with these words does not stand for all that the block skips. */
const SPARES_SOME =
  /\b(?:keep|leave|except|the other|the rest|whichever|one of|carr(?:y|ies) (?:on|over)|as (?:they were|you had|before|usual)|stays?|remains?|unchanged|nothing else|only)\b|以外|残[しす]/i;

/** What is left of a comment that quotes a line and says that it goes, once the line is taken out. */
const STRUCK_OUT = /^\W*(?:(?:remove|delete)d?\b[\w ]*|.{0,6}削除.{0,6})\W*$/i;

/** A segment moves sideways as a whole. Rows that then differ from the file were indented anew on purpose. */
function withSegmentShifts(pairs: Pair[], { segments }: Snippet): Pair[] {
  const paired = new Set(pairs.map(({ row }) => row));
  let shift = 0;
  return pairs.map((pair, at) => {
    const previous = pairs[at - 1];
    if (!previous || segments[previous.row.index] !== segments[pair.row.index]) {
      const { parent } = pair.row;
      const isStillWrapped =
        previous && parent && !paired.has(parent) && segments[parent.index] !== segments[pair.row.index];
      if (!isStillWrapped) shift = pair.shift;
    }
    return pair.shift === shift ? pair : { ...pair, shift };
  });
}

function writePair(draft: Draft, pair: Pair, isMisquoted: boolean): void {
  const { snippet, source } = draft;
  const { row, old, kind, shift } = pair;
  const isStruckOut =
    isComment(row) &&
    !isComment(old) &&
    kind === 'changed' &&
    STRUCK_OUT.test(row.text.replace(old.text, ''));
  if (
    isStruckOut ||
    (kind === 'loose' && !isComment(row) && DELETE_THIS.test(row.text.slice(row.code.length)))
  ) {
    if (old.last > old.index || old.opener) throw new Refused('ambiguous', row.text);
    draft.removed.add(old);
    draft.edits.push({ from: old.line, to: old.line + 1, lines: [] });
    return;
  }
  const opensInPlace = row.parent && old.parent && row.parent.indent + shift === old.parent.indent;
  const keepsIndent =
    row.indent + shift === old.indent ||
    (row.inside === 'string' && row.indent === old.indent && opensInPlace);
  const written = draft.shift(snippet.lines[row.line]!, shift);
  let line = keepsIndent ? marginOf(source.lines[old.line]!) + written.trimStart() : written;
  const endsSegment = snippet.segments[row.index + 1] !== snippet.segments[row.index];
  const hasComma = row.code.endsWith(',');
  // A `;` matters when the file's last statement lacks it, and when the block carries a statement on.
  const isContinued =
    !endsSegment &&
    (old.code.endsWith(';')
      ? hasComma ||
        source.language.name === 'sql' ||
        /^(?:[.?|+]|&&|->)/.test(snippet.rows[row.index + 1]!.code)
      : row.code.endsWith(';') && source.language.content === 'style');
  if (isMisquoted && !isContinued) {
    const needsComma = hasComma && !endsSegment && !old.code.endsWith(';');
    line = needsComma ? withComma(source.lines[old.line]!, old, true) : source.lines[old.line]!;
  } else if (kind === 'exact' && keepsIndent && written === written.trimEnd()) {
    line = source.lines[old.line]!;
  } else if (
    endsSegment &&
    hasComma !== old.code.endsWith(',') &&
    row.balance === old.balance &&
    row.balance <= 0
  ) {
    const follows = entryFollows(source.rows, old.index + 1);
    if (follows ? !hasComma && !row.code.endsWith(';') : forbidsLastComma(source))
      line = withComma(line, row, follows);
  }
  draft.rewrite(old, line);
}

/** "Remove the listeners" right above `removeListeners()` says what that does. */
const titlesRemoval = (comment: Row, below: Row): boolean =>
  below.line === comment.line + 1 &&
  /remove|delete/i.test(below.code) &&
  !reportsRemoval(comment.text) &&
  !DELETE_THIS.test(comment.text);

function fillShownGap(draft: Draft, gap: Gap, above: Pair, below: Pair): void {
  const removes = gap.to > gap.from;
  const [note] = gap.added.filter(
    (row) =>
      (isComment(row) || row.text.startsWith('{/*')) &&
      !row.inside &&
      isRemovalNote(row.text) &&
      !titlesRemoval(row, draft.snippet.rows[row.index + 1]!),
  );
  const isReworded = (old: Row): boolean => isComment(old) && similarity(old, note!) >= 0.5;
  const isOnlyNote =
    note !== undefined &&
    gap.added.length === 1 &&
    !draft.source.rows.slice(gap.from, gap.to).some(isReworded);
  if (
    note &&
    !removes &&
    (DELETE_THIS.test(note.text) || (isOnlyNote && /removed|deleted|削除/i.test(note.text)))
  ) {
    throw new Refused('ambiguous', note.text);
  }
  if (isOnlyNote && removes && SPARES_SOME.test(note.text)) throw new Refused('ambiguous', note.text);
  if (isOnlyNote && namesOnlySome(note.text, draft, gap)) throw new Refused('unaccounted-removal', note.text);
  const [from, to] = [above.old.line + 1, below.old.line];
  let lines = draft.blockLines(above.row.line + 1, below.row.line, above.shift);
  if (isOnlyNote && removes && draft.source.rows.slice(gap.from, gap.to).some((row) => !isComment(row))) {
    const blanks = Math.max(note.line - above.row.line, below.row.line - note.line) - 1;
    lines = Array<string>(blanks).fill('');
  }
  const gone = draft.source.rows.slice(gap.from, gap.to);
  if (note && !isOnlyNote && namesOneOf(note.text, gone)) lines.splice(note.line - above.row.line - 1, 1);
  if (removes || gap.added.length > 0 || lines.length !== to - from) draft.edits.push({ from, to, lines });
}

export function plan(reading: Pair[], scene: Scene, isFramed: (row: Row) => boolean, manner?: Manner): Draft {
  const pairs = withSegmentShifts(reading, scene.snippet);
  const draft = new Draft(scene, isFramed, pairs, manner);
  raiseDoubts(draft, pairs);
  if (manner !== 'verbatim') {
    for (const pair of misquotedContext(draft, pairs)) draft.misquoted.add(pair);
    keepOuterWording(draft, pairs);
  }
  for (const pair of pairs) writePair(draft, pair, draft.misquoted.has(pair));
  writeWhiteSpace(draft, pairs);

  const { shown, hidden } = gapsOf(draft, pairs);
  const unframed = pairs.filter(({ row }) => !draft.isFramed(row));
  doubtRepeatedContext(draft, unframed);
  refuseShortenedSignposts(draft, pairs);
  doubtLookalikes(draft, pairs);
  doubtOtherBranches(draft, pairs);
  doubtOtherGuards(draft);
  doubtRemovalUpToAnnotation(draft, shown);
  doubtRemovalUpToComment(draft, shown);
  doubtRemovalUpToCloser(draft, shown);
  doubtJoinedTwins(draft, shown);
  refuseTakenSignature(draft, pairs);
  refuseUnnamedTwin(draft, pairs);
  refuseUnnamedEntry(draft, pairs);
  refuseUnnamedHeader(draft, pairs);
  refuseTakenItem(draft, pairs);
  refuseTakenEntry(draft, pairs);
  refuseTakenNamedEntry(draft, pairs);
  refuseTakenStub(draft, pairs);
  refuseWrappedTwin(draft, pairs);
  refuseRetiredTwin(draft, pairs);
  removeMovedImports(draft);
  doubtHiddenCopies(draft, pairs);
  doubtRepeatsBelow(draft, pairs);

  checkRemovals(draft, shown);
  const skipped = new Set(draft.skips.map(({ gap }) => gap));
  for (const gap of shown) {
    if (skipped.has(gap)) keepSkipped(draft, gap);
    else fillShownGap(draft, gap, gap.above!, gap.below!);
  }
  for (const gap of hidden) fillHiddenGap(draft, gap);
  return draft;
}
