import type { Scene } from '../scene.ts';
import { endSignsOf } from './end-signs.ts';
import type { Choice } from './path.ts';
import { framedSignsOf, openSignsOf, spanSignsOf } from './span-signs.ts';
import type { Signs, Weights } from './weights.ts';

export function signsOf(choice: Choice, scene: Scene): Signs {
  const { placement, segment } = choice;
  const { lead, trail, from, to } = placement;
  if (!lead && !trail) return { unplaced: { landmarks: Math.log1p(segment.landmarks.length) } };
  const olds = scene.source.rows.slice(from, to + 1);
  const lost = olds.filter(({ text }) => !segment.texts.has(text));
  return {
    lead: lead && endSignsOf('lead', choice, scene),
    trail: trail && endSignsOf('trail', choice, scene),
    framed: lead && trail && framedSignsOf(choice, lost, scene),
    open: lead && trail ? undefined : openSignsOf(choice, lost, scene),
    span: spanSignsOf(choice, olds, lost, scene),
  };
}

/** Visits the signs that are present. */
export function eachSign(signs: Signs, visit: (group: string, name: string, strength: number) => void): void {
  const groups = signs as Record<string, Record<string, number | boolean> | undefined>;
  for (const group in groups) {
    const own = groups[group];
    for (const name in own) if (own[name]) visit(group, name, Number(own[name]));
  }
}

export function scoreOf(signs: Signs, weights: Weights): number {
  let score = 0;
  eachSign(signs, (group, name, strength) => (score += weights[group]![name]! * strength));
  return score;
}
