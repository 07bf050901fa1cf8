// Runs one command, and ends the process.
import net from 'node:net';
import { Engine } from '../engine.ts';
import { errorCode, explain } from '../errors.ts';
import { phrase } from '../../preload/contract/strings.ts';
import { dataFolder } from '../store/home.ts';
import { chats } from './chats.ts';
import { lightFetch } from './light-fetch.ts';
import { adoptSystemNetwork } from '../node-network.ts';
import { stopSpares } from '../workers.ts';
import { review } from './review.ts';
import { run } from './run.ts';
import { report } from './terminal.ts';
import { USAGE, UsageError } from './usage.ts';

const COMMANDS = new Map([
  ['run', run],
  ['review', review],
  ['chats', chats],
]);

const stop = new AbortController();
let engine: Engine | undefined;

function openEngine(): Engine {
  engine = new Engine({
    home: dataFolder(),
    env: process.env,
    fetch: lightFetch(adoptSystemNetwork(), process.env),
  });
  const { setAside } = engine.services.store;
  if (setAside) report(phrase('store.setAside', { path: setAside }));
  return engine;
}

function stopWhenAsked(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => errorCode(error) === 'EPIPE' && stop.abort());
  }
  // The launcher holds this descriptor open. If it was killed, the user meant to kill this process.
  const lifeline = process.env.TRIPTYCH_LAUNCHER;
  if (lifeline) {
    const socket = new net.Socket({ fd: Number(lifeline), writable: false });
    socket
      .on('close', () => process.kill(process.pid, 'SIGKILL'))
      .resume()
      .unref();
  }
}

async function main([name = '', ...args]: string[]): Promise<number> {
  const flags = [name, ...args.slice(0, args.includes('--') ? args.indexOf('--') : undefined)];
  if (flags.includes('--help') || flags.includes('-h')) {
    console.log(USAGE);
    return 0;
  }
  try {
    const command = COMMANDS.get(name);
    if (!command) throw new UsageError(`Unknown command or option "${name}".`);
    const code = await command(args, openEngine, stop.signal);
    engine?.cleanUp();
    return code;
  } catch (error) {
    report(error instanceof UsageError ? `${error.message}\nSee \`triptych --help\`.` : explain(error));
    return error instanceof UsageError ? 2 : 1;
  } finally {
    await Promise.all([engine?.close(), stopSpares()]);
  }
}

/** Everything is closed by now, so only the output is waited for, and not the freeing of the heap. */
async function exit(code: number): Promise<void> {
  for (const stream of [process.stdout, process.stderr])
    await new Promise((resolve) => stream.write('', resolve));
  process.exit(code);
}

stopWhenAsked();
void main(process.argv.slice(2)).then(exit);
