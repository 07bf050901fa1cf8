// Fits the referee's forests to cases with known results.
import { valueAt, type FittedForest, type Signs, type Tree } from '../main/edits/merge/referee/forest.ts';
import { chancesOf, priorOf, riskOf } from '../main/edits/merge/referee/odds.ts';
import type { Proposal } from '../main/edits/merge/proposals.ts';
import { deliberate } from '../main/edits/merge/referee/referee.ts';
import { SITE_KINDS, sitesOf, type Site } from '../main/edits/merge/referee/sites.ts';
import { Refused } from '../main/edits/merge/result.ts';
import { Source } from '../main/edits/merge/source.ts';
import { survey } from '../main/edits/merge/survey.ts';
import { withoutBlanks } from '../main/edits/merge/written-cases.ts';
import { Grower, type Growth } from './boosting.ts';
import { seeded, type KnownCase } from './merge-fitting.ts';

const SETTINGS = {
  rounds: 700,
  /** The share of the cases that each round looks at. */
  caseShare: 0.7,
  /** The share of the signs that each tree may test. */
  signShare: 0.12,
  growth: { depth: 5, rate: 0.2, penalty: 4, smallestGain: 0.5, smallestLeaf: 25 } satisfies Growth,
};

const SETTLED = 0.001;
/**
 * The signs that pass on what the rules have decided. The rules were written to suit many of the fixtures, and so look
 * more reliable there than they are. Each forest is the mean of two fits, one of which is blind to these signs.
 */
const VERDICTS =
  /^block\.(?:origin|rank|deficit|lead|rivals|doubts)$|likeness|isDoubtful|unbracketed|restatement/;

/** Marks the terse cases, so that the trees can tell them from those that a model thought clear. No real block has it. */
const TERSE = 'terse';

type Kind = Site['kind'];

/** The proposals for one case. */
export interface Contest {
  /** How much it counts. */
  weight: number;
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
    skip: new Map(),
  };

  #entriesOf(proposals: Proposal[], right: string[], isTerse: boolean): Contest['entries'] {
    return proposals.map((proposal) => ({
      isRight: right.includes(withoutBlanks(proposal.text)),
      prior: priorOf(proposal),
      sites: sitesOf(proposal, proposals).map(({ kind, signs: own }) => {
        const signs = { ...own, [TERSE]: isTerse };
        const known = this.signs[kind];
        for (const name of namesIn(signs)) if (!known.has(name)) known.set(name, name.split('.'));
        return { kind, values: Float32Array.from(known.values(), (each) => valueAt(signs, each)) };
      }),
    }));
  }

  /** A case's first proposals, and all of them if the present forests ask for more. None if it needs no referee. */
  read({ path, original, snippet, expected }: KnownCase, { weight = 1, isTerse = false } = {}): Contest[] {
    try {
      const found = survey(snippet, new Source(path, original));
      if (Array.isArray(found)) return [];
      const first = [...found.proposals];
      deliberate(found);
      return [first, ...(found.proposals.length > first.length ? [found.proposals] : [])]
        .filter((proposals) => proposals.length > 0)
        .map((proposals) => ({
          weight,
          entries: this.#entriesOf(proposals, expected.map(withoutBlanks), isTerse),
        }));
    } catch (error) {
      if (error instanceof Refused) return [];
      throw error;
    }
  }
}

/** A tree at half its weight, without the branches for terse cases. */
function finished(tree: Tree, signs: string[]): Tree {
  if (typeof tree === 'number') return tree / 2;
  const [sign, limit, left, right] = tree;
  return signs[sign] === TERSE
    ? finished(left, signs)
    : [sign, limit, finished(left, signs), finished(right, signs)];
}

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

  const pullOn = ({ entries, weight }: Contest, own: (typeof numbered)[number]): void => {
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
        growers[pool]!.pull(at, weight * share * pull, weight * share * curvature);
      }
    });
  };

  for (const isBlind of [false, true]) {
    const mayTest = (sign: string): boolean =>
      sign === TERSE || (random() < signShare && !(isBlind && VERDICTS.test(sign)));
    for (const { scores } of growers) scores.fill(0);
    for (let round = 0; round < rounds; round++) {
      contests.forEach((contest, at) => random() < caseShare && pullOn(contest, numbered[at]!));
      growers.forEach((grower, pool) =>
        trees[pool]!.push(grower.grow(signs[pool]!.flatMap((sign, at) => (mayTest(sign) ? at : [])))),
      );
    }
  }
  return Object.fromEntries(
    SITE_KINDS.map((kind, pool) => [
      kind,
      { signs: signs[pool]!, trees: trees[pool]!.map((tree) => finished(tree, signs[pool]!)) },
    ]),
  );
}
