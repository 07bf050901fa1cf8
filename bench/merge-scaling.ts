// `node scripts/electron-node.js bench/merge-scaling.ts`: how much longer ten times the lines take to merge.
import { BlockParser } from '../main/edits/blocks/parser.ts';
import { mergeSnippet } from '../main/edits/merge/merge.ts';

const SIZES = [2_000, 20_000] as const;
const LIMIT = 15;
const BATCH_MS = 400;
const ROUNDS = 5;
const MARKER = '// ...existing code...\n';

const repeat = (count: number, text: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => text(at)).join('');
const twin = (at: number, extra = ''): string =>
  `function load${at}(id) {\n  const row = db.get(id);\n${extra}  return row;\n}\n\n`;

function merging(
  original: string,
  snippet: string,
  status: 'merged' | 'refused' | 'either' = 'merged',
): () => Promise<void> {
  return async () => {
    const result = await mergeSnippet({ path: 'a.ts', original, snippet });
    if (status !== 'either' && result.status !== status)
      throw new Error(`Expected ${status}: ${JSON.stringify(result).slice(0, 200)}`);
  };
}

const SCENARIOS: Record<string, (lines: number) => () => Promise<void>> = {
  'one change among twin functions': (lines) =>
    merging(repeat(lines / 5, twin), MARKER + twin(lines / 10, '  audit(row);\n') + MARKER),
  'a change in every twentieth twin': (lines) =>
    merging(
      repeat(lines / 5, twin),
      repeat(lines / 100, (at) => twin(at * 20, '  audit(row);\n') + MARKER),
    ),
  'a changed value among near-identical lines': (lines) =>
    merging(
      repeat(lines, (at) => `export const size${at} = 1;\n`),
      `${MARKER}export const size${lines / 2} = 2;\n${MARKER}`,
    ),
  'a bare line in every hundredth twin': (lines) =>
    merging(
      repeat(lines / 5, twin),
      repeat(
        lines / 500,
        (at) => `function load${at * 100}(id) {\n  const row = db.get(id, true);\n  ${MARKER}}\n${MARKER}`,
      ),
      'either',
    ),
  'identical lines, refused': (lines) =>
    merging(
      repeat(lines, () => 'step();\n'),
      `${MARKER}step();\nrest();\nstep();\n${MARKER}`,
      'refused',
    ),
  'the whole file written out': (lines) =>
    merging(
      repeat(lines / 5, twin),
      repeat(lines / 5, (at) => twin(at, at % 20 ? '' : '  audit(row);\n')),
    ),
  'half the file written out': (lines) =>
    merging(
      repeat(lines / 5, twin),
      repeat(lines / 10, (at) => twin(at, at % 20 ? '' : '  audit(row);\n')) + MARKER,
    ),
  'a long flat list that loses a run of lines': (lines) => {
    const entry = (at: number): string => `register('entry${at}');\n`;
    return merging(
      repeat(lines, entry),
      repeat(lines / 2, (at) => (at > 20 && at < 30 ? '' : entry(at))) + MARKER,
      'either',
    );
  },
  'parsing a reply in small chunks': (lines) => {
    const chunks = `\`\`\`ts\n${repeat(lines / 5, twin)}\`\`\`\n`.match(/[^]{1,4}/g)!;
    return async () => {
      const parser = new BlockParser();
      if (chunks.flatMap((chunk) => parser.push(chunk)).length !== 1) throw new Error('Expected one block');
    };
  },
};

/** Processor time, so that other programs do not distort the ratio. Its clock is coarse, so runs are batched. */
async function msPerRun(run: () => Promise<void>): Promise<number> {
  await run();
  const start = process.threadCpuUsage();
  for (let runs = 1; ; runs++) {
    await run();
    const { user, system } = process.threadCpuUsage(start);
    const ms = (user + system) / 1000;
    if (ms >= BATCH_MS && runs >= 3) return ms / runs;
  }
}

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  // The sizes take turns, since a machine's speed drifts. The round with the median ratio is reported.
  const rounds: { small: number; large: number }[] = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push({ large: await msPerRun(scenario(SIZES[1])), small: await msPerRun(scenario(SIZES[0])) });
  const { small, large } = rounds.sort((a, b) => a.large / a.small - b.large / b.small)[ROUNDS >> 1]!;
  console.log(
    `${name.padEnd(44)} ${small.toFixed(1).padStart(7)} ms ${large.toFixed(1).padStart(8)} ms  ×${(large / small).toFixed(1)}`,
  );
  if (large / small > LIMIT) process.exitCode = 1;
}
