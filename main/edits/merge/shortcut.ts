// Most blocks have one evident reading, and need neither the search nor the referee.
import { isCloser, type Row } from '../../syntax/outline.ts';
import { isDefinition } from '../../syntax/statements.ts';
import { segmentsOf } from './block/snippet.ts';
import { planLiterally } from './literal/plan.ts';
import type { LiteralReading } from './literal/readings.ts';
import { isWordy } from './placing/quotations.ts';
import { bySegment, isIdle, type Draft } from './planning/draft.ts';
import { plan } from './planning/plan.ts';
import { isSameText, render, type LineEdit } from './render.ts';
import { Refused } from './result.ts';
import type { Scene } from './scene.ts';
import { ALIKE, similarity } from './similarity.ts';
import { additionsOf } from './search/additions.ts';
import type { Pair } from './search/align.ts';
import { recursNearby } from './doubts/context.ts';

/** A block that quotes this many rows exactly is copied with care. */
const CAREFUL = 8;
/** One that quotes this many may also remove more than a few rows in one place. */
const VERY_CAREFUL = 12;
const NEAR = 3;
const BARE_OPENER = /^(?:if|while|for|assert|expect) ?\($/;

/** A definition with a new name and nothing quoted below it may be one more, though its body is much like that of the next. */
function retitles({ snippet, source, pairs, removed }: Draft): boolean {
  const isTitle = (row: Row): boolean => row.last > row.index && isDefinition(source.subjectOf(row));
  const isNew = (row: Row): boolean =>
    isTitle(row) && source.withSubject(source.subjectOf(row)!).length === 0;
  const isHeld = ({ last }: Row): boolean => {
    const next = snippet.rows[last + 1];
    return !!next && snippet.segments[last] === snippet.segments[last + 1] && !isCloser(next);
  };
  return (
    removed.size > 0 &&
    snippet.rows.some((row) => !pairs.has(row) && !isHeld(row) && isNew(row)) &&
    [...removed].some(isTitle)
  );
}

/** A new header for a definition that stays hidden may be an overload, or the same one changed. */
function redefines(draft: Draft): boolean {
  const { snippet, source, pairs } = draft;
  return snippet.rows.some((row) => {
    const isArrow = row.code.endsWith('=> {');
    const subject =
      row.last > row.index && (!row.parent || isArrow) && !pairs.has(row) && source.subjectOf(row);
    if (!subject || (subject.kind !== 'function' && !(isArrow && subject.kind === 'assignment')))
      return false;
    return source.withSubject(subject).some((old) => old.indent === row.indent && draft.isHidden(old));
  });
}

/** `if (` on a line of its own opens any long condition, so the statement may be one more. */
function opensAlike({ snippet, source, pairs, removed }: Draft): boolean {
  return bySegment([...pairs.values()], snippet).some(
    ([first]) =>
      BARE_OPENER.test(first!.row.code) &&
      !!snippet.markers[first!.row.index] &&
      !pairs.has(snippet.rows[first!.row.index + 1]!) &&
      removed.has(source.rows[first!.old.index + 1]!),
  );
}

/** New rows that the file has just above their segment may have been moved down. */
function repeatsAbove(draft: Draft): boolean {
  const { snippet, source, pairs } = draft;
  return bySegment([...pairs.values()], snippet).some(([first]) => {
    const above = source.rows.slice(Math.max(0, first!.old.index - NEAR), first!.old.index);
    const isCopy = (row: Row, old: Row): boolean =>
      row.text === old.text &&
      !pairs.has(row) &&
      row.parent === first!.row.parent &&
      row.indent === first!.row.indent;
    return above.some(
      (old) =>
        old.parent === first!.old.parent &&
        snippet.rows.some((row) => isCopy(row, old)) &&
        isWordy(old) &&
        draft.isHidden(old),
    );
  });
}

/** Between two headers, a declaration that the file goes on to use may just have been passed over. */
const dropsUnframed = ({ removals }: Draft): boolean =>
  removals.some(
    ({ gap, signs }) => gap.added.length === 0 && signs.usedInFile && signs.opens && !signs.quotedBelow,
  );

/** A block that marks its other omissions may mean the few imports above its first line to go. */
function skipsFirstImports({ snippet, source, pairs }: Draft): boolean {
  const above = source.rows[(pairs.get(snippet.rows[0]!)?.old.index ?? 0) - 1];
  if (!above || snippet.markers[0] || snippet.markers.length === 0) return false;
  const isImport = (row: Row | undefined): boolean => !!row && source.subjectOf(row)?.kind === 'import';
  return isImport(above) && !isImport(source.rows[above.index - 2]);
}

/** A body without a closer may end where its segment does, if the new rows say again what comes next. */
function restatesTail(draft: Draft): boolean {
  const { snippet, source, pairs } = draft;
  if (source.language.nesting !== 'indentation') return false;
  return bySegment([...pairs.values()], snippet).some((own) => {
    const { row, old } = own.at(-1)!;
    const next = source.rows[old.index + 1];
    if (!old.parent || next?.parent !== old.parent || snippet.markers[row.index + 1] || !draft.isHidden(next))
      return false;
    return snippet.rows.some(
      (each) => each.parent === row.parent && !pairs.has(each) && similarity(each, next) >= ALIKE,
    );
  });
}

/** The block may be dedented, or may mean the twin that has its own indent. */
function hasTwinInLine({ snippet, source, pairs }: Draft): boolean {
  const [first] = pairs.values();
  const isInLine = ({ indent }: Row): boolean => indent === first!.row.indent;
  return (
    !!first &&
    first.shift !== 0 &&
    first.row.last > first.row.index &&
    first.row === snippet.rows[0] &&
    source.withText(first.row.text).some(isInLine)
  );
}

/** A segment that takes rows out may only be adding to them, if one of its ends fits so as well. */
function mayOnlyAdd(draft: Draft): boolean {
  const { snippet, pairs, removed } = draft;
  return (removed.size === 0 ? [] : segmentsOf(snippet)).some((rows) => {
    const [start, end] = [rows[0]!, rows.at(-1)!].map((row) => pairs.get(row)?.old);
    return additionsOf(rows, draft).some(
      (other) =>
        (other.length > NEAR || other.some(({ row }) => isWordy(row))) &&
        (other[0]!.old === start || other.at(-1)!.old === end),
    );
  });
}

/** A segment that changes nothing, and frames no other, may be shown for a deletion between one of its ends and a twin. */
function mayDelete({ snippet, source, pairs }: Draft): boolean {
  const { rows, segments } = snippet;
  return bySegment([...pairs.values()], snippet).some((own) => {
    const [first, last] = [own[0]!, own.at(-1)!];
    const frames = ({ row }: Pair): boolean =>
      segments[row.last] !== segments[row.index] ||
      segments[row.opener?.index ?? row.index] !== segments[row.index];
    return (
      own.length > 1 &&
      isIdle(own, snippet) &&
      (rows.length === own.length || !own.some(frames)) &&
      (recursNearby(first.old, -1, source) || (!last.row.opener && recursNearby(last.old, 1, source)))
    );
  });
}

const SECOND_LOOKS = [
  retitles,
  redefines,
  opensAlike,
  repeatsAbove,
  restatesTail,
  hasTwinInLine,
  dropsUnframed,
  skipsFirstImports,
  mayOnlyAdd,
  mayDelete,
];

/** A reading's draft, unless something casts doubt on it. That is left to the search. */
export function undoubted(pairs: Pair[], scene: Scene): Draft | undefined {
  try {
    const draft = plan(pairs, scene, () => true);
    const isClear = draft.doubts.length + draft.skips.length === 0;
    return isClear && !SECOND_LOOKS.some((needsLook) => needsLook(draft)) ? draft : undefined;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

/** The edits for a carefully copied block that comes to one text, whether or not it is taken at its word. */
export function soleLiteralEdits(
  readings: LiteralReading[],
  scene: Scene,
  draftOf: (pairs: Pair[]) => Draft | undefined,
): LineEdit[] | undefined {
  const { snippet, source } = scene;
  const { pairs = [], openEnds } = readings[0] ?? {};
  // Comments repeat whole, as those of overloads do.
  const endsInComment = segmentsOf(snippet).some((rows) => rows.at(-1)!.inside === 'comment');
  const isFirm = pairs.length >= CAREFUL && openEnds === 0 && !snippet.isRestyled && !endsInComment;
  const draft = isFirm ? draftOf(pairs) : undefined;
  if (!draft || (draft.losesMuch && pairs.length < VERY_CAREFUL)) return undefined;
  const text = render(source.text, draft.edits);
  const agrees = (reading: LiteralReading): boolean =>
    isSameText(text, render(source.text, planLiterally(reading.pairs, scene).edits));
  return readings.every(agrees) ? draft.edits : undefined;
}
