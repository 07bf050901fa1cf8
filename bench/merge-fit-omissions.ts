// Fits the weights in main/edits/merge/removals/omission-weights.ts to the given and the written cases, and writes them there.
// Usage: node scripts/electron-node.js bench/merge-fit-omissions.ts CASES.jsonl...
import { align } from '../main/edits/merge/search/align.ts';
import { Draft } from '../main/edits/merge/planning/draft.ts';
import { gapsOf } from '../main/edits/merge/planning/gaps.ts';
import { elisionOf } from '../main/edits/merge/block/markers.ts';
import { findNovelty } from '../main/edits/merge/search/novelty.ts';
import { OmissionReader } from '../main/edits/merge/removals/omission-signs.ts';
import { OMISSION_WEIGHTS, type OmissionSigns } from '../main/edits/merge/removals/omission-weights.ts';
import { Frames } from '../main/edits/merge/placing/frames.ts';
import { readPlainly } from '../main/edits/merge/search/plain.ts';
import { Refused } from '../main/edits/merge/result.ts';
import { wholeFileEdit } from '../main/edits/merge/planning/rewrite.ts';
import { readSnippet } from '../main/edits/merge/block/snippet.ts';
import { Source } from '../main/edits/merge/source.ts';
import { writtenCases } from '../main/edits/merge/written-cases.ts';
import { climb, givenCases, writeWeights, type KnownCase } from './merge-fitting.ts';

/** Keeps the weights small, and so the merger modest about its certainty. */
const PENALTY = 2;
/** How much a case counts. Written ones are the nearest to real use. */
const [GIVEN, WRITTEN, ALTERED] = [1, 2, 0.5];

interface Example {
  strengths: number[];
  isOmission: boolean;
  weight: number;
}

const names = Object.keys(OMISSION_WEIGHTS) as (keyof OmissionSigns)[];

function examplesOf(
  { path, original, snippet: block, expected: [expected] }: KnownCase,
  weight: number,
): Example[] {
  if (expected === undefined) return [];
  const [source, result] = [new Source(path, original), new Source(path, expected)];
  try {
    const snippet = readSnippet(block, source);
    if (snippet.rows.length === 0 || wholeFileEdit(snippet, source)) return [];
    const scene = { snippet, source, novelty: findNovelty(snippet, source) };
    const pairs = readPlainly(snippet, source) ?? align(scene, new Frames(scene).certain)[0]?.pairs ?? [];
    const draft = new Draft(scene, () => false, pairs);
    const gaps = gapsOf(draft, pairs).shown.filter(({ from, to }) => from < to);
    const reader = gaps.length > 0 ? new OmissionReader(draft, gaps) : undefined;
    const added = new Set(snippet.rows.flatMap((row) => (draft.pairs.has(row) ? [] : row.text)));
    const stays = (text: string): boolean => result.withText(text).length >= source.withText(text).length;
    return gaps.map((gap) => {
      const lost = source.rows.slice(gap.from, gap.to).filter(({ text }) => !added.has(text));
      const signs = reader!.signsOf(gap);
      const isOmission = lost.some(({ text }) => /\w/.test(text)) && lost.every(({ text }) => stays(text));
      return { strengths: names.map((name) => Number(signs[name])), isOmission, weight };
    });
  } catch (error) {
    if (error instanceof Refused) return [];
    throw error;
  }
}

/** The case with each of its inner markers forgotten in turn. */
function forgetful(known: KnownCase): KnownCase[] {
  const lines = known.snippet.trim().split('\n');
  const indent = known.snippet.slice(0, known.snippet.indexOf(lines[0]!));
  return lines.flatMap((line, at) =>
    at > 0 && at < lines.length - 1 && elisionOf(line)
      ? { ...known, snippet: indent + lines.toSpliced(at, 1).join('\n') }
      : [],
  );
}

const written = writtenCases();
const examples = [
  ...givenCases().flatMap((known) => examplesOf(known, GIVEN)),
  ...written.flatMap((known) => examplesOf(known, WRITTEN)),
  ...written
    .flatMap(forgetful)
    .flatMap((known) => examplesOf(known, ALTERED).filter(({ isOmission }) => isOmission)),
];
console.error(
  `${examples.length} gaps, of which ${examples.filter(({ isOmission }) => isOmission).length} pass over rows`,
);

const values = new Float64Array(names.length);
climb(values, () => {
  const slope = values.map((value) => -PENALTY * value);
  for (const { strengths, isOmission, weight } of examples) {
    const odds = strengths.reduce((sum, strength, at) => sum + strength * values[at]!, 0);
    const pull = (Number(isOmission) - 1 / (1 + Math.exp(-odds))) * weight;
    strengths.forEach((strength, at) => (slope[at]! += pull * strength));
  }
  return slope;
});
writeWeights(new URL('../main/edits/merge/removals/omission-weights.ts', import.meta.url), [...values]);
