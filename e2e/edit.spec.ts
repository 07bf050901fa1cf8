import iconv from 'iconv-lite';
import { CART, CART_PROJECT, MARKER, QUANTITY } from './support/cart-project.ts';
import { expect, test } from './support/fixtures.ts';
import { block, pause } from './support/model-server.ts';

const WITH_QUANTITY = CART.replace('item.price', 'item.price * item.quantity');

test('stages each block as it closes, and writes only what is accepted', async ({
  launch,
  project,
  server,
}) => {
  project.write(CART_PROJECT);
  const rest = pause();
  server.play({
    text: [
      `Two changes.\n\n${QUANTITY}`,
      rest.over,
      '\n```js\n// src/money.js\nexport const CENTS = 100;\n```\n',
    ],
  });
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('cart.js', 'cart.js');
  const workingSet = app.page.getByRole('group', { name: 'Working set' });
  await expect(workingSet).toContainText('cart.js');
  await app.send('count quantities');

  await expect(app.changes).toHaveText([/src\/cart\.js\+1−1/]);
  await expect(app.proposal).toContainText('item.quantity');
  rest.end();
  await expect(app.changes).toHaveText([/src\/cart\.js/, /src\/money\.js\+1/]);
  await expect(workingSet).toContainText('money.js');
  expect(server.requests).toHaveLength(1);
  expect(Object.keys(server.last)).not.toContain('tools');
  expect(Object.keys(server.last)).not.toContain('tool_choice');
  expect(server.lastMessage).toContain(CART);
  expect([project.read('src/cart.js'), project.read('src/money.js')]).toEqual([CART, undefined]);

  const deleted = app.review.locator('.view-zones .line-delete');
  await expect(deleted).toBeVisible();
  await app.changes.nth(1).getByText('money.js').click();
  await expect(app.proposal).toContainText('CENTS');
  await expect(deleted).toBeAttached();
  await expect(deleted, 'a new file deletes nothing').toBeHidden();

  await app.changes.nth(1).getByRole('button', { name: 'Accept file' }).click();
  await expect.poll(() => project.read('src/money.js')).toBe('export const CENTS = 100;\n');
  expect(project.read('src/cart.js')).toBe(CART);

  server.play('Nothing more.');
  await app.ask('anything else?');
  expect(server.lastMessage).toContain('src/money.js: accepted');
  expect(server.lastMessage).toContain('src/cart.js: still pending');
  expect(server.lastMessage).toContain(WITH_QUANTITY);
  await app.button('Accept all').click();
  await expect.poll(() => project.read('src/cart.js')).toBe(WITH_QUANTITY);
});

test('a block that does not merge gets one repair call, and is reported if that fails', async ({
  launch,
  project,
  server,
}) => {
  const twins = 'function a() {\n  open();\n  close();\n}\n\nfunction b() {\n  open();\n  close();\n}\n';
  project.write({ 'twins.js': twins });
  const ambiguous = block('twins.js', MARKER, '  open();', '  work();', '  close();', MARKER);
  server.play(ambiguous, '{"replacements":[]}');
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('twins', 'twins.js');
  await app.ask('add work to b');
  await expect(app.log).toContainText('Not applied. The block could be merged in more than one way');
  await expect(app.log).toContainText('work();');
  await expect(app.review).toBeHidden();
  expect(server.requests).toHaveLength(2);

  server.play(
    ambiguous,
    JSON.stringify({
      replacements: [{ old_string: 'b() {\n  open();\n', new_string: 'b() {\n  open();\n  work();\n' }],
    }),
  );
  await app.button('Retry').click();
  await expect(app.log).toContainText('by a repair call');
  await app.button('Accept all').click();
  await expect
    .poll(() => project.read('twins.js'))
    .toBe(twins.replace('b() {\n  open();\n', '$&  work();\n'));
});

test('misquoted context stays as it is, and goes to a repair call if it may be a change', async ({
  launch,
  project,
  server,
}) => {
  const file = (added: string): string =>
    `export function fire(kiln) {\n  load(kiln);\n  heat(kiln.maxTemp, 'slow'); // cone 6\n${added}  hold(kiln);\n  cool(kiln);\n}\n`;
  const reply = (copy: string, added: string): string =>
    block('kiln.js', MARKER, '  load(kiln);', copy, added, '  hold(kiln);', MARKER);
  project.write({ 'kiln.js': file('') });
  const replacements = [{ old_string: '  hold(kiln);', new_string: '  vent(kiln);\n  hold(kiln);' }];
  server.play(
    reply("  heat(kiln.maxtemp, 'slow'); // cone 6", '  vent(kiln);'),
    JSON.stringify({ replacements }),
  );
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('kiln', 'kiln.js');
  await app.ask('vent before holding');
  await expect(app.log).toContainText('by a repair call');
  expect(server.lastMessage).toContain('may be a slip or a change');
  await expect(app.changes).toHaveText([/kiln\.js\+1$|kiln\.js\+1[^−]/]);
  await app.button('Reject all').click();

  server.play(reply('  heat(kiln.maxTemp, "slow");', '  report(kiln.state);'));
  await app.ask('report instead');
  await expect(app.log).toContainText('At “heat(kiln.maxTemp, "slow");”, the file keeps lines');
  await app.button('Accept all').click();
  await expect.poll(() => project.read('kiln.js')).toBe(file('  report(kiln.state);\n'));
  expect(server.requests).toHaveLength(3);
});

test('a careful block that moves a function by halves is merged, with a warning', async ({
  launch,
  project,
  server,
}) => {
  const step = (name: string): string[] => [`export function ${name}(kiln) {`, `  kiln.${name}();`, '}', ''];
  const steps = (...names: string[]): string[] => names.flatMap(step);
  const later = [
    'cool',
    'open',
    'empty',
    'sweep',
    'check',
    'stack',
    'glaze',
    'label',
    'wrap',
    'vent',
    'lock',
  ];
  project.write({ 'kiln.js': steps('load', 'heat', 'hold', ...later).join('\n') });
  server.play(block('kiln.js', MARKER, ...steps('heat', 'vent', 'hold'), MARKER));
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('kiln', 'kiln.js');
  await app.ask('move vent above hold');
  await expect(app.log).toContainText('The file now has “export function vent(kiln) {” twice.');
  await expect(app.changes).toHaveText([/kiln\.js\+4/]);
  expect(server.requests).toHaveLength(1);
});

test('a block with no target, in Edit or in Ask, can be applied to a chosen file', async ({
  launch,
  project,
  server,
}) => {
  project.write(CART_PROJECT);
  server.play(QUANTITY.replace('// filepath: src/cart.js\n', ''), '```js\nexport const CENTS = 100;\n```');
  const app = await launch();
  await app.setMode('Edit');
  await app.ask('make subtotal count quantities');
  await expect(app.log).toContainText('added to the working set: src/cart.js');
  await expect(app.page.getByRole('group', { name: 'Working set' })).toContainText('cart.js');
  await expect(app.log).toContainText('names no file');
  await app.button('Apply to…').click();
  await app.page.getByRole('option', { name: 'cart.js src' }).click();
  await expect(app.changes).toHaveCount(1);

  await app.setMode('Ask');
  await app.ask('/unknown a constant for cents');
  await app.button('Apply to…').click();
  await app.page.getByRole('textbox', { name: 'Find a file' }).fill('src/money.js');
  await app.page.getByRole('option', { name: 'Use the path src/money.js' }).click();
  await expect(app.changes).toHaveCount(2);
  await app.button('Accept all').click();
  await expect
    .poll(() => [project.read('src/cart.js'), project.read('src/money.js')])
    .toEqual([WITH_QUANTITY, 'export const CENTS = 100;\n']);
});

test('the working set holds selections and read-only files', async ({ launch, project, server }) => {
  project.write(CART_PROJECT);
  server.play(block('src/tax.js', 'const RATES = { de: 0.2, jp: 0.1 };', MARKER));
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('tax', 'tax.js');
  await app.attach('package', 'package.json');
  await app.attach('src/cart', 'cart.js');
  await app.button('Remove package.json').click();
  await app.button('tax.js').click();
  await app.choose('Mark read-only');
  await app.button('cart.js').click();
  await app.choose('Select lines…');
  await expect(app.page.getByRole('dialog')).toContainText('subtotal');
  for (const key of ['ArrowDown', 'ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown'])
    await app.page.keyboard.press(key);
  await app.button('Use lines 3–4').click();
  await app.ask('raise the rate');

  expect(server.lastMessage).toContain('File src/tax.js (read-only');
  expect(server.lastMessage).toContain(
    'lines 3-4 of src/cart.js:\n```\nexport function subtotal(items) {\n  let sum = 0;\n```',
  );
  expect(server.lastMessage).not.toContain('storefront');
  await expect(app.log).toContainText('src/tax.js is marked read-only');
  await expect(app.review).toBeHidden();
});

test('a Shift_JIS file with CRLF is shown decoded and keeps its bytes', async ({
  launch,
  project,
  server,
}) => {
  const source = (count: number) =>
    iconv.encode(`// 再試行の回数を表示する\r\nconst 回数 = ${count};\r\nshow(回数);`, 'shift_jis');
  project.write({ 'retry.js': source(3) });
  server.play(block('retry.js', '// 再試行の回数を表示する', 'const 回数 = 5;', 'show(回数);'));
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('retry', 'retry.js');
  await app.ask('五回にして');
  expect(server.lastMessage).toContain('// 再試行の回数を表示する');
  await expect(app.proposal).toContainText('再試行の回数を表示する');
  await app.button('Accept change').click();
  await expect.poll(() => project.bytes('retry.js')).toEqual(source(5));
});

test('markers that say what they hide place a member, and a repair carries out a loose note', async ({
  launch,
  project,
  server,
}) => {
  const open = "  open() {\n    console.log('opening');\n    this.isOpen = true;\n  }\n";
  const close = '  close() {\n    this.isOpen = false;\n  }\n';
  const toggle = '  toggle() {\n    this.isOpen = !this.isOpen;\n  }\n';
  const gate = (...methods: string[]) => `class Gate {\n${methods.join('\n')}}\n`;
  const log = "    console.log('opening');\n";
  project.write({ 'gate.js': gate(open, close) });
  server.play(
    block('gate.js', 'class Gate {', '  // open は従来どおり', toggle, '  // ～ close は省略 ～', '}'),
    block('gate.js', MARKER, '// Removed the stray console output from the opening step', MARKER),
    JSON.stringify({ replacements: [{ old_string: log, new_string: '' }] }),
  );
  const app = await launch();
  await app.setMode('Edit');
  await app.attach('gate.js', 'gate.js');
  await app.ask('add toggle');
  expect(server.requests).toHaveLength(1);
  await app.ask('drop the logging');
  expect(server.requests).toHaveLength(3);
  await app.button('Accept all').click();
  await expect.poll(() => project.read('gate.js')).toBe(gate(open.replace(log, ''), toggle, close));
});
