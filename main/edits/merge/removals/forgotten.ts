// Rows that a block skips between two quoted rows are deleted, unless a marker was plainly forgotten.
import { isCloser, isComment, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import type { Gap } from '../planning/draft.ts';
import { hintsAtElision } from '../block/markers.ts';
import { coverage, similarity } from '../similarity.ts';
import { termsIn } from '../block/topics.ts';
import type { Losses } from './losses.ts';

const LONG_PASSAGE = 7;

/** Whether a comment says little but what some rows say, and is no mere copy of one. */
function describes({ text }: Row, rows: Row[]): boolean {
  const said = termsIn(text);
  const isCopy = rows.some(({ code }) => text.includes(code));
  return !isCopy && said.size > 0 && coverage(said, termsIn(rows.map(({ code }) => code).join(' '))) > 0.5;
}

/** Whether the comments that take the place of some code read as a marker in unknown words. */
function standsForCode({ added, below }: Gap, lost: Row[]): boolean {
  const isCommentedOut = lost.every(({ text }) =>
    added.some((row) => isComment(row) && row.text.endsWith(text)),
  );
  if (isCommentedOut) return false;
  const remarks = added.filter(
    (row) => isComment(row) && !row.inside && row.last === row.index && !/@\w|lint/.test(row.text),
  );
  const isDescribed =
    remarks.length > 0 &&
    remarks.length === added.length &&
    remarks.length <= 2 &&
    !lost.some((old) => isComment(old) || remarks.some(({ text }) => text.includes(old.code)));
  const isNew = ({ text }: Row): boolean =>
    !lost.some((old) => isComment(old) && similarity(old, { text }) >= 0.5);
  const endsBlock = remarks.length > 0 && remarks.at(-1) === added.at(-1) && isCloser(below!.row);
  const opensLikeMarker = ({ text }: Row): boolean =>
    /^\W*(?:\.{3}|…|existing|rest of|既存|省略)/i.test(text);
  const namesLost = ({ text }: Row): boolean => {
    const said = termsIn(text).difference(termsIn(added.map(({ code }) => code).join(' ')));
    const named = lost.filter(({ code }) => !termsIn(code).isDisjointFrom(said));
    return named.length > 1 && named.length > lost.length / 2;
  };
  return (
    isDescribed ||
    (lost.length >= added.length && !lost.some(isComment) && remarks.some(namesLost)) ||
    (endsBlock && !lost.some(isComment)) ||
    remarks.some((row) => opensLikeMarker(row) && isNew(row)) ||
    (lost.length > added.length && remarks.some((row) => hintsAtElision(row.text) && isNew(row)))
  );
}

/** A `case` whose new end is also the end of the next one must not swallow that one. */
function joinsCases({ above, below, added }: Gap, lost: Row[]): boolean {
  const isCase = ({ code }: Row): boolean => code.startsWith('case ');
  const holdsEnd = (label: Row): boolean => isCase(label) && below!.old.index <= label.bodyEnd;
  return lost.some(holdsEnd) && below!.row.indent >= above!.row.indent && !added.some(isCase);
}

/** A model that has a marker, and copies a long passage, does not reach for other words to save a line or two. */
function isTooSmallToElide(losses: Losses, { added }: Gap, { row }: Pair, lost: Row[]): boolean {
  const { segments } = losses.draft.snippet;
  const length = segments.lastIndexOf(segments[row.index]!) - segments.indexOf(segments[row.index]!) + 1;
  return (
    losses.hasMarkers &&
    lost.length <= 2 &&
    length >= LONG_PASSAGE &&
    !added.some((each) => hintsAtElision(each.text) || (isComment(each) && describes(each, lost)))
  );
}

function neededImportsIn(losses: Losses, gap: Gap): Row[] {
  return losses
    .droppedIn(gap)
    .filter(
      (row) =>
        losses.draft.source.subjectOf(row)!.kind === 'import' &&
        !/^(?:#|@|using|require)|\*/.test(row.code) &&
        !losses.isUnusedImport(row, gap),
    );
}

/** A last import that was moved up would take all those between with it, though the code still needs them. */
function dropsUsedImports(losses: Losses, gap: Gap): boolean {
  const isLast = losses.draft.snippet.markers[gap.below!.row.index + 1] !== undefined;
  return gap.added.length === 0 && isLast && neededImportsIn(losses, gap).length > 3;
}

/** What no odds would justify: a great loss, needed imports lost by a move, joined cases, or code given for a comment. */
export function isForgotten(losses: Losses, gap: Gap): boolean {
  const lost = losses.lostIn(gap);
  return (
    lost.length - gap.added.length > LARGEST_SILENT_REMOVAL ||
    (gap.added.length === 0 && lost.length < gap.to - gap.from && neededImportsIn(losses, gap).length > 1) ||
    dropsUsedImports(losses, gap) ||
    joinsCases(gap, lost) ||
    (lost.length > 0 && standsForCode(gap, lost) && !isTooSmallToElide(losses, gap, gap.below!, lost))
  );
}
