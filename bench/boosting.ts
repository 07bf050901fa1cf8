// Grows decision trees on gradients, one Newton step for each tree.
import type { Tree } from '../main/edits/merge/referee/forest.ts';

const BINS = 24;
/** A bin holds the sums of slope and curvature, and a count. */
const CELL = 3;
const WIDTH = CELL * (BINS + 1);
/** The limits are chosen from about this many examples. */
const SAMPLE = 20_000;

export interface Growth {
  depth: number;
  /** The share of a Newton step that a tree takes. */
  rate: number;
  /** Pulls the leaves with little evidence towards 0. */
  penalty: number;
  smallestGain: number;
  smallestLeaf: number;
}

/** Limits that cut the values into at most `BINS` runs. They are rounded, since they are stored as text. */
function limitsOf(values: Float32Array): number[] {
  const sorted = values.toSorted();
  const distinct = sorted.filter((value, at) => value !== sorted[at - 1]);
  const spaced = (all: ArrayLike<number>): number[] =>
    Array.from({ length: BINS / 2 }, (_, at) => all[Math.floor(((at + 0.5) * all.length * 2) / BINS)]!);
  const picked = distinct.length <= BINS ? [...distinct] : [...spaced(sorted), ...spaced(distinct)];
  return [...new Set(picked.map((value) => Math.ceil(value * 100 - 1e-3) / 100 + 0.001))]
    .map((limit) => Number(limit.toFixed(3)))
    .sort((a, b) => a - b);
}

function binOf(value: number, limits: number[]): number {
  let bin = 0;
  while (bin < limits.length && limits[bin]! < value) bin++;
  return bin;
}

export class Grower {
  /** The sum of the trees so far, by example. */
  readonly scores: Float64Array;
  readonly #limits: number[][];
  /** Each example's bin for each sign, example by example. */
  readonly #bins: Uint8Array;
  /** The same, sign by sign. Each order suits the memory for one of the loops. */
  readonly #columns: Uint8Array[];
  readonly #growth: Growth;
  readonly #slopes: Float64Array;
  readonly #curvatures: Float64Array;
  #members: number[] = [];

  /** `examples[i][sign]` is a value. An example may lack the last signs, which then count as 0. */
  constructor(examples: Float32Array[], signs: number, growth: Growth) {
    const sample = examples.filter((_, at) => at % Math.ceil(examples.length / SAMPLE) === 0);
    this.#limits = Array.from({ length: signs }, (_, sign) =>
      limitsOf(Float32Array.from(sample.map((values) => values[sign] ?? 0))),
    );
    this.#bins = new Uint8Array(examples.length * signs);
    this.#columns = this.#limits.map(() => new Uint8Array(examples.length));
    examples.forEach((values, at) => {
      for (let sign = 0; sign < signs; sign++) {
        const bin = binOf(sign < values.length ? values[sign]! : 0, this.#limits[sign]!);
        this.#bins[at * signs + sign] = this.#columns[sign]![at] = bin;
      }
    });
    this.#growth = growth;
    this.scores = new Float64Array(examples.length);
    this.#slopes = new Float64Array(examples.length);
    this.#curvatures = new Float64Array(examples.length);
  }

  /** Has the next tree look at an example, where the loss has this slope and curvature. */
  pull(at: number, slope: number, curvature: number): void {
    this.#slopes[at] = slope;
    this.#curvatures[at] = curvature;
    this.#members.push(at);
  }

  #histogramOf(members: number[], signs: number[]): Float64Array {
    const totals = new Float64Array(signs.length * WIDTH);
    const bins = this.#bins;
    for (const at of members) {
      const start = at * this.#limits.length;
      const slope = this.#slopes[at]!;
      const curvature = this.#curvatures[at]!;
      for (let index = 0; index < signs.length; index++) {
        const cell = index * WIDTH + CELL * bins[start + signs[index]!]!;
        totals[cell]! += slope;
        totals[cell + 1]! += curvature;
        totals[cell + 2]!++;
      }
    }
    return totals;
  }

  /** A tree whose limits are bins. */
  #branch(members: number[], signs: number[], totals: Float64Array, levels: number): Tree {
    const { rate, penalty, smallestGain, smallestLeaf } = this.#growth;
    const worth = (slope: number, curvature: number): number => (slope * slope) / (curvature + penalty);
    const slope = members.reduce((sum, at) => sum + this.#slopes[at]!, 0);
    const curvature = members.reduce((sum, at) => sum + this.#curvatures[at]!, 0);
    let best = { gain: smallestGain + worth(slope, curvature), sign: -1, bin: 0 };
    for (let index = 0; levels > 0 && index < signs.length; index++) {
      let [leftSlope, leftCurvature, count] = [0, 0, 0];
      for (let bin = 0; bin < this.#limits[signs[index]!]!.length; bin++) {
        const cell = index * WIDTH + CELL * bin;
        leftSlope += totals[cell]!;
        leftCurvature += totals[cell + 1]!;
        count += totals[cell + 2]!;
        if (count < smallestLeaf || members.length - count < smallestLeaf) continue;
        const gain = worth(leftSlope, leftCurvature) + worth(slope - leftSlope, curvature - leftCurvature);
        if (gain > best.gain) best = { gain, sign: signs[index]!, bin };
      }
    }
    const { sign, bin } = best;
    if (sign < 0) return Math.round((-100 * rate * slope) / (curvature + penalty)) / 100 || 0;
    const [left, right]: [number[], number[]] = [[], []];
    const column = this.#columns[sign]!;
    for (const at of members) (column[at]! <= bin ? left : right).push(at);
    // Only the smaller side is counted. The other is what remains.
    const counted = this.#histogramOf(levels === 1 ? [] : left.length < right.length ? left : right, signs);
    const rest = totals.map((total, cell) => total - counted[cell]!);
    const [leftTotals, rightTotals] = left.length < right.length ? [counted, rest] : [rest, counted];
    return [
      sign,
      bin,
      this.#branch(left, signs, leftTotals, levels - 1),
      this.#branch(right, signs, rightTotals, levels - 1),
    ];
  }

  #withLimits(tree: Tree): Tree {
    if (typeof tree === 'number') return tree;
    const [sign, bin, left, right] = tree;
    return [sign, this.#limits[sign]![bin]!, this.#withLimits(left), this.#withLimits(right)];
  }

  /** A tree for the examples pulled since the last one, which tests only `signs`. It is added to the scores. */
  grow(signs: number[]): Tree {
    const [members, scores, columns] = [this.#members, this.scores, this.#columns];
    this.#members = [];
    const tree = this.#branch(members, signs, this.#histogramOf(members, signs), this.#growth.depth);
    for (let at = 0; at < scores.length; at++) {
      let node = tree;
      while (typeof node !== 'number') node = columns[node[0]]![at]! <= node[1] ? node[2] : node[3];
      scores[at]! += node;
    }
    return this.#withLimits(tree);
  }
}
