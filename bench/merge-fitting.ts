// What the scripts that fit the merger's weights share.
import fs from 'node:fs';
import { z } from 'zod';

const STEPS = 300;
const RATE = 0.1;

const caseSchema = z.object({
  path: z.string(),
  original: z.string(),
  snippet: z.string(),
  expected: z.union([
    z.string().transform((text) => [text]),
    z.array(z.string()),
    z.null().transform(() => []),
  ]),
});

export type KnownCase = z.output<typeof caseSchema>;

/** The lines of {path, original, snippet, expected} in a file. */
export const casesInFile = (file: string): KnownCase[] =>
  fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => caseSchema.parse(JSON.parse(line)));

/** The cases in the files that the command line names. */
export const givenCases = (): KnownCase[] => process.argv.slice(2).flatMap(casesInFile);

export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

/** Moves `values` up a slope, with Adam's step sizes, and rounds them to tenths. */
export function climb(values: Float64Array, slopeAt: () => Float64Array): void {
  const [mean, square] = [new Float64Array(values.length), new Float64Array(values.length)];
  for (let step = 1; step <= STEPS; step++) {
    slopeAt().forEach((each, at) => {
      mean[at] = 0.9 * mean[at]! + 0.1 * each;
      square[at] = 0.99 * square[at]! + 0.01 * each ** 2;
      values[at]! +=
        (RATE * mean[at]!) / (1 - 0.9 ** step) / (Math.sqrt(square[at]! / (1 - 0.99 ** step)) + 1e-8);
    });
  }
  values.forEach((value, at) => (values[at] = Math.round(value * 10) / 10));
}

/** Writes numbers, in order, over those of a module's table of weights. */
export function writeWeights(file: URL, values: number[]): void {
  let at = 0;
  fs.writeFileSync(
    file,
    fs.readFileSync(file, 'utf8').replace(/(?<=^ +\w+: )[-\d.]+/gm, () => String(values[at++])),
  );
}
