// What speaks for or against all that a placement would replace. weights.ts explains each sign.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import type { Scene } from '../scene.ts';
import { coverage, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';
import type { Choice } from './path.ts';
import { isWordy, shiftOf } from './quotations.ts';
import type { Segment } from './segment.ts';
import type { SignsOf } from './weights.ts';

const NEAR = 2 * LARGEST_SILENT_REMOVAL;

/** How many of the hidden rows just past an end of a placement the segment shows too. */
function repeatsBeyond(end: number, step: 1 | -1, segment: Segment, source: Source): number {
  let count = 0;
  for (let at = 1; at <= Math.min(segment.rows.length + 2, LARGEST_SILENT_REMOVAL); at++) {
    const old = source.rows[end + at * step];
    if (old && segment.texts.has(old.text) && isWordy(old)) count++;
  }
  return count;
}

export function framedSignsOf(choice: Choice, lost: Row[], { source, novelty }: Scene): SignsOf<'framed'> {
  const { placement, segment } = choice;
  const [lead, trail] = [placement.lead!, placement.trail!];
  const { rows, first, last } = segment;
  const [span, quoted] = [placement.to - placement.from + 1, lead.rows.length + trail.rows.length];
  const isIdle = span === rows.length && lost.length === 0 && quoted >= rows.length;
  const leadsOutside = (row: Row): boolean =>
    row.last > last.index || (row.opener?.index ?? Infinity) < first.index;
  const isSignpost = isIdle && rows.some(leadsOutside);
  const losesAny = lost.length > 0;
  return {
    ...sizeSignsOf(choice, lost),
    overlaps: Math.log1p(Math.max(0, quoted - Math.min(rows.length, span))),
    sheared: shiftOf(lead) !== shiftOf(trail),
    losesAny,
    replacedAlike:
      losesAny && coverage(wordsIn({ text: lost.map(({ text }) => text).join(' ') }), segment.words),
    onlyRemoves: losesAny && quoted >= rows.length,
    closesNew: last.opener !== undefined && novelty.fresh.has(last.opener),
    losesToNew: losesAny && trail.rows.every((row) => novelty.fresh.has(row)),
    repeats: Math.log1p(repeatsBeyond(placement.to, 1, segment, source)),
    idle: isIdle && !isSignpost,
    signpost: isSignpost,
  };
}

export function openSignsOf(choice: Choice, lost: Row[], { source, novelty }: Scene): SignsOf<'open'> {
  const { placement, segment } = choice;
  const { lead, trail, from, to } = placement;
  const quotation = (lead ?? trail)!;
  return {
    ...sizeSignsOf(choice, lost),
    above: !lead,
    bare: !quotation.rows.some(isWordy),
    fresh: quotation.rows.every((row) => novelty.fresh.has(row)),
    knownFirst: !lead && source.withText(segment.first.text).length > 0 && isWordy(segment.first),
    repeats: Math.log1p(repeatsBeyond(lead ? to : from, lead ? 1 : -1, segment, source)),
    splitsBlock: !!lead && (source.rows[to + 1]?.indent ?? 0) > segment.last.indent + shiftOf(lead),
  };
}

function sizeSignsOf({ placement: { from, to }, segment }: Choice, lost: Row[]): SignsOf<'framed' | 'open'> {
  const growth = segment.rows.length - (to - from + 1);
  return {
    is: true,
    unbalanced: !segment.balances(from, to),
    grows: Math.log1p(Math.max(0, growth)),
    shrinks: Math.log1p(Math.max(0, -growth)),
    lost: Math.log1p(lost.length),
  };
}

export function spanSignsOf(choice: Choice, olds: Row[], lost: Row[], scene: Scene): SignsOf<'span'> {
  const { snippet } = scene;
  const { placement, segment, path } = choice;
  const { lead, trail, from, to } = placement;
  const shift = shiftOf((lead ?? trail)!);
  const outside = segment.landmarks.filter(({ index }) => index < from || index > to);
  const isNear = ({ index }: Row): boolean => index > Math.max(from - NEAR, path.floor) && index < to + NEAR;
  const isInFlow = (old: Row): boolean => !old.inside && !isComment(old) && old.code[0] !== '#';
  const isDedented = path.shift === undefined && shift > 0 && snippet.rows.some(({ indent }) => indent === 0);
  return {
    kept: Math.log1p(olds.length - lost.length),
    guts: olds.length - segment.rows.length > LARGEST_SILENT_REMOVAL,
    joins: olds.some((old) => old.indent < segment.margin + shift && isInFlow(old)),
    // Models end with a marker out of habit, so only the one above counts.
    emptyMarkers: !!lead && !!snippet.markers[segment.first.index] && from === path.floor + 1,
    mayBeTaken: !!lead && from <= (path.placement?.to ?? -1),
    dedented: isDedented,
    shifted: !isDedented && shift !== (path.shift ?? 0),
    landmarksOutside: Math.log1p(outside.length),
    landmarksBeside: Math.log1p(outside.filter(isNear).length),
  };
}
