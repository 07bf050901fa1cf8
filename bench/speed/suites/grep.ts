// The `grep_search` tool in 50,000 files, beside the same ripgrep binary with no flag but line numbers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { rgPath } from '@vscode/ripgrep';
import type { TurnContext } from '../../../main/chat/context.ts';
import { Engine } from '../../../main/engine.ts';
import { grepSearch } from '../../../main/tools/grep-search.ts';
import type { CallCard } from '../../../main/tools/tool.ts';
import { alternate, median } from '../measure.ts';
import type { Measurement } from '../measure.ts';

const FILES = 50_000;
const FILES_PER_FOLDER = 20;
const RARE_EVERY = 10_000;
const ROUNDS = 41;
const RARE = FILES / RARE_EVERY;
/** The tool stops at 100 matches, and adds a line that says so. */
const CUT_OFF = 101;

const SEARCHES = [
  { what: 'a rare word', args: { query: 'heliotrope' }, bare: ['heliotrope'], lines: RARE },
  { what: 'a common word', args: { query: 'total' }, bare: ['total'], lines: CUT_OFF },
  { what: 'a rare Japanese word', args: { query: '再試行' }, bare: ['再試行'], lines: RARE },
  {
    what: 'either of two words',
    args: { query: 'heliotrope|zinnia' },
    bare: ['heliotrope|zinnia'],
    lines: RARE,
  },
  {
    what: 'a word in a few files',
    args: { query: 'total', glob: '*.py' },
    bare: ['-g', '*.py', 'total'],
    lines: RARE,
  },
];

/** Files of 2 kB. */
function makeProject(folder: string): void {
  for (let index = 0; index < FILES; index++) {
    const group = Math.floor(index / FILES_PER_FOLDER);
    const file = path.join(folder, 'src', String(Math.floor(group / 50)), String(group), `${index}.ts`);
    if (index % FILES_PER_FOLDER === 0) fs.mkdirSync(path.dirname(file), { recursive: true });
    const line = (n: number): string => `export const value${n} = scale(${index}, 'step ${n * index}');\n`;
    const text = `let total = 0;\n${Array.from({ length: 40 }, (_, n) => line(n)).join('')}`;
    if (index % RARE_EVERY > 0) fs.writeFileSync(file, text);
    else fs.writeFileSync(file.replace(/ts$/, 'py'), `${text}# heliotrope 再試行\n`);
  }
  fs.writeFileSync(path.join(folder, '.gitignore'), '*.log\ndist/\n');
  // Bare ripgrep reads ignore files only in a repository.
  fs.mkdirSync(path.join(folder, '.git'));
}

async function time(work: () => Promise<void>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function bareRipgrep(cwd: string, args: string[]): Promise<void> {
  const child = spawn(rgPath, ['--no-config', '-n', ...args, '.'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  child.stdout.resume();
  const [code] = (await once(child, 'close')) as [number];
  if (code !== 0) throw new Error(`ripgrep found nothing for ${args.join(' ')}`);
}

export async function measure(): Promise<Measurement[]> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'triptych-bench-')));
  const folder = path.join(root, 'project');
  const engine = new Engine({ home: path.join(root, 'home'), env: {}, fetch });
  try {
    makeProject(folder);
    const { id, paths } = engine.openProject(folder);
    const chat = engine.services.store.chats.create(id, { text: '', mode: 'agent', attachments: [] });
    const { ledger } = await engine.session(chat);
    const context = { paths, ledger, signal: new AbortController().signal } as TurnContext;

    const rows: Measurement[] = [];
    for (const { what, args, bare, lines } of SEARCHES) {
      const tool = async (): Promise<void> => {
        const { text } = await grepSearch.prepare(args, context).run(() => undefined, {} as CallCard);
        if (text.split('\n').length !== lines) throw new Error(`Expected ${lines} lines, but got: ${text}`);
      };
      const { ours, theirs } = await alternate(
        ROUNDS,
        () => time(tool),
        () => time(() => bareRipgrep(folder, bare)),
      );
      rows.push({
        work: `grep_search in 50,000 files, ${what}`,
        baseline: 'bare ripgrep',
        unit: 'ms',
        ours: median(ours),
        theirs: median(theirs),
        target: 1.2,
        note: lines === CUT_OFF ? 'The tool stops after 100 matches, and ripgrep prints all.' : undefined,
      });
    }
    return rows;
  } finally {
    await engine.close();
    fs.rmSync(root, { recursive: true });
  }
}
