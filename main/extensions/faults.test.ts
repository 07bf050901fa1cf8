import { spawn } from 'node:child_process';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { Rig } from '../../e2e/support/engine.ts';
import { isRunning } from '../../e2e/support/sandbox.ts';
import { answerOf, declared, errorOf, extensionFiles, startRig } from './test-support.ts';

const PATIENTLY = { timeout: 30_000 };

const CODE = `
import { spawn } from 'node:child_process';
import fs from 'node:fs';
const never = new Promise(() => {});
const ask = { instructions: '', messages: [] };
const faults = {
  throws({ settings }) { throw new Error('refused ' + settings.token); },
  throwsLater() { setTimeout(() => { throw new Error('late'); }); return never; },
  breaksOff: () => ({ answer: (async function* () { yield 'Half'; throw new Error('torn'); })() }),
  returnsJunk: () => 42,
  exits() { console.error('last words'); process.exit(7); },
  prints() { const more = () => process.stdout.write('x'.repeat(1e6), more); more(); return never; },
  rambles: () => ({ answer: (async function* () { for (;;) yield 'word '.repeat(50_000) + '\\n'; })() }),
  async pesters({ model }) { for (;;) await model.complete(ask).catch(() => {}); },
  garbles() { fs.writeSync(3, 'not json\\n'); return never; },
  waits: () => never,
  spins() { for (;;); },
  spinsWithChild({ folder }) {
    const child = spawn('sleep', ['600'], { stdio: 'ignore' });
    fs.writeFileSync(folder + '/started', process.pid + ' ' + child.pid + '\\n');
    for (;;);
  },
  listens: ({ folder, signal }) => new Promise((resolve) => {
    signal.onabort = () => resolve(fs.writeFileSync(folder + '/heard', 'stop'));
    fs.writeFileSync(folder + '/started', process.pid + '\\n');
  }),
};
const run = (request) => faults[request.message](request);
export const intents = { pid: () => ({ answer: String(process.pid) }), fault: run, hasty: run };`;

const FILES = extensionFiles(
  'shaky',
  {
    participants: [
      declared('pid'),
      declared('fault'),
      declared('hasty', { timeoutSeconds: 0.1 }),
      declared('absent'),
    ],
    settings: [declared('token', { secret: true, env: 'SHAKY_TOKEN' })],
  },
  CODE,
);

const pidOf = async (rig: Rig) => Number(answerOf(await rig.send('ask', '/pid please')));
const untilGone = (pids: number[]) => vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), PATIENTLY);

async function started(rig: Rig) {
  await vi.waitFor(() => expect(rig.project.read('started')).toMatch(/\n$/), PATIENTLY);
  return rig.project.read('started')!.split(' ').map(Number);
}

it('reports each kind of fault by name, ends the process and starts afresh', async () => {
  const rig = await startRig(FILES, { SHAKY_TOKEN: 'swordfish' });
  let pid = await pidOf(rig);
  for (const [message, report] of [
    ['/fault throws', 'failed: refused ***'],
    ['/fault throwsLater', 'failed: late'],
    ['/fault breaksOff', 'failed: torn'],
    ['/fault returnsJunk', 'failed: "fault" must return'],
    ['/absent handler', 'failed: Its "intents" export has no handler named "absent"'],
    ['/fault prints', 'produced too much output'],
    ['/fault pesters', 'made more than 50 model requests'],
    ['/fault garbles', 'sent something that Triptych cannot read'],
    ['/hasty waits', 'did not respond for 0.1 seconds'],
    ['/hasty spins', 'did not respond for 0.1 seconds'],
    ['/fault exits', 'ended unexpectedly (7)'],
    ['/fault rambles', 'produced too much output'],
  ]) {
    expect(errorOf(await rig.send('ask', message)), message).toContain(`The extension shaky ${report}`);
    await untilGone([pid]);
    pid = await pidOf(rig);
    expect(pid, message).toBeGreaterThan(0);
  }
  expect(rig.project.read('../home/logs/extension-shaky.log')).toBe('last words\n');
});

it('reports a module that does not load, and runs it once it is mended', async () => {
  const rig = await startRig({ ...FILES, '../home/extensions/shaky/index.mjs': 'export const = ;' });
  expect(errorOf(await rig.send('ask', '/pid please'))).toContain('shaky failed: Unexpected token');
  rig.project.write(FILES);
  expect(await pidOf(rig)).toBeGreaterThan(0);
});

it('hands a handler a message with a line separator in it', async () => {
  const code =
    'export const intents = { echo: ({ message }) => ({ answer: JSON.stringify([...message].length) }) };';
  const rig = await startRig(extensionFiles('echo', { participants: [declared('echo')] }, code));
  const turn = await rig.send('ask', '/echo a\u2028b');
  expect([errorOf(turn), answerOf(turn)]).toEqual([undefined, '3']);
});

it('passes Stop on to the handler', async () => {
  const rig = await startRig(FILES);
  const turn = rig.send('ask', '/fault listens');
  await started(rig);
  await rig.session.stop();
  expect([(await turn).status, rig.project.read('heard')]).toEqual(['cancelled', 'stop']);
});

it('kills a handler that ignores Stop, with what it started', async () => {
  const rig = await startRig(FILES);
  const turn = rig.send('ask', '/fault spinsWithChild');
  const pids = await started(rig);
  await rig.session.stop();
  expect((await turn).status).toBe('cancelled');
  await untilGone(pids);
  expect(await pidOf(rig)).toBeGreaterThan(0);
});

it("lets one chat's request go on when another's throws", async () => {
  const rig = await startRig(FILES);
  const first = rig.session;
  const turn = rig.send('ask', '/fault listens');
  const pids = await started(rig);
  rig.session = await rig.newChat();
  expect((await rig.send('ask', '/fault throws')).status).toBe('error');
  expect(pids).not.toContain(await pidOf(rig));
  await first.stop();
  expect([(await turn).status, rig.project.read('heard')]).toEqual(['cancelled', 'stop']);
  await untilGone(pids);
});

it('does not outlive a Triptych that is killed, even in a busy loop', async () => {
  const rig = await startRig(FILES);
  const launch = {
    name: 'shaky',
    main: rig.project.path('../home/extensions/shaky/index.mjs'),
    log: rig.project.path('log'),
  };
  const start = {
    type: 'start',
    call: 1,
    job: { kind: 'intent', name: 'fault', message: 'spinsWithChild' },
    folder: rig.project.folder,
  };
  rig.project.write({
    'owner.mjs': `import { ExtensionProcess } from ${JSON.stringify(path.join(import.meta.dirname, 'extension-process.ts'))};
      new ExtensionProcess({ ...${JSON.stringify(launch)}, env: process.env }).send(${JSON.stringify(start)});`,
  });
  const owner = spawn(process.execPath, [rig.project.path('owner.mjs')], { stdio: 'ignore' });
  onTestFinished(() => void owner.kill());
  const pids = await started(rig);
  expect(pids.filter(isRunning)).toHaveLength(2);
  owner.kill('SIGKILL');
  await untilGone(pids);
});
