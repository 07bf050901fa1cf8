// Launch and idle memory, beside an Electron window that holds one text box.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { CART_PROJECT } from '../../../e2e/support/cart-project.ts';
import { ModelServer } from '../../../e2e/support/model-server.ts';
import { Sandbox } from '../../../e2e/support/sandbox.ts';
import { alternate, median, NotMeasured } from '../measure.ts';
import type { Measurement } from '../measure.ts';

const ROOT = path.resolve(import.meta.dirname, '../../..');
const ROUNDS = { launch: 45, idle: 3 };
const IDLE_MS = 10_000;

// The same size as Triptych's. Both run without the GPU.
const EMPTY_APP = {
  'package.json': '{ "name": "empty", "main": "main.cjs" }',
  'index.html': '<!doctype html><textarea autofocus></textarea>',
  'main.cjs': `const { app, BrowserWindow } = require('electron');
app.setPath('userData', require('path').join(__dirname, 'data'));
app.whenReady().then(() =>
  new BrowserWindow({ width: 1360, height: 860, webPreferences: { spellcheck: false } }).loadFile('index.html'),
);`,
};

/** Proportional set size, so that pages which the processes share count once. */
function memoryMib(pid: string): number {
  const own =
    Number(/^Pss:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'latin1'))![1]) / 1024;
  return fs
    .readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => fs.readFileSync(`/proc/${pid}/task/${task}/children`, 'latin1').match(/\d+/g) ?? [])
    .reduce((sum, child) => sum + memoryMib(child), own);
}

/** The milliseconds until it takes input or, with `idles`, its memory a while later. */
async function launch(args: string[], env: Record<string, string>, idles: boolean): Promise<number> {
  const flags = ['--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const probe = ['--require', path.join(import.meta.dirname, '../launch-probe.cjs')];
  const started = performance.now();
  const child = spawn(process.env.E2E_ELECTRON!, [...flags, ...probe, ...args], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 60_000,
  });
  const closed = once(child, 'close');
  try {
    for await (const line of readline.createInterface(child.stdout)) {
      if (!/^typed: x+$/.test(line)) continue;
      const ms = performance.now() - started;
      // Chromium goes on writing its caches for a moment, as it would in real use.
      await sleep(idles ? IDLE_MS : 500);
      return idles ? memoryMib(String(child.pid)) : ms;
    }
    throw new Error(`${args[0]} ended before it took input.`);
  } finally {
    child.stdout.resume();
    child.kill();
    await closed;
  }
}

export async function measure(): Promise<Measurement[]> {
  if (process.platform !== 'linux') throw new NotMeasured('it reads memory from /proc.');
  const [project, empty, server] = [new Sandbox(), new Sandbox(), await ModelServer.start()];
  project.write(CART_PROJECT);
  empty.write(EMPTY_APP);
  const env = project.env(server.url);
  async function compare(idles: boolean): Promise<Pick<Measurement, 'ours' | 'theirs' | 'baseline'>> {
    const { ours, theirs } = await alternate(
      idles ? ROUNDS.idle : ROUNDS.launch,
      () => launch([ROOT, project.folder], env, idles),
      () => launch([empty.folder], env, idles),
    );
    return { ours: median(ours), theirs: median(theirs), baseline: 'an empty Electron window' };
  }
  try {
    return [
      {
        work: 'Launch until the message box takes input',
        unit: 'ms',
        target: 1.3,
        ...(await compare(false)),
      },
      { work: 'Idle memory, all processes', unit: 'MiB', target: 1.5, ...(await compare(true)) },
    ];
  } finally {
    await server.stop();
    project.remove();
    empty.remove();
  }
}
