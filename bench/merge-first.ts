// Times the first merge of a fresh process, with and without a rehearsal, for written cases in several languages.
// Usage: node scripts/electron-node.js bench/merge-first.ts
import { execFileSync } from 'node:child_process';
import { mergeSnippet } from '../main/edits/merge/merge.ts';
import { rehearse } from '../main/edits/merge/rehearsal.ts';
import { casesIn } from '../main/edits/merge/written-cases.ts';

const FIXTURE = 'everyday-mixed.txt';
const CASES = 21;

const [pick, mode] = process.argv.slice(2);
if (pick === undefined) {
  const step = Math.floor(casesIn(FIXTURE).length / CASES);
  const timeOf = (at: number, how: string): number =>
    Number(
      execFileSync(process.execPath, [...process.execArgv, import.meta.filename, String(at * step), how]),
    );
  const times = Array.from({ length: CASES }, (_, at) => [timeOf(at, 'cold'), timeOf(at, 'rehearsed')]);
  const [cold = 0, rehearsed = 0] = [0, 1].map(
    (column) => times.map((row) => row[column]!).sort((a, b) => a - b)[CASES >> 1],
  );
  console.log(
    `cold ${cold.toFixed(1)} ms, rehearsed ${rehearsed.toFixed(1)} ms: ${(rehearsed / cold).toFixed(2)} times`,
  );
} else {
  const written = casesIn(FIXTURE)[Number(pick)]!;
  if (mode === 'rehearsed') await rehearse(written.path, written.original);
  const start = performance.now();
  await mergeSnippet(written);
  console.log(String(performance.now() - start));
}
