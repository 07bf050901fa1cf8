// Fits the referee's forests to cases with known results.
import { valueAt, type FittedForest, type Signs, type Tree } from '../main/edits/merge/referee/forest.ts';
import { chancesOf, priorOf, riskOf } from '../main/edits/merge/referee/odds.ts';
import { SITE_KINDS, sitesOf, type Site } from '../main/edits/merge/referee/sites.ts';
import { Refused } from '../main/edits/merge/result.ts';
import { Source } from '../main/edits/merge/source.ts';
import { survey } from '../main/edits/merge/survey.ts';
import { withoutBlanks } from '../main/edits/merge/written-cases.ts';
import { Grower, leafOf, type Growth } from './boosting.ts';
import type { KnownCase } from './merge-fitting.ts';

const SETTINGS = {
  rounds: 220,
  /** The share of the cases that each round looks at. */
  caseShare: 0.7,
  /** The share of the signs that each tree may test. */
  signShare: 0.3,
  growth: { depth: 4, rate: 0.2, penalty: 4, smallestGain: 0.5, smallestLeaf: 25 } satisfies Growth,
};

const SETTLED = 0.001;
/**
 * The signs that pass on what the rules have decided. The rules were written to suit many of the fixtures, and so look
 * more reliable there than they are. Each forest is the mean of two fits, one of which is blind to these signs.
 */
const VERDICTS =
  /^block\.(?:origin|rank|deficit|lead|rivals|doubts)$|likeness|isDoubtful|unbracketed|restatement/;

type Kind = Site['kind'];

/** The proposals for one case. */
export interface Contest {
  entries: { isRight: boolean; prior: number; sites: { kind: Kind; values: Float32Array }[] }[];
  weight: number;
}

const namesIn = (signs: Signs, prefix = ''): string[] =>
  Object.entries(signs).flatMap(([name, value]) =>
    typeof value === 'object' ? namesIn(value, `${prefix}${name}.`) : value ? prefix + name : [],
  );

/** Turns cases into numbers. Signs are numbered as they are first seen. */
export class ContestReader {
  /** The path of each sign, by its name. */
  readonly signs: Record<Kind, Map<string, string[]>> = {
    span: new Map(),
    insertion: new Map(),
    overwrite: new Map(),
    removal: new Map(),
  };

  /** Undefined for a case that never comes before the referee. */
  read({ path, original, snippet, expected }: KnownCase, weight: number): Contest | undefined {
    try {
      const found = survey(snippet, new Source(path, original));
      if (Array.isArray(found) || found.proposals.length === 0) return undefined;
      const right = expected.map(withoutBlanks);
      const entries = found.proposals.map((proposal) => ({
        isRight: right.includes(withoutBlanks(proposal.text)),
        prior: priorOf(proposal.draft),
        sites: sitesOf(proposal, found.proposals).map(({ kind, signs }) => {
          for (const name of namesIn(signs))
            this.signs[kind].set(name, this.signs[kind].get(name) ?? name.split('.'));
          return {
            kind,
            values: Float32Array.from(this.signs[kind].values(), (each) => valueAt(signs, each)),
          };
        }),
      }));
      return { entries, weight };
    } catch (error) {
      if (error instanceof Refused) return undefined;
      throw error;
    }
  }
}

/** The sites of one kind, as the fitting goes on. */
class Pool {
  readonly trees: Tree[] = [];
  readonly scores: Float64Array;
  readonly #names: string[];
  readonly #examples: Float32Array[];
  readonly #grower: Grower;
  readonly #slopes: Float64Array;
  readonly #curvatures: Float64Array;
  #members: number[] = [];

  constructor(names: string[], sites: Float32Array[], growth: Growth) {
    this.#names = names;
    // A site that was read early lacks the signs that came up later.
    this.#examples = sites.map((values) => {
      const padded = new Float32Array(names.length);
      padded.set(values);
      return padded;
    });
    this.#grower = new Grower(this.#examples, growth);
    this.scores = new Float64Array(sites.length);
    this.#slopes = new Float64Array(sites.length);
    this.#curvatures = new Float64Array(sites.length);
  }

  /** Notes how the loss changes with a site's score. `pull` is how much too likely its proposal is. */
  pull(
    at: number,
    { chance, pull, weight, risk }: Record<'chance' | 'pull' | 'weight' | 'risk', number>,
  ): void {
    // The site's share of the chance that its proposal is wrong.
    const share = Math.expm1(-riskOf(this.scores[at]!)) / Math.expm1(-risk);
    this.#slopes[at] = weight * pull * share;
    // The second term keeps the step small where a chance is nearly 0 or 1, and wrong.
    this.#curvatures[at] = weight * share * (chance * (1 - chance) * share + 0.3 * Math.abs(pull));
    this.#members.push(at);
  }

  grow(mayTest: (sign: string) => boolean): void {
    const signs = this.#names.flatMap((name, at) => (mayTest(name) ? at : []));
    const tree = this.#grower.grow(Int32Array.from(this.#members), signs, this.#slopes, this.#curvatures);
    for (let at = 0; at < this.scores.length; at++) this.scores[at]! += leafOf(tree, this.#examples[at]!);
    this.trees.push(tree);
    this.#members = [];
  }
}

function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

const halved = (tree: Tree): Tree =>
  typeof tree === 'number' ? tree / 2 : [tree[0], tree[1], halved(tree[2]), halved(tree[3])];

/** Makes the right proposals likely, and no proposal where none is right. The same cases give the same forests. */
export function fitForests(
  contests: Contest[],
  names: (kind: Kind) => string[],
): Record<string, FittedForest> {
  const { rounds, caseShare, signShare, growth } = SETTINGS;
  const sites = new Map(SITE_KINDS.map((kind): [Kind, Float32Array[]] => [kind, []]));
  const numbered = contests.map(({ entries }) =>
    entries.map((entry) =>
      entry.sites.map(({ kind, values }) => ({ kind, at: sites.get(kind)!.push(values) - 1 })),
    ),
  );
  const pools = new Map(SITE_KINDS.map((kind) => [kind, new Pool(names(kind), sites.get(kind)!, growth)]));
  const random = seeded(1);

  const pullOn = ({ entries, weight }: Contest, own: (typeof numbered)[number]): void => {
    const risks = entries.map(({ prior }, entry) => ({
      prior,
      risk: own[entry]!.reduce((sum, { kind, at }) => sum + riskOf(pools.get(kind)!.scores[at]!), 0),
    }));
    const chances = chancesOf(risks);
    const right = chances.reduce(
      (sum, chance, at) => sum + (entries[at]!.isRight ? chance : 0),
      Number.MIN_VALUE,
    );
    chances.forEach((chance, entry) => {
      const pull = chance - (entries[entry]!.isRight ? chance / right : 0);
      // Most proposals are soon settled, and leaving them out saves most of the time.
      if (Math.abs(pull) < SETTLED) return;
      for (const { kind, at } of own[entry]!)
        pools.get(kind)!.pull(at, { chance, pull, weight, risk: risks[entry]!.risk });
    });
  };

  for (const isBlind of [false, true]) {
    for (const pool of pools.values()) pool.scores.fill(0);
    for (let round = 0; round < rounds; round++) {
      contests.forEach((contest, at) => random() < caseShare && pullOn(contest, numbered[at]!));
      for (const pool of pools.values())
        pool.grow((sign) => random() < signShare && !(isBlind && VERDICTS.test(sign)));
    }
  }
  return Object.fromEntries(
    [...pools].map(([kind, { trees }]) => [kind, { signs: names(kind), trees: trees.map(halved) }]),
  );
}
