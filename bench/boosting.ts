// Grows decision trees on gradients, one Newton step for each tree.
import type { Tree } from '../main/edits/merge/referee/forest.ts';

const BINS = 24;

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
  const distinct = [...new Set(sorted)];
  const spaced = (all: ArrayLike<number>): number[] =>
    Array.from({ length: BINS / 2 }, (_, at) => all[Math.floor(((at + 0.5) * all.length * 2) / BINS)]!);
  const picked = distinct.length <= BINS ? distinct : [...spaced(sorted), ...spaced(distinct)];
  return [...new Set(picked.map((value) => Math.ceil(value * 100 - 1e-3) / 100 + 0.001))]
    .map((limit) => Number(limit.toFixed(3)))
    .sort((a, b) => a - b);
}

export function leafOf(tree: Tree, values: Float32Array): number {
  let node = tree;
  while (typeof node !== 'number') node = values[node[0]]! <= node[1] ? node[2] : node[3];
  return node;
}

export class Grower {
  readonly #limits: number[][];
  /** For each sign, the bin of each example. */
  readonly #bins: Uint8Array[];
  readonly #growth: Growth;

  /** `examples[i][sign]` is a value. */
  constructor(examples: Float32Array[], growth: Growth) {
    const columns = Array.from(examples[0]!, (_, sign) =>
      Float32Array.from(examples, (values) => values[sign]!),
    );
    this.#limits = columns.map(limitsOf);
    this.#bins = columns.map((column, sign) =>
      Uint8Array.from(column, (value) => this.#limits[sign]!.findLastIndex((limit) => limit < value) + 1),
    );
    this.#growth = growth;
  }

  /** `slopes` and `curvatures` are those of the loss, by example. Only `members` and `signs` are looked at. */
  grow(members: Int32Array, signs: number[], slopes: Float64Array, curvatures: Float64Array): Tree {
    const { depth, rate, penalty, smallestGain, smallestLeaf } = this.#growth;
    const worth = (slope: number, curvature: number): number => slope ** 2 / (curvature + penalty);
    const totals = new Float64Array(3 * (BINS + 1));

    const branch = (own: Int32Array, levels: number): Tree => {
      let [slope, curvature] = [0, 0];
      for (const at of own) {
        slope += slopes[at]!;
        curvature += curvatures[at]!;
      }
      let best = { gain: smallestGain + worth(slope, curvature), sign: -1, bin: 0 };
      for (const sign of levels > 0 ? signs : []) {
        const bins = this.#bins[sign]!;
        totals.fill(0);
        for (let index = 0; index < own.length; index++) {
          const at = own[index]!;
          const cell = 3 * bins[at]!;
          totals[cell]! += slopes[at]!;
          totals[cell + 1]! += curvatures[at]!;
          totals[cell + 2]!++;
        }
        let [leftSlope, leftCurvature, count] = [0, 0, 0];
        for (let bin = 0; bin < this.#limits[sign]!.length; bin++) {
          leftSlope += totals[3 * bin]!;
          leftCurvature += totals[3 * bin + 1]!;
          count += totals[3 * bin + 2]!;
          if (count < smallestLeaf || own.length - count < smallestLeaf) continue;
          const gain = worth(leftSlope, leftCurvature) + worth(slope - leftSlope, curvature - leftCurvature);
          if (gain > best.gain) best = { gain, sign, bin };
        }
      }
      const { sign, bin } = best;
      if (sign < 0) return Math.round((-100 * rate * slope) / (curvature + penalty)) / 100 || 0;
      const side = (isLeft: boolean): Tree =>
        branch(
          own.filter((at) => this.#bins[sign]![at]! <= bin === isLeft),
          levels - 1,
        );
      return [sign, this.#limits[sign]![bin]!, side(true), side(false)];
    };
    return branch(members, depth);
  }
}
