// A beam search for the best readings of a block.
import type { Row } from '../../../syntax/outline.ts';
import { Candidates, type Deadline } from './candidates.ts';
import { isContext } from '../doubts/context.ts';
import type { Pins } from '../placing/frames.ts';
import { likeness, quotation, type Likeness } from './likeness.ts';
import { EMPTY, type Reading } from './reading.ts';
import type { Scene } from '../scene.ts';
import { Scorer } from './scorer.ts';

export interface Pair {
  row: Row;
  old: Row;
  kind: Likeness['kind'];
  /** The rows only resemble each other. */
  isDoubtful: boolean;
  /** How many columns further right the file is than the block. */
  shift: number;
}

export const pairOf = (row: Row, old: Row, shift: number): Pair => ({
  row,
  old,
  kind: row.text === old.text ? 'exact' : 'changed',
  isDoubtful: false,
  shift,
});

export const isSameReading = (a: Pair[], b: Pair[]): boolean =>
  a.length === b.length && a.every(({ row, old }, at) => row === b[at]!.row && old === b[at]!.old);

export interface Alignment {
  pairs: Pair[];
  score: number;
}

const BEAM_WIDTH = 24;
const BEAM_DEPTH = 36;
const LOST_ROW = 7;
const RIVALS = 4;
/** How far behind the best a reading may be and still go to the referee. */
export const RIVAL_DEPTH = 7;
const RENAMED: Likeness = { kind: 'changed', gain: 9, trust: 1 };

/** The best reading, and the few close behind it that put a segment somewhere else. Sorts `readings`. */
function withRivals(readings: Reading[]): Reading[] {
  if (readings.length < 2) return readings;
  const kept: Reading[] = [];
  for (const reading of readings.sort((a, b) => b.score - a.score)) {
    if (kept.length > RIVALS || reading.score <= readings[0]!.score - RIVAL_DEPTH) break;
    if (kept.every((other) => other.signature !== reading.signature)) kept.push(reading);
  }
  return kept;
}

function prune(readings: Reading[], deadlines: Deadline[], weights: number[]): Reading[] {
  const ranked = readings.map((reading) => {
    let promise = reading.score;
    for (const { row, index } of deadlines) {
      if (index <= (reading.old?.index ?? -1)) promise -= LOST_ROW * Math.max(0.5, weights[row.index]!);
    }
    return { reading, promise };
  });
  ranked.sort((a, b) => b.promise - a.promise);
  const kept: Reading[] = [];
  const counts = new Map<Row | undefined, number>();
  for (const { reading, promise } of ranked) {
    if (kept.length === BEAM_WIDTH || promise <= ranked[0]!.promise - BEAM_DEPTH) break;
    const count = counts.get(reading.old) ?? 0;
    counts.set(reading.old, count + 1);
    if (count <= RIVALS) kept.push(reading);
  }
  return kept;
}

function pairsOf(last: Reading): Pair[] {
  const pairs: Pair[] = [];
  for (let each = last; each.previous; each = each.previous) {
    pairs.push({
      row: each.row!,
      old: each.old!,
      kind: each.kind,
      isDoubtful: each.isDoubtful,
      shift: each.shift,
    });
  }
  return pairs.reverse();
}

/** The best reading first, then any that are too close to rule out. */
export function align({ snippet, source, novelty }: Scene, pins: Pins): Alignment[] {
  const candidates = new Candidates(snippet, source, novelty);
  const scorer = new Scorer(snippet, source);
  let readings = [EMPTY];
  const ahead = [...pins.values()];
  for (const row of snippet.rows) {
    const longer: Reading[] = [];
    const pin = pins.get(row);
    if (pin) ahead.shift();
    for (const old of pin ? [pin] : candidates.for(row, readings, scorer.weights[row.index] === 1)) {
      if (old.index >= (ahead[0]?.index ?? Infinity)) continue;
      const alike = pin
        ? quotation(old, source)
        : novelty.renamed.has(row)
          ? RENAMED
          : likeness(row, old, snippet, source);
      if (!alike) continue;
      const step = {
        row,
        old,
        likeness: alike,
        isContext: isContext(row, old, snippet, source),
        isPinned: !!pin,
      };
      const options: Reading[] = [];
      for (const reading of readings) {
        const option = old.index > (reading.old?.index ?? -1) && scorer.extend(reading, step);
        if (option) options.push(option);
      }
      longer.push(...withRivals(options));
      // Open brackets are paid for only later, so a balanced reading that is behind now may still win.
      if (options.length > 1 && options[0]!.imbalance !== 0)
        longer.push(...withRivals(options.filter((each) => each.imbalance === 0 && !longer.includes(each))));
    }
    if (longer.length > 0)
      readings = prune(
        pin ? longer : [...longer, ...readings],
        candidates.deadlinesAfter(row),
        scorer.weights,
      );
  }
  const finished = readings.map((reading) => ({
    ...reading,
    score: scorer.finish(reading),
    signature: reading.signature + (reading.row?.index ?? -1) * 2 ** 20 + (reading.old?.index ?? -1),
  }));
  return withRivals(finished).map((reading) => ({ pairs: pairsOf(reading), score: reading.score }));
}
