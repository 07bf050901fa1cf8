import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/fixtures.ts';
import { block, call, NEVER, replace, shell } from './support/model-server.ts';
import { isRunning, numberedLines } from './support/sandbox.ts';

test('run leaves changes pending, review prints and accepts them, and chats lists the chat', async ({
  cli,
  project,
  server,
}) => {
  project.write({ 'a.js': 'const a = 1;\nconst b = 2;\nconst c = 3;\n' });
  server.play(`Here.\n${block('a.js', 'const a = 1;', 'const b = 20;', 'const c = 3;')}`, 'It is twenty.');
  const run = await cli(['run', '--mode', 'edit', '--file', 'a.js', '--json', 'make b twenty']);
  expect(run).toMatchObject({ code: 0, stderr: '' });
  expect(run.result).toMatchObject({
    type: 'result',
    status: 'ok',
    intent: 'edit',
    changes: [{ path: 'a.js' }],
  });
  expect(
    run.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).type),
  ).toContain('append');
  expect(project.read('a.js')).toContain('b = 2;');

  const { chat } = run.result;
  expect(await cli(['run', '--chat', chat, '/unknown and b?'])).toMatchObject({
    code: 0,
    stdout: 'It is twenty.\n',
  });
  expect(JSON.parse((await cli(['chats', '--json'])).stdout)).toEqual([
    { id: chat, title: 'make b twenty', folder: project.folder },
  ]);
  expect((await cli(['review', '--chat', chat])).stdout).toContain(
    '--- a/a.js\n+++ b/a.js\n@@ -1,3 +1,3 @@\n const a = 1;\n-const b = 2;\n+const b = 20;\n',
  );
  expect((await cli(['review', '--chat', chat, '--accept'])).code).toBe(0);
  expect(project.read('a.js')).toContain('b = 20;');
});

test('what would prompt is denied unless --approve all is given', async ({ cli, project, server }) => {
  server.play(shell('touch made.txt'), 'Could not.', shell('touch made.txt'), 'Made it.');
  await cli(['run', '--mode', 'agent', 'make it']);
  expect(server.results[0]).toContain('denied');
  expect(project.read('made.txt')).toBeUndefined();

  const { result } = await cli(['run', '--mode', 'agent', '--approve', 'all', '--json', 'make it']);
  expect([project.read('made.txt'), result.changes.length]).toEqual(['', 1]);
  await cli(['review', '--chat', result.chat, '--reject']);
  expect(project.read('made.txt')).toBeUndefined();
});

test('compiled code is kept for the next run, and damaged code is replaced', async ({
  cli,
  project,
  server,
}) => {
  const file = path.join(project.home, 'compiled', 'chunk-engine.js.bin');
  const run = async (): Promise<number> => {
    project.write({ 'a.ts': 'const a = 1;\n' });
    server.play(replace('a.ts', '1', '('), call('grep_search', { query: 'const' }), 'Done.');
    expect(await cli(['run', '--mode', 'agent', '--json', 'go'])).toMatchObject({ code: 0, stderr: '' });
    // Both need a package from outside the build.
    expect(server.results).toEqual([expect.stringContaining('Syntax error'), 'a.ts:1:const a = (;']);
    return fs.statSync(file).mtimeMs;
  };
  const saved = await run();
  expect(await run()).toBe(saved);
  const damaged = fs.readFileSync(file).fill(0, 100, 2000);
  fs.writeFileSync(file, damaged);
  await run();
  expect(fs.readFileSync(file).equals(damaged)).toBe(false);
});

test('a conflict exits 1 and leaves the file alone', async ({ cli, project, server }) => {
  project.write({ 'a.txt': numberedLines(9) });
  server.play(replace('a.txt', 'line 5;', 'model;'), 'Done.');
  const { chat } = (await cli(['run', '--mode', 'agent', '--json', 'change it'])).result;
  project.write({ 'a.txt': numberedLines(9, { 5: 'mine;' }) });
  expect(await cli(['review', '--chat', chat, '--accept'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('a.txt has a conflict'),
  });
  expect(project.read('a.txt')).toContain('mine;');
  expect((await cli(['review', '--chat', chat, '--resolve', 'proposed', '--accept'])).code).toBe(0);
  expect(project.read('a.txt')).toBe(numberedLines(9, { 5: 'model;' }));
});

test('failures exit 1 and bad usage exits 2, with the cause on stderr', async ({ cli, project, server }) => {
  project.write({ 'a.js': 'let a;\n', 'logo.png': Buffer.from([137, 80, 78, 71, 0, 0, 0, 13, 1, 2]) });
  server.play({ text: '```js\n// a.js\nlet a = ', finish: 'length' });
  const cases: [string[], number, string][] = [
    [['run', '--mode', 'edit', '--file', 'a.js', '--accept', 'x'], 1, 'cut off'],
    [['run', '--mode', 'edit', '--file', 'logo.png', 'x'], 1, 'logo.png is a binary file'],
    [['review', '--chat', 'nope'], 1, 'no chat nope'],
    [['run'], 2, 'PROMPT'],
    [['run', '--mode', 'magic', 'x'], 2, 'ask, edit, agent'],
    [['run', '--frobnicate', 'x'], 2, '--frobnicate'],
    [['run', '--cwd', 'nowhere', 'x'], 2, 'nowhere is not a folder'],
    [['run', '--file', 'nothing.js', 'x'], 2, 'nothing.js does not exist'],
    [['review'], 2, '--chat'],
    [['rnu'], 2, 'neither a folder nor a command'],
  ];
  for (const [args, code, cause] of cases) {
    expect(await cli(args), args.join(' ')).toMatchObject({ code, stderr: expect.stringContaining(cause) });
  }
  expect(project.read('a.js')).toBe('let a;\n');
  expect(server.requests).toHaveLength(1);
});

test('--accept leaves half of a task pending, and Ask accepts nothing', async ({ cli, project, server }) => {
  server.play({ text: `${block('a.js', 'first();')}Now b.js:`, finish: 'length' }, 'An answer.');
  const { code, result } = await cli(['run', '--mode', 'edit', '--accept', '--json', 'make two files']);
  expect([code, result.status, result.changes.length]).toEqual([1, 'error', 1]);
  expect((await cli(['run', '--chat', result.chat, '--accept', '/unknown why'])).code).toBe(0);
  expect(project.tree()).toEqual({});
});

test('a malformed proxy variable fails a request instead of going around the proxy', async ({
  cli,
  server,
}) => {
  const env = { HTTPS_PROXY: 'http://[bad', https_proxy: 'http://[bad' };
  expect((await cli(['chats'], env)).code).toBe(0);
  expect(await cli(['run', '/unknown hi'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Could not reach'),
  });
  expect(server.requests).toEqual([]);
});

test('Ctrl+C ends a run as cancelled, with the text so far', async ({ cli, server }) => {
  server.play({ text: ['So far', NEVER] });
  const running = cli(['run', '--json', '/unknown go']);
  running.child.stdout!.on(
    'data',
    (chunk: Buffer) => chunk.includes('"append"') && running.child.kill('SIGINT'),
  );
  const { code, result } = await running;
  expect([code, result.status, result.text]).toEqual([1, 'cancelled', 'So far']);
});

test('killing the launcher ends its command, whose changes can still be rejected', async ({
  cli,
  project,
  server,
}) => {
  project.write({ 'a.txt': 'original\n' });
  const pidFile = path.join(project.root, 'pid');
  server.play(
    shell(`echo damaged > a.txt; echo $$ > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; sleep 300`),
  );
  const running = cli(['run', '--mode', 'agent', '--approve', 'all', 'go']);
  await expect.poll(() => fs.existsSync(pidFile)).toBe(true);
  running.child.kill('SIGKILL');
  await running;
  await expect.poll(() => isRunning(Number(fs.readFileSync(pidFile, 'utf8')))).toBe(false);

  const [{ id }] = JSON.parse((await cli(['chats', '--json'])).stdout);
  expect((await cli(['review', '--chat', id, '--reject'])).code).toBe(0);
  expect(project.read('a.txt')).toBe('original\n');
});
