// The headless front end. bin/triptych.js starts it on Electron's Node.
import { startSpare } from '../workers.ts';

// Agent's first command waits for a scan of the project, so that thread starts up while the rest loads.
if (process.argv[2] === 'run' && process.argv.some((arg) => /^(--mode=)?agent$|^--as\b/.test(arg)))
  startSpare('capture-worker');

void import('./main.ts');
