// Boosted decision trees, as bench/merge-fit-referee.ts writes them.

/** A sign is named by its path, as `own.top.length`. One that is missing counts as 0. */
export interface Signs {
  [name: string]: number | boolean | undefined | Signs;
}

/** A leaf's value, or the sign to test, the largest value that goes left, and the two branches. */
export type Tree = number | [sign: number, limit: number, left: Tree, right: Tree];

export interface FittedForest {
  signs: string[];
  trees: Tree[];
}

export function valueAt(signs: Signs, path: string[]): number {
  let value: Signs[string] = signs;
  for (const name of path) value = (value as Signs | undefined)?.[name];
  return Number(value ?? 0);
}

const LEAF = -1;

/** The trees lie in flat arrays, which are several times faster to walk. A left branch follows its node. */
export class Forest {
  readonly #paths: string[][];
  readonly #roots: number[];
  readonly #signs: Int16Array;
  /** A limit, or a leaf's value. */
  readonly #numbers: Float64Array;
  readonly #rights: Int32Array;

  constructor({ signs: names, trees }: FittedForest) {
    const [signs, numbers, rights]: [number[], number[], number[]] = [[], [], []];
    const add = (tree: Tree): number => {
      const isLeaf = typeof tree === 'number';
      const at = signs.push(isLeaf ? LEAF : tree[0]) - 1;
      numbers.push(isLeaf ? tree : tree[1]);
      rights.push(0);
      if (isLeaf) return at;
      add(tree[2]);
      rights[at] = add(tree[3]);
      return at;
    };
    this.#paths = names.map((name) => name.split('.'));
    this.#roots = trees.map(add);
    this.#signs = Int16Array.from(signs);
    this.#numbers = Float64Array.from(numbers);
    this.#rights = Int32Array.from(rights);
  }

  scoreOf(site: Signs): number {
    const [signs, numbers, rights] = [this.#signs, this.#numbers, this.#rights];
    const values = new Float64Array(this.#paths.length);
    this.#paths.forEach((path, at) => (values[at] = valueAt(site, path)));
    let score = 0;
    for (let at of this.#roots) {
      while (signs[at] !== LEAF) at = values[signs[at]!]! <= numbers[at]! ? at + 1 : rights[at]!;
      score += numbers[at]!;
    }
    return score;
  }
}
