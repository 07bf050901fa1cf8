// The window's front end. It opens the first window before it loads the engine, so that the two start side by side.
import fs from 'node:fs';
import path from 'node:path';
import { app, dialog, ipcMain, Menu } from 'electron';
import { CALL_CHANNEL } from '../../preload/contract/bridge.ts';
import { dataFolder } from '../store/home.ts';
import { createBrowser } from './browser-window.ts';
import { Layouts } from './layouts.ts';
import { logFaults } from './log-faults.ts';
import { Log } from './log.ts';
import { declareScheme, servePage } from './page.ts';
import { lockDown } from './security.ts';
import type { Running } from './start.ts';

/** Run from a checkout, the first argument is the app itself. */
function folderArgument(): string | undefined {
  const [folder] = process.argv
    .slice(1)
    .filter((arg) => !arg.startsWith('-'))
    .slice(app.isPackaged ? 0 : 1);
  return folder && (fs.existsSync(folder) ? fs.realpathSync.native(folder) : path.resolve(folder));
}

/**
 * With no graphics device, or in conda-forge's build, which carries the system's EGL in place of Chromium's,
 * the GPU process fails over and over and the window may never draw.
 */
function canUseGpu(): boolean {
  if (process.platform !== 'linux') return true;
  return (
    fs.existsSync('/dev/dri') && !fs.existsSync(path.join(path.dirname(process.execPath), 'libEGL.so.1'))
  );
}

/** Saves starting a process, which on Linux would have no sandbox either. */
function keepNetworkInProcess(): void {
  const features = [app.commandLine.getSwitchValue('enable-features'), 'NetworkServiceInProcess2'];
  app.commandLine.appendSwitch('enable-features', features.filter(Boolean).join());
}

async function launch(home: string, folder: string | undefined): Promise<Running | undefined> {
  const log = new Log(home);
  logFaults(log);
  await app.whenReady();
  lockDown();
  servePage();
  const layouts = new Layouts(app.getPath('userData'));
  const browser = createBrowser(layouts.of(folder));
  const { start } = await import('./start.ts');
  return start({ home, folder, browser, layouts, log });
}

if (!canUseGpu()) app.disableHardwareAcceleration();
if (process.platform === 'linux') keepNetworkInProcess();
const home = dataFolder();
const folder = folderArgument();
// The single-instance lock goes by this folder, so each data folder has its own instance.
app.setPath('userData', path.join(home, 'window'));
if (app.requestSingleInstanceLock({ folder })) {
  declareScheme();
  // Otherwise Electron builds a menu of its own, only for ours to replace it.
  Menu.setApplicationMenu(null);
  const running = launch(home, folder).catch((error: unknown) => {
    console.error(error);
    dialog.showErrorBox('Triptych', String(error));
    app.exit(1);
  });
  const open = (wanted: string | undefined): void => void running.then((started) => started?.open(wanted));
  ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, payload: unknown) =>
    (await running)?.answer(event, name, payload),
  );
  app.on('second-instance', (_event, _argv, _cwd, data) =>
    open((data as { folder?: string } | null)?.folder),
  );
  // On a Mac, a folder that is dropped on the Dock.
  app.on('open-file', (event, dropped) => {
    event.preventDefault();
    open(dropped);
  });
  app.on('window-all-closed', () => process.platform !== 'darwin' && app.quit());
} else {
  app.quit();
}
