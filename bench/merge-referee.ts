// Fits the referee's forests to cases with known results.
import { valueAt, type FittedForest, type Signs, type Tree } from '../main/edits/merge/referee/forest.ts';
import { chancesOf, priorOf, riskOf } from '../main/edits/merge/referee/odds.ts';
import { SITE_KINDS, sitesOf, type Site } from '../main/edits/merge/referee/sites.ts';
import { Refused } from '../main/edits/merge/result.ts';
import { Source } from '../main/edits/merge/source.ts';
import { survey } from '../main/edits/merge/survey.ts';
import { withoutBlanks } from '../main/edits/merge/written-cases.ts';
import { Grower, type Growth } from './boosting.ts';
import type { KnownCase } from './merge-fitting.ts';

const SETTINGS = {
  rounds: 400,
  /** The share of the cases that each round looks at. */
  caseShare: 0.7,
  /** The share of the signs that each tree may test. */
  signShare: 0.15,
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
  read({ path, original, snippet, expected }: KnownCase): Contest | undefined {
    try {
      const found = survey(snippet, new Source(path, original));
      if (Array.isArray(found) || found.proposals.length === 0) return undefined;
      const right = expected.map(withoutBlanks);
      const entries = found.proposals.map((proposal) => ({
        isRight: right.includes(withoutBlanks(proposal.text)),
        prior: priorOf(proposal),
        sites: sitesOf(proposal, found.proposals).map(({ kind, signs }) => {
          for (const name of namesIn(signs))
            this.signs[kind].set(name, this.signs[kind].get(name) ?? name.split('.'));
          return {
            kind,
            values: Float32Array.from(this.signs[kind].values(), (each) => valueAt(signs, each)),
          };
        }),
      }));
      return { entries };
    } catch (error) {
      if (error instanceof Refused) return undefined;
      throw error;
    }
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
  const examples = SITE_KINDS.map((): Float32Array[] => []);
  const numbered = contests.map(({ entries }) =>
    entries.map(({ sites }) =>
      sites.map(({ kind, values }) => {
        const pool = SITE_KINDS.indexOf(kind);
        return { pool, at: examples[pool]!.push(values) - 1 };
      }),
    ),
  );
  const signs = SITE_KINDS.map(names);
  const growers = examples.map((own, pool) => new Grower(own, signs[pool]!.length, growth));
  const trees = SITE_KINDS.map((): Tree[] => []);
  const random = seeded(1);

  const pullOn = ({ entries }: Contest, own: (typeof numbered)[number]): void => {
    const risks = entries.map(({ prior }, entry) => {
      let risk = 0;
      for (const { pool, at } of own[entry]!) risk += riskOf(growers[pool]!.scores[at]!);
      return { prior, risk };
    });
    const chances = chancesOf(risks);
    const right = chances.reduce(
      (sum, chance, at) => sum + (entries[at]!.isRight ? chance : 0),
      Number.MIN_VALUE,
    );
    chances.forEach((chance, entry) => {
      // How much too likely the proposal is.
      const pull = chance - (entries[entry]!.isRight ? chance / right : 0);
      // Most proposals are soon settled, and leaving them out saves most of the time.
      if (Math.abs(pull) < SETTLED) return;
      for (const { pool, at } of own[entry]!) {
        // The site's share of the chance that its proposal is wrong.
        const share = Math.expm1(-riskOf(growers[pool]!.scores[at]!)) / Math.expm1(-risks[entry]!.risk);
        // The second term keeps the step small where a chance is nearly 0 or 1, and wrong.
        const curvature = chance * (1 - chance) * share + 0.3 * Math.abs(pull);
        growers[pool]!.pull(at, share * pull, share * curvature);
      }
    });
  };

  for (const isBlind of [false, true]) {
    const mayTest = (sign: string): boolean => random() < signShare && !(isBlind && VERDICTS.test(sign));
    for (const { scores } of growers) scores.fill(0);
    for (let round = 0; round < rounds; round++) {
      contests.forEach((contest, at) => random() < caseShare && pullOn(contest, numbered[at]!));
      growers.forEach((grower, pool) =>
        trees[pool]!.push(grower.grow(signs[pool]!.flatMap((sign, at) => (mayTest(sign) ? at : [])))),
      );
    }
  }
  return Object.fromEntries(
    SITE_KINDS.map((kind, pool) => [kind, { signs: signs[pool]!, trees: trees[pool]!.map(halved) }]),
  );
}
