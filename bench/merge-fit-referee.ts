// Fits main/edits/merge/referee/forests.json to the given and the written cases.
// Usage: node scripts/electron-node.js bench/merge-fit-referee.ts CASES.jsonl...
import fs from 'node:fs';
import { writtenCases } from '../main/edits/merge/written-cases.ts';
import { givenCases, type KnownCase } from './merge-fitting.ts';
import { ContestReader, fitForests } from './merge-referee.ts';

/** One written case in so many is also tried with another indent width. */
const EVERY_OTHER_WIDTH = 3;

/** The same case from a model that indents twice as far as the file does. */
const widened = (known: KnownCase): KnownCase[] =>
  /^ {2}\S/m.test(known.original) &&
  /\.(?:[jt]sx?|rb|s?css|json|dart)$/.test(known.path) &&
  /^ /m.test(known.snippet)
    ? [{ ...known, snippet: known.snippet.replace(/^(?: {2})+/gm, '$&$&') }]
    : [];

const written = writtenCases();
const reader = new ContestReader();
const contests = [
  ...written,
  ...written.filter((_, at) => at % EVERY_OTHER_WIDTH === 0).flatMap(widened),
  ...givenCases(),
].flatMap((known) => reader.read(known) ?? []);
console.error(`${contests.length} cases come before the referee`);
fs.writeFileSync(
  new URL('../main/edits/merge/referee/forests.json', import.meta.url),
  `${JSON.stringify(fitForests(contests, (kind) => [...reader.signs[kind].keys()]))}\n`,
);
