import fs from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { Rig } from '../../../e2e/support/engine.ts';
import { block, call, replace } from '../../../e2e/support/model-server.ts';
import type { Turn } from '../../../preload/contract/chat.ts';
import { english } from '../../../preload/contract/strings.ts';
import { mergeSnippet } from '../../edits/merge/merge.ts';
import { casesIn } from '../../edits/merge/written-cases.ts';

const MARKER = '// ...existing code...';
const source = (comment: string, limit = 'limit = 3') =>
  `// ${comment}\nfunction retry() {\n\tconst ${limit};\n\treturn run(limit);\n}\n\nfunction other() {\n\treturn 0;\n}`;
const SNIPPET = [MARKER, 'function retry() {', '    const limit = 5;', '    return run(limit);', '}', MARKER];

const refusals = ({ items }: Turn) =>
  items.flatMap((item) =>
    item.kind === 'block' && item.outcome?.status === 'refused'
      ? [item.outcome.why.map(english).join(' ')]
      : [],
  );
const pendingText = (rig: Rig, path: string) => rig.session.ledger.open(path).text;

describe.each<[string, (rig: Rig) => Promise<unknown>]>([
  ['an Edit block', (rig) => rig.edit(['link.js'], block('link.js', ...SNIPPET))],
  ['insert_edit', (rig) => rig.agent(call('insert_edit', { path: 'link.js', code: SNIPPET.join('\n') }))],
  [
    'replace_string',
    (rig) =>
      rig.agent(
        replace(
          'link.js',
          '    const limit = 3;\n    return run(limit);',
          '    const limit = 5;\n    return run(limit);',
        ),
      ),
  ],
])('%s keeps', (_way, edit) => {
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  test.each<[string, string, (text: string) => Buffer]>([
    ['UTF-8 with a BOM', 'héllo', (text) => Buffer.from(`\uFEFF${text}\n`)],
    ['UTF-16', '日本語', (text) => Buffer.from(`\uFEFF${crlf(text)}`, 'utf16le')],
    ['Shift_JIS', '再試行の回数を表示する', (text) => iconv.encode(crlf(text), 'shift_jis')],
    ['EUC-JP', '再試行の回数を表示する', (text) => iconv.encode(text, 'euc-jp')],
    ['lone carriage returns', 'plain', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
    ['GBK', '显示重试的次数', (text) => iconv.encode(text, 'gbk')],
    ['Windows-1252', 'déjà vu, “café”', (text) => iconv.encode(text, 'windows-1252')],
    [
      'mixed endings',
      'plain',
      (text) => Buffer.from(text.replace('plain\n', 'plain\r\n').replace('0;\n', '0;\r\n')),
    ],
  ])('%s, tabs, the executable bit and a link', async (_name, comment, encode) => {
    const rig = await Rig.start({ 'real.js': encode(source(comment)) });
    fs.chmodSync(rig.project.path('real.js'), 0o755);
    fs.symlinkSync('real.js', rig.project.path('link.js'));
    await edit(rig);
    expect(rig.session.ledger.diff('real.js')?.after?.text).toContain(comment);
    expect(rig.session.verdicts.decide('accept')).toEqual([]);
    expect(rig.project.tree()).toEqual({
      'link.js': 'link to real.js',
      'real.js': `755 ${encode(source(comment, 'limit = 5')).toString('latin1')}`,
    });
  });
});

test('what cannot be written or read as text is refused by name', async () => {
  const rig = await Rig.start({
    'a.js': iconv.encode(source('déjà vu'), 'windows-1252'),
    'huge.txt': Buffer.alloc(21 * 1024 * 1024, 'x\n'),
  });
  const turn = await rig.edit(['a.js'], block('a.js', ...SNIPPET.with(2, "    const limit = '五';")));
  expect(refusals(turn)).toEqual([expect.stringMatching(/a\.js is in windows-1252.*"五"/)]);
  expect(english((await rig.edit(['huge.txt'])).error!)).toContain('huge.txt is too large');
});

test('paths may be absolute, shortened or backslashed, and several blocks may change one file', async () => {
  const rig = await Rig.start({ 'src/lib/a.js': source('a') });
  const other = [MARKER, 'function other() {', '\treturn 1;', '}'];
  const reply =
    block(rig.project.path('src/lib/a.js'), ...SNIPPET) +
    block('lib\\a.js', ...other) +
    block('src\\new.js', 'export {};');
  expect(refusals(await rig.edit(['src/lib/a.js'], reply))).toEqual([]);
  expect(pendingText(rig, 'src/lib/a.js')).toBe(source('a', 'limit = 5').replace('return 0', 'return 1'));
  expect([...rig.session.ledger.entries().keys()]).toEqual(['src/lib/a.js', 'src/new.js']);
});

test('a block may not reach outside, grant power, or replace a file that the model has not seen', async () => {
  const rig = await Rig.start({ 'a.js': 'a();\n', 'unseen.js': 'export const one = 1;\n' });
  const reply =
    block('../out.js', 'a();') + block('.git/config', '[core]') + block('unseen.js', 'export const one = 2;');
  expect(refusals(await rig.edit(['a.js'], reply))).toEqual(
    ['outside the folder', 'grants power', 'not seen'].map((why) => expect.stringContaining(why)),
  );
  expect(rig.session.ledger.entries().size).toBe(0);
});

test('what the user saves while the model writes is kept, even by a block that rewrites the file', async () => {
  const rig = await Rig.start({ 'a.js': source('old') });
  await rig.edit(['a.js'], () => {
    rig.project.write({ 'a.js': source('typed meanwhile') });
    return block('a.js', source('old', 'limit = 5'));
  });
  expect(pendingText(rig, 'a.js')).toBe(source('typed meanwhile', 'limit = 5'));
});

test('a file too large for the context is abridged, with a notice, and can still be edited', async () => {
  const filler = Array.from(
    { length: 300 },
    (_, i) => `function filler${i}() {\n${`\tstep(${i});\n`.repeat(12)}}\n`,
  ).join('\n');
  const rig = await Rig.start({ 'a.js': `${filler}\n${source('end')}` });
  rig.engine.services.store.settings.setPreferences({ contextTokens: 4000 });
  const turn = await rig.edit(['a.js'], block('a.js', ...SNIPPET));
  expect(rig.server.lastMessage.length).toBeLessThan(8000);
  expect(turn.items[0]).toMatchObject({ kind: 'notice', phrase: { key: 'attach.abridged' } });
  expect(pendingText(rig, 'a.js')).toBe(`${filler}\n${source('end', 'limit = 5')}`);
});

test.each([
  ['text that is not in the file', 'b() {\n  shut();', 'x', 'not in the file'],
  [
    'a line that the block does not have',
    'b() {\n  open();\n',
    'b() {\n  open();\n  work();\n  extra();\n',
    'safety checks',
  ],
  [
    'a removal that the block does not show',
    'function a() {\n  open();\n  close();\n}\n\n',
    '',
    'safety checks',
  ],
  ['a marker', 'b() {\n  open();\n', `b() {\n  ${MARKER}\n  work();\n`, 'safety checks'],
])('a repair with %s is refused', async (_name, old_string, new_string, why) => {
  const rig = await Rig.start({
    'a.js': 'function a() {\n  open();\n  close();\n}\n\nfunction b() {\n  open();\n  close();\n}\n',
  });
  const turn = await rig.edit(
    ['a.js'],
    block('a.js', MARKER, '  open();', '  work();', '  close();', MARKER),
    JSON.stringify({ replacements: [{ old_string, new_string }] }),
  );
  expect(refusals(turn)).toEqual([expect.stringContaining(why)]);
  expect(rig.server.last).not.toHaveProperty('tools');
  expect(rig.session.ledger.entries().size).toBe(0);
});

test('a block that turns out to be part of the reasoning is taken back', async () => {
  const rig = await Rig.start({ 'a.js': source('a') });
  const drafts = block('a.js', MARKER, 'function other() {', '\treturn 1;', '}') + block('b.js', 'draft();');
  const turn = await rig.edit(['a.js'], {
    text: [`Perhaps:\n${drafts}`, 'No.\n</think>\n', block('a.js', ...SNIPPET)],
  });
  expect([...rig.session.ledger.entries().keys()]).toEqual(['a.js']);
  expect(pendingText(rig, 'a.js')).toBe(source('a', 'limit = 5'));
  expect(
    turn.items.filter((item) => 'text' in item && item.text.includes('Perhaps')).map(({ kind }) => kind),
  ).toEqual(['reasoning']);
});

/** A case that merges, and whose block would change the result further. */
async function hurriedCase() {
  for (const written of casesIn('hurried.txt').filter(({ path }) => path.endsWith('.js'))) {
    if (written.refusal !== undefined || written.expected.length !== 1) continue;
    const again = await mergeSnippet({ ...written, original: written.expected[0] });
    if (again.status === 'merged' && again.text !== written.expected[0]) return written;
  }
  throw new Error('No case shows the fault any more.');
}

test('a block that is repeated after it was merged changes nothing more', async () => {
  const { path, original, snippet, expected } = await hurriedCase();
  const rig = await Rig.start({ [path]: original });
  const repeat = () => rig.edit([path], block(path, snippet.trimEnd()));
  for (const merge of [repeat, repeat, () => rig.agent(call('insert_edit', { path, code: snippet }))]) {
    await merge();
    expect(pendingText(rig, path)).toBe(expected[0]);
  }

  rig.session.verdicts.decide('accept');
  rig.project.write({ [path]: `// Typed since.\n${expected[0]}` });
  await rig.restart();
  await repeat();
  expect(rig.session.ledger.review().changes).toEqual([]);

  rig.project.write({ [path]: original });
  await repeat();
  expect(pendingText(rig, path)).toBe(expected[0]);
});

test('an earlier block, sent again, takes back what a later one changed', async () => {
  const rig = await Rig.start({ 'a.js': source('first') });
  const edit = (lines: string[]) => rig.edit(['a.js'], block('a.js', ...lines));
  await edit(SNIPPET);
  await edit(SNIPPET.map((line) => line.replace('run(limit)', 'run(limit, true)')));
  expect(pendingText(rig, 'a.js')).toContain('run(limit, true)');
  await edit(SNIPPET);
  expect(pendingText(rig, 'a.js')).toBe(source('first', 'limit = 5'));
});

test('the next message tells of a rejection, and carries only the current text', async () => {
  const rig = await Rig.start({ 'a.js': source('first') });
  await rig.edit(['a.js'], block('a.js', ...SNIPPET));
  rig.session.verdicts.decide('reject');
  rig.project.write({ 'a.js': source('second') });
  await rig.edit(['a.js'], 'Fine.');
  expect(rig.server.lastMessage).toMatch(/a\.js: rejected[^]*second/);
  expect(JSON.stringify(rig.server.last.messages.slice(1))).not.toContain('first');
});

test('insert_edit tells the model where the file keeps its own lines', async () => {
  const rig = await Rig.start({
    'a.js': "load(kiln);\nheat(kiln.maxTemp, 'slow');\nhold(kiln);\ncool(kiln);\n",
  });
  const code = [MARKER, 'heat(kiln.maxTemp, "slow");', 'report(kiln.state);', 'hold(kiln);', MARKER];
  await rig.agent(call('insert_edit', { path: 'a.js', code: code.join('\n') }));
  expect(pendingText(rig, 'a.js')).toContain("'slow');\nreport(kiln.state);");
  expect(rig.server.lastMessage).toContain('At “heat(kiln.maxTemp, "slow");”, the file keeps lines');
});
