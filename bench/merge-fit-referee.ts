// Fits main/edits/merge/referee/forests.json to the fixtures, to generated cases, and to blocks that a model
// wrote for real files.
// Usage: node scripts/electron-node.js bench/merge-fit-referee.ts [--written BLOCKS.jsonl]... GENERATED.jsonl...
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { writtenCases } from '../main/edits/merge/written-cases.ts';
import { casesInFile } from './merge-fitting.ts';
import { Material } from './merge-material.ts';
import { ContestReader, fitForests } from './merge-referee.ts';

const { values, positionals } = parseArgs({
  options: { written: { type: 'string', multiple: true, default: [] } },
  allowPositionals: true,
});
const reader = new ContestReader();
const material = new Material(reader);
// Files are read one at a time, since all their texts would not fit in memory.
const contests = [
  ...material.ofFixtures(writtenCases()),
  ...values.written.flatMap((file) => material.ofReal(casesInFile(file))),
  ...positionals.flatMap((file) => material.ofGenerated(casesInFile(file))),
];
console.error(`${contests.length} contests come before the referee`);
fs.writeFileSync(
  new URL('../main/edits/merge/referee/forests.json', import.meta.url),
  `${JSON.stringify(fitForests(contests, (kind) => [...reader.signs[kind].keys()]))}\n`,
);
