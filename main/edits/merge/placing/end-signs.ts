// What speaks for or against the place of one end of a segment. weights.ts explains each sign.
import { headOf, isAnnotation, isComment, type Row } from '../../../syntax/outline.ts';
import type { Scene } from '../scene.ts';
import { similarity } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import { pathAt, placeIn, placeOn, type Choice } from './path.ts';
import { isWordy, type Quotation } from './quotations.ts';
import { counterpartOf } from './segment.ts';
import type { EndSigns } from './weights.ts';

const ALIKE = 0.6;

const headerOf = (row: Row): Row | undefined => row.opener ?? row.parent;

/** How a quotation sits under the headers above it. */
function nestingOf(quotation: Quotation, { placement, segment, path }: Choice, scene: Scene): EndSigns {
  const { snippet, source, novelty } = scene;
  const placeOf = (row: Row): Row | undefined =>
    placeIn(placement.lead, row) ??
    placeIn(placement.trail, row) ??
    placeOn(path, row) ??
    (novelty.fresh.has(row) ? undefined : counterpartOf(row, source));
  const signs: EndSigns = {};
  quotation.rows.forEach((row, at) => {
    const header = headerOf(row);
    if (!header || placeIn(quotation, header)) return;
    const [old, placed] = [quotation.olds[at]!, placeOf(header)];
    const oldHeader = row.opener ? old.opener : old.parent;
    if (placed && row.opener) signs[headOf(placed) === headOf(old) ? 'closesOwn' : 'closesOther'] = true;
    else if (placed) signs.escapes ||= old.index > placed.last;
    else if (!oldHeader || (oldHeader.text !== header.text && similarity(header, oldHeader) < ALIKE)) {
      signs.underUnlike = true;
      signs.underNew ||= header.index >= segment.first.index && isComplete(header, snippet);
    }
  });
  const outer = quotation.rows.map(headerOf).find((up) => up && up.index < segment.first.index);
  if (outer && (signs.closesOther || signs.escapes)) {
    // A header that ends a segment with a change in it is context, and does not say where the next change is.
    const { lead, trail } = pathAt(path, outer).placement ?? {};
    signs.leavesContext = !!placeIn(trail, outer) && lead?.rows.at(-1) !== trail!.rows[0];
  }
  return signs;
}

export function endSignsOf(side: 'lead' | 'trail', choice: Choice, scene: Scene): EndSigns {
  const { snippet, source, novelty } = scene;
  const { placement, segment, path } = choice;
  const quotation = placement[side]!;
  const { rows } = quotation;
  const outermost = rows[0]!;
  const isLead = side === 'lead';
  const after = !isLead && placement.lead ? placement.from - Number(segment.rows.length === 1) : path.floor;
  const [scopeStart, scopeEnd] = segment.scopeOf(outermost, path);
  const end = isLead ? segment.top : segment.bottom;
  const { equal, better } = end.rivalsOf(quotation, Math.max(after, scopeStart), scopeEnd);
  const wordy = rows.filter(isWordy);
  const hasMarker = snippet.markers[outermost.index + Number(!isLead)] !== undefined;
  const stopsInside = isLead && outermost.last >= outermost.index + rows.length && !isComment(outermost);
  return {
    quotes: true,
    length: Math.log(rows.length),
    words: Math.log1p(wordy.length),
    soleRow: wordy.some(({ text }) => source.withText(text).length === 1),
    best: wordy.length > 0 && equal + better === 0,
    equalled: Math.log1p(equal),
    bettered: better > 0,
    fresh: rows.every((row) => novelty.fresh.has(row)),
    annotation: wordy.length > 0 && wordy.every(isAnnotation),
    edgeOfFile: !hasMarker && (isLead ? placement.from === 0 : placement.to === source.rows.length - 1),
    ...nestingOf(quotation, choice, scene),
    opensBlock: isLead
      ? stopsInside && isComplete(outermost, snippet) && !source.subjectOf(outermost)
      : wordy.length > 0 && (outermost.balance > 0 || outermost.code.endsWith(':')),
  };
}
