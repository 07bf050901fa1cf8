// `npm run -s eval -- KIND`: answers each JSON line on stdin through the production code, with no model.
import { readdirSync } from 'node:fs';
import { linesFrom } from '../main/stream-lines.ts';

/** What each file in bench/evals/ exports as `answer`. It validates its own input. */
export type Answer = (input: unknown) => Promise<object>;

const kinds = readdirSync(new URL('evals', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const kind = process.argv[2] ?? '';
if (!kinds.includes(kind)) {
  console.error(`Usage: npm run -s eval -- ${kinds.join('|')}`);
  process.exit(2);
}

const { answer } = (await import(`./evals/${kind}.ts`)) as { answer: Answer };
let lineNumber = 0;
for await (const line of linesFrom(process.stdin)) {
  lineNumber++;
  if (line.trim() === '') continue;
  try {
    const input = JSON.parse(line) as { id?: unknown };
    console.log(JSON.stringify({ id: input.id, ...(await answer(input)) }));
  } catch (error) {
    console.error(`Line ${lineNumber}: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 1;
  }
}
