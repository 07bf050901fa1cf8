// Fits the weights in main/edits/merge/placing/weights.ts to the given and the written cases, and writes them there.
// Usage: node scripts/electron-node.js bench/merge-fit.ts CASES.jsonl...   (lines of {path, original, snippet, expected})
import { findNovelty } from '../main/edits/merge/search/novelty.ts';
import { findPaths } from '../main/edits/merge/placing/frames.ts';
import type { Path, Placement } from '../main/edits/merge/placing/path.ts';
import type { Segment } from '../main/edits/merge/placing/segment.ts';
import type { Scene } from '../main/edits/merge/scene.ts';
import { eachSign } from '../main/edits/merge/placing/signs.ts';
import { WEIGHTS, type Weights } from '../main/edits/merge/placing/weights.ts';
import { Refused } from '../main/edits/merge/result.ts';
import { readSnippet, segmentsOf } from '../main/edits/merge/block/snippet.ts';
import { Source } from '../main/edits/merge/source.ts';
import { writtenCases } from '../main/edits/merge/written-cases.ts';
import { climb, givenCases, writeWeights, type KnownCase } from './merge-fitting.ts';

const ROUNDS = 3;
/** Keeps the weights small, and so the merger modest about its certainty. */
const PENALTY = 0.5;

/** A group and a name, as `lead.length`. */
type Sign = string;

const groupOf = (sign: Sign): string => sign.split('.')[0]!;
const nameOf = (sign: Sign): string => sign.split('.')[1]!;

interface Example {
  scene: Scene;
  isRight(placement: Placement, segment: Segment): boolean;
  /** The signs of every path that was found so far, and whether it leads to the expected text. */
  seen: Map<string, { signs: [Sign, number][]; isRight: boolean }>;
}

/** For each segment, the rows of the file at which it can start and end if the result is to be `expected`. */
function boundsOf(
  { snippet, source }: Scene,
  expected: string[],
): [from: number, to: number][][] | undefined {
  const old = source.rows.map(({ text }) => text);
  const segments = segmentsOf(snippet);
  const bounds = segments.map((): [number, number][] => []);
  const known = new Map<string, boolean>();
  // The hidden rows above segment `number` start at `at` in the result, and at `start` in the file.
  const fits = (number: number, at: number, start: number): boolean => {
    const key = `${number} ${at} ${start}`;
    if (known.has(key)) return known.get(key)!;
    const rows = segments[number];
    let doesFit = false;
    for (let hidden = 0; ; hidden++) {
      if (!rows) doesFit = at + hidden === expected.length && start + hidden === old.length;
      else if (
        (hidden > 0 || number === 0) &&
        rows.every(({ text }, index) => expected[at + hidden + index] === text)
      ) {
        const next = at + hidden + rows.length;
        for (let end = start + hidden; end <= old.length; end++) {
          if (old[end] !== expected[next] && number + 1 === segments.length) continue;
          if (!fits(number + 1, next, end)) continue;
          bounds[number]!.push([start + hidden, end - 1]);
          doesFit = true;
        }
      }
      if (start + hidden >= old.length || old[start + hidden] !== expected[at + hidden]) break;
    }
    if (old[start] === expected[at]) known.set(key, doesFit);
    return doesFit;
  };
  return fits(0, 0, 0) ? bounds : undefined;
}

function exampleOf({ path, original, snippet: block, expected: [expected] }: KnownCase): Example[] {
  if (expected === undefined) return [];
  const source = new Source(path, original);
  try {
    const snippet = readSnippet(block, source);
    const scene = { snippet, source, novelty: findNovelty(snippet, source) };
    const bounds = boundsOf(
      scene,
      new Source(path, expected).rows.map(({ text }) => text),
    );
    if (!bounds) return [];
    const isRight = ({ lead, trail, from, to }: Placement, { first, last }: Segment): boolean => {
      const own = bounds[snippet.segments[first.index]! - snippet.segments[0]!]!;
      // An end that quotes the file where it belongs has to be pinned.
      return own.some(([start, end]) => {
        const isLeadQuoted = start <= end && source.rows[start]!.text === first.text;
        const isTrailQuoted =
          start <= end &&
          source.rows[end]!.text === last.text &&
          (start < end || first === last || !isLeadQuoted);
        return (
          (isLeadQuoted ? !!lead && from === start : !lead) &&
          (isTrailQuoted ? !!trail && to === end : !trail)
        );
      });
    };
    return [{ scene, isRight, seen: new Map() }];
  } catch (error) {
    if (error instanceof Refused) return [];
    throw error;
  }
}

/** So that a path can be judged without its segments. */
const rightOnes = new WeakSet<Placement>();

function remember(example: Example, last: Path): void {
  const totals = new Map<Sign, number>();
  let [key, isRight] = ['', true];
  for (let path: Path | undefined = last; path?.placement; path = path.previous) {
    const { lead, trail, from, to } = path.placement;
    key += `${lead ? '' : '~'}${from} ${trail ? '' : '~'}${to},`;
    isRight &&= rightOnes.has(path.placement);
    eachSign(path.signs, (group, name, strength) =>
      totals.set(`${group}.${name}`, (totals.get(`${group}.${name}`) ?? 0) + strength),
    );
  }
  example.seen.set(key, { signs: [...totals], isRight });
}

/** Makes the right paths likelier. */
function improve(weights: Weights, examples: Example[]): void {
  const names = [
    ...new Set(
      examples.flatMap(({ seen }) => [...seen.values()].flatMap(({ signs }) => signs.map(([sign]) => sign))),
    ),
  ];
  const indexOf = new Map(names.map((name, at) => [name, at]));
  const lists = examples
    .map(({ seen }) =>
      [...seen.values()].map(({ signs, isRight }) => ({
        isRight,
        signs: Int32Array.from(signs, ([sign]) => indexOf.get(sign)!),
        strengths: Float64Array.from(signs, ([, strength]) => strength),
      })),
    )
    .filter((paths) => paths.some(({ isRight }) => isRight));
  const values = Float64Array.from(names, (name) => weights[groupOf(name)]![nameOf(name)]!);
  climb(values, () => {
    const slope = values.map((value) => -PENALTY * value);
    for (const paths of lists) {
      const scores = paths.map(({ signs, strengths }) =>
        signs.reduce((sum, sign, at) => sum + values[sign]! * strengths[at]!, 0),
      );
      const best = Math.max(...scores);
      const odds = scores.map((score) => Math.exp(score - best) + 1e-300);
      const all = odds.reduce((sum, each) => sum + each, 0);
      const right = odds.reduce((sum, each, at) => sum + (paths[at]!.isRight ? each : 0), 0);
      paths.forEach(({ signs, strengths, isRight }, at) => {
        const pull = (isRight ? odds[at]! / right : 0) - odds[at]! / all;
        if (Math.abs(pull) > 1e-6) signs.forEach((sign, index) => (slope[sign]! += pull * strengths[index]!));
      });
    }
    return slope;
  });
  names.forEach((name, at) => (weights[groupOf(name)]![nameOf(name)] = values[at]!));
}

const examples = [...givenCases(), ...writtenCases()].flatMap(exampleOf);
const weights: Weights = structuredClone(WEIGHTS);
for (let round = 1; round <= ROUNDS; round++) {
  let [misplaced, unreachable] = [0, 0];
  for (const example of examples) {
    const judge = (placement: Placement, segment: Segment): boolean => {
      if (example.isRight(placement, segment)) rightOnes.add(placement);
      return rightOnes.has(placement);
    };
    const found = findPaths(example.scene, weights, (placement, segment) => {
      judge(placement, segment);
      return true;
    });
    const right = findPaths(example.scene, weights, judge).slice(0, 2);
    for (const path of [...found, ...right]) remember(example, path);
    if (right.length === 0) unreachable++;
    else if (right[0]!.score < found[0]!.score) misplaced++;
  }
  console.error(
    `Round ${round}: of ${examples.length} blocks, ${misplaced} misplaced and ${unreachable} out of reach`,
  );
  improve(weights, examples);
}
writeWeights(
  new URL('../main/edits/merge/placing/weights.ts', import.meta.url),
  Object.values(weights).flatMap((group) => Object.values(group)),
);
