// What a proposal does as a whole, and to each segment. Every site is judged in this light.
import {
  headOf,
  isAnnotation,
  isCloser,
  isComment,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers, isSameSubject } from '../../../syntax/statements.ts';
import { RIVAL_DEPTH, type Pair } from '../search/align.ts';
import type { Draft } from '../planning/draft.ts';
import { namesList } from '../block/markers.ts';
import { isWordy } from '../placing/quotations.ts';
import type { Proposal, Standing } from '../proposals.ts';
import { coverage, stemsOf } from '../similarity.ts';
import { isComplete, segmentsOf, type Marker } from '../block/snippet.ts';
import { namesOf } from './names.ts';
import type { Signs } from './forest.ts';

const CONTENTS = ['code', 'script', 'style', 'data', 'prose'];
const NESTINGS = ['brackets', 'indentation', 'tags', 'headings'];
const LITERAL_LEAD = 60;
const FIRMEST = 4;
const FILLER = stemsOf(
  'existing code rest file unchanged remains same stays keep before above below other previous omitted content here',
);

/** The written cases have small files. A larger count would tell the forests where a case is from, not what it means. */
export const upToFew = (count: number): number => Math.min(count, 6);

export const isQuoted = (pair: Pair | undefined): boolean => pair !== undefined && pair.kind !== 'changed';

/** Whether a segment leaves a block that it began in, with that block's header nowhere on show. */
const isTorn = (rows: Row[]): boolean =>
  !headOf(rows[0]!).parent &&
  rows.some((row) => (row.indent < rows[0]!.indent || isCloser(row)) && !row.opener);

const sizeOf = ({ removed, snippet, pairs }: Draft): number =>
  removed.size + snippet.rows.length - pairs.size;

/** Whether all that a draft does is to add declarations of new names, each below a marker. */
export function onlyDeclares({ snippet, source, pairs, removed, insertions }: Draft): boolean {
  const isNew = (row: Row): boolean => {
    const subject = source.subjectOf(row);
    return subject ? source.withSubject(subject).length === 0 : isComment(row) || isAnnotation(row);
  };
  return (
    removed.size === 0 &&
    [...pairs.values()].every(({ kind }) => kind === 'exact') &&
    insertions.reduce((sum, { rows }) => sum + rows.length, pairs.size) === snippet.rows.length &&
    insertions.length > 0 &&
    insertions.every(
      ({ rows, parent }) =>
        snippet.markers[rows[0]!.index] &&
        (!parent || holdsMembers(parent, source.language)) &&
        statementsIn(snippet.rows, rows[0]!.index, rows.at(-1)!.index + 1).every(isNew),
    )
  );
}

/** Whether a segment is nothing but whole definitions, each in place of the file's one of the same name. */
function redefines(rows: Row[], { snippet, source, pairs }: Draft): boolean {
  const isRedefined = (row: Row): boolean => {
    const [subject, old] = [source.subjectOf(row), pairs.get(row)?.old];
    return (
      subject?.kind === 'function' &&
      old !== undefined &&
      isComplete(row, snippet) &&
      source.withSubject(subject).every((each) => each === old) &&
      isSameSubject(subject, source.subjectOf(old))
    );
  };
  const statements = statementsIn(snippet.rows, rows[0]!.index, rows.at(-1)!.index + 1);
  return (
    statements.some(isRedefined) &&
    statements.every((row) => isRedefined(row) || isComment(row) || isAnnotation(row))
  );
}

/** Whether a proposal takes the block at its word, and how it compares with the others. */
function rivalrySigns(draft: Draft, { literal, origin }: Standing, proposals: Proposal[]): Signs {
  const literals = proposals.flatMap(({ standing }) => standing.literal ?? []);
  const others = proposals.flatMap((other) => (other.draft === draft ? [] : other.draft));
  const excess = (measure: (each: Draft) => number): number =>
    others.length > 0 ? measure(draft) - Math.min(...others.map(measure)) : 0;
  return {
    literal: literal && {
      is: true,
      alone: origin === 'literal',
      openEnds: literal.openEnds,
      lead: Math.min(
        LITERAL_LEAD,
        ...literals.flatMap((other) => (other === literal ? [] : other.cost - literal.cost)),
      ),
    },
    literals: literals.length,
    closedLiterals: literals.filter(({ openEnds }) => openEnds === 0).length,
    extraRemoved: excess(({ removed }) => removed.size),
    extraSize: excess(sizeOf),
    extraOrphans: excess((each) => namesOf(each).orphans),
    extraDangling: excess((each) => namesOf(each).dangling),
  };
}

export function blockSigns({ draft, standing, text }: Proposal, proposals: Proposal[]): Signs {
  const rivals = proposals.filter(
    (other) => other.standing !== standing && other.standing.origin === 'search',
  );
  const { snippet, source, pairs, removed, doubts } = draft;
  const all = [...pairs.values()];
  const quoted = all.filter(isQuoted).length;
  const ends = segmentsOf(snippet).flatMap((rows) => [rows[0]!, rows.at(-1)!]);
  return {
    ...rivalrySigns(draft, standing, proposals),
    rank: standing.rank,
    deficit: standing.deficit,
    placingDeficit: standing.placingDeficit,
    rivalPlacingDeficit: standing.rivalPlacingDeficit,
    failures: standing.failures,
    isPlain: standing.isPlain,
    origin: standing.origin === 'search',
    byName: standing.origin === 'byName',
    wider: standing.origin === 'wider',
    blend: standing.origin === 'blend',
    keepsTails: draft.manner === 'keepsTails',
    verbatim: draft.manner === 'verbatim',
    skips: draft.skips.length,
    orphans: namesOf(draft).orphans,
    dangling: namesOf(draft).dangling,
    unused: namesOf(draft).unused,
    ownIndent: standing.origin === 'ownIndent',
    lead: Math.min(RIVAL_DEPTH, ...rivals.map((other) => other.standing.deficit)) - standing.deficit,
    placingLead: standing.rivalPlacingDeficit - standing.placingDeficit,
    rivals: rivals.length,
    content: CONTENTS.indexOf(source.language.content),
    nesting: NESTINGS.indexOf(source.language.nesting),
    rows: snippet.rows.length,
    markers: snippet.markers.filter(Boolean).length,
    quoted,
    quotedShare: quoted / Math.max(1, snippet.rows.length),
    changed: all.length - quoted,
    added: snippet.rows.length - all.length,
    removed: removed.size,
    doubts: doubts.length,
    onlyDeclares: onlyDeclares(draft),
    quotedEnds: ends.filter((row) => pairs.get(row)?.kind === 'exact').length / ends.length,
    // A model that copies line by line breaks off in the middle of a block.
    tornEnds: segmentsOf(snippet).filter(isTorn).length,
    leastContext: Math.min(...segmentsOf(snippet).map((rows) => quotationFrom(rows[0], 1, draft).length)),
    reindentedQuotes:
      snippet.isRestyled || standing.origin === 'ownIndent'
        ? all.filter((pair) => isQuoted(pair) && pair.old.indent > 0).length / snippet.rows.length
        : -1,
    restyled: snippet.isRestyled,
    tabs: source.usesTabs,
    blockTabs: snippet.lines.some((line) => line.startsWith('\t')),
    innerMarkers: snippet.markers.filter((marker) => marker && marker.indent > 0).length,
    loose: all.filter(({ kind }) => kind === 'loose').length,
    changesNothing: text === source.text,
  };
}

/** The words of a marker that say what it hides. */
export const topicOf = (marker: Marker | undefined): Set<string> =>
  stemsOf(marker?.text ?? '').difference(FILLER);

/** The marker beside a row, if any, and whether it names the file's rows `olds`. */
export function markerSigns(marker: Marker | undefined, row: Row, olds: readonly Row[]): Signs {
  const topic = topicOf(marker);
  return {
    is: marker !== undefined,
    namesList: namesList(marker?.text),
    topic: topic.size,
    namesOld: coverage(topic, stemsOf(olds.map(({ text }) => text).join(' '))),
    namesNew: coverage(topic, stemsOf(row.text)),
    indent: marker ? Math.sign(marker.indent - row.indent) : 0,
    blanks: marker ? Math.max(row.line - marker.lastLine, marker.line - row.line) - 1 : -1,
  };
}

/** How many rows quote the file without a break, from a row of the block in one direction. */
export function quotationFrom(start: Row | undefined, step: 1 | -1, { snippet, pairs }: Draft): Row[] {
  const run: Row[] = [];
  const first = start && pairs.get(start);
  for (
    let at = start?.index ?? 0;
    first && snippet.segments[at] === snippet.segments[start.index];
    at += step
  ) {
    const pair = pairs.get(snippet.rows[at]!);
    if (!pair || !isQuoted(pair) || pair.old.index - first.old.index !== at - start.index) break;
    run.push(pair.row);
  }
  return run;
}

/**
 * How firmly quotations on one side hold a statement in place. Its own body does not count, nor do the rows of a
 * block that the file has several of.
 */
export function holdOn(row: Row, step: 1 | -1, { snippet, source, pairs }: Draft): number {
  const { rows, segments } = snippet;
  const isSole = ({ text }: Row): boolean => source.withText(text).length === 1;
  let hold = 0;
  for (
    let at = (step > 0 ? row.last : row.index) + step;
    segments[at] === segments[row.index] && hold < FIRMEST;
    at += step
  ) {
    const each = rows[at]!;
    if (!isQuoted(pairs.get(each))) continue;
    if (each.opener) hold += isSole(headOf(each)) ? 2 : 0.25;
    else hold += isSole(each) && isWordy(each) ? 2 : 0.5;
  }
  return hold;
}

export function segmentSigns(rows: Row[], draft: Draft): Signs {
  const { snippet, source, pairs, doubts } = draft;
  const own = rows.flatMap((row) => pairs.get(row) ?? []);
  const quoted = own.filter(isQuoted);
  const [first, last] = [rows[0]!, rows.at(-1)!];
  const isInside = ({ index }: Row): boolean => index >= first.index && index <= last.index;
  const span = own.length > 0 ? own.at(-1)!.old.index - own[0]!.old.index + 1 : 0;
  return {
    doubt: Object.fromEntries(doubts.filter(({ row }) => isInside(row)).map(({ name }) => [name, true])),
    rows: rows.length,
    quoted: quoted.length,
    soleQuotes: quoted.filter(({ row }) => isWordy(row) && source.withText(row.text).length === 1).length,
    quotedStatements: quoted.filter(({ row }) => row.last === row.index && !isCloser(row) && !isComment(row))
      .length,
    changed: own.length - quoted.length,
    added: rows.length - own.length,
    removed: span - own.length,
    lead: quotationFrom(first, 1, draft).length,
    trail: quotationFrom(last, -1, draft).length,
    redefines: redefines(rows, draft),
    framed: draft.isFramed(first),
    markedAbove: snippet.markers[first.index] !== undefined,
    markedBelow: snippet.markers[last.index + 1] !== undefined,
  };
}
