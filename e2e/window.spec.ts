import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { App } from './support/app.ts';
import { ROOT } from './support/app.ts';
import { CART_PROJECT } from './support/cart-project.ts';
import { expect, test } from './support/fixtures.ts';
import { NEVER, replace, shell } from './support/model-server.ts';
import { isRunning } from './support/sandbox.ts';

async function runFromPalette({ page }: App, words: string) {
  await page.keyboard.press('Control+Shift+P');
  await page.getByRole('textbox', { name: 'Find a command' }).fill(words);
  await page.keyboard.press('Enter');
}

test('a whole task needs no mouse', async ({ launch, project, server }) => {
  project.write(CART_PROJECT);
  const editor = path.join(project.root, 'my editor');
  fs.writeFileSync(editor, `#!/bin/sh\nprintf '%s|' "$@" > "$0.args"\n`, { mode: 0o755 });
  server.play(replace('src/cart.js', 'item.price;', 'item.price * item.quantity;'), shell('touch ran'), {
    text: ['And', NEVER],
  });
  const app = await launch();
  const { page } = app;
  const press = (keys: string) => page.keyboard.press(keys);
  await expect(app.message).toBeFocused();
  await app.setPreferences({ editor: `"${editor}" --at {line} {file}` });
  await press('Control+3');
  await expect(page.getByRole('radio', { name: 'Agent' })).toBeChecked();
  await page.keyboard.type('fix it\n');
  await expect(app.permission).toBeVisible();
  await app.proposal.getByText('quantity').click();
  await press('Control+Shift+A');
  await expect(app.button('Allow once')).toBeFocused();
  await press('Enter');
  await expect(app.log).toContainText('And');
  await press('Control+.');
  await app.idle();

  await expect(app.button('Accept change')).toBeVisible();
  await expect(app.changes.last(), 'Monaco has an edit on that key').toHaveText(/cart.js\+1−1/);
  expect(project.read('src/cart.js')).not.toContain('/*');
  await press('Control+Shift+E');
  await expect.poll(() => project.read(`${editor}.args`)).toBe(`--at|6|${project.path('src/cart.js')}|`);

  await press('Control+,');
  await expect(page.getByRole('dialog')).toBeVisible();
  await app.menu('rejectAll');
  await app.menu('zoom-in');
  await expect.poll(() => page.evaluate('devicePixelRatio')).toBeGreaterThan(1);
  await press('Escape');
  await expect(app.message).toBeFocused();
  await press('Control+Shift+R');
  await runFromPalette(app, 'reject all');
  await expect(app.changes, 'a hidden review is shown, not decided').toHaveCount(2);
  await runFromPalette(app, 'reject all');
  await expect.poll(() => project.read('ran')).toBeUndefined();

  await press('Control+Shift+F');
  await expect(page.getByRole('searchbox', { name: 'Search chats' })).toBeFocused();
  await press('Control+l');
  await expect(app.message).toBeFocused();
  await press('Control+Shift+M');
  await page.getByRole('textbox', { name: 'Find or type a model' }).fill('scr large');
  await expect(page.getByRole('option').first()).toHaveText('scripted-large');
  await press('Enter');
  await expect(app.message).toBeFocused();
});

test('each folder has one window, which comes back as it was left', async ({ launch, project, server }) => {
  const app = await launch();
  await expect(app.message).toBeFocused();
  await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0]!.setBounds({ x: 30, y: 40, width: 1300, height: 700 }),
  );
  await app.page.keyboard.press('Control+=');
  await app.menu('always-on-top');
  await expect(app.button('Stop staying on top')).toBeVisible();
  const widthOf = ({ page }: App) =>
    page.getByRole('navigation', { name: 'Chats' }).evaluate((pane) => pane.clientWidth);
  await app.page.getByRole('separator').first().press('ArrowRight');
  await expect.poll(() => widthOf(app)).toBeGreaterThan(250);
  const width = await widthOf(app);

  const other = path.join(project.root, 'other');
  fs.mkdirSync(other);
  for (const folder of [project.folder, other])
    await once(
      spawn(process.execPath, [path.join(ROOT, 'bin/triptych.js'), folder], { env: project.env(server.url) }),
      'exit',
    );
  const titles = () =>
    app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()
        .map((window) => window.getTitle())
        .sort(),
    );
  await expect.poll(titles).toEqual(['other – Triptych', 'project – Triptych']);
  await app.electron.close();

  const again = await launch();
  await expect(again.button('Stop staying on top')).toBeVisible();
  await expect.poll(async () => Math.abs((await widthOf(again)) - width)).toBeLessThan(2);
  expect(
    await again.electron.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      return { ...window!.getBounds(), zoom: window!.webContents.getZoomLevel() };
    }),
  ).toEqual({ x: 30, y: 40, width: 1300, height: 700, zoom: 0.5 });
});

test('news from the main process does not undo a newer change of layout', async ({ launch }) => {
  const app = await launch();
  const chats = app.page.getByRole('navigation', { name: 'Chats' });
  await expect(chats).toBeVisible();
  await app.menu('toggle-chats');
  await expect(chats).toBeHidden();
  // As if the change had not reached the main process yet.
  await app.page.evaluate(`window.triptych.call('app.setLayout', { showsChats: true })`);
  await app.setPreferences({ language: 'ja' });
  await expect(app.page.locator('html')).toHaveAttribute('lang', 'ja');
  await expect(app.page.getByRole('navigation')).toBeHidden();
});

test('the log in Help has a failed message, without its words or the key', async ({ launch, server }) => {
  server.play({ error: { status: 401, message: 'key-for-tests is wrong' } });
  const app = await launch();
  await app.ask('/unknown my private question');
  await app.menu('log');
  const log = app.page.getByRole('dialog', { name: 'Log' });
  await expect(log).toContainText(/started.*refused the API key/s);
  await expect(log).not.toContainText(/private|key-for-tests/);
});

test("closing a folder's window stops its task", async ({ launch, project, server }) => {
  server.play(shell('echo $$ > pid; exec sleep 60'));
  const app = await launch();
  await app.setMode('Agent');
  await app.send('wait');
  await app.button('Allow once').click();
  await expect.poll(() => project.read('pid')).toMatch(/\d\n/);
  await app.page.evaluate(
    `window.triptych.call('app.openFolder', { folder: ${JSON.stringify(project.home)} })`,
  );
  await app.page.close();
  await expect.poll(() => isRunning(Number(project.read('pid')))).toBe(false);
  expect(await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
});
