import { MessageChannel, parentPort, Worker, workerData } from 'node:worker_threads';
import type { MessagePort } from 'node:worker_threads';

/** Each worker's source, from this folder. The build makes each an entry, named as its key. */
export const WORKERS = {
  'capture-worker': './workspace/capture/capture-worker.ts',
  'index-worker': './code-index/index-worker.ts',
};

type WorkerName = keyof typeof WORKERS;

const loaded = new WeakMap<Worker, Promise<unknown>>();
const spares = new Map<WorkerName, Worker>();

function createWorker(name: WorkerName): Worker {
  // Tests and benchmarks run the sources as they are.
  const script = import.meta.url.endsWith('.ts') ? WORKERS[name] : `./${name}.js`;
  // It closes when the worker has loaded its modules.
  const { port1: loading, port2 } = new MessageChannel();
  const worker = new Worker(new URL(script, import.meta.url), {
    workerData: port2,
    transferList: [port2],
    // A scan makes only short-lived garbage, for which V8 would grow the heap by tens of megabytes.
    resourceLimits: name === 'capture-worker' ? { maxYoungGenerationSizeMb: 3 } : undefined,
    execArgv: ['--disable-warning=ExperimentalWarning'],
  });
  loaded.set(
    worker,
    new Promise((resolve) => {
      loading.once('close', resolve);
      worker.once('exit', resolve);
    }),
  );
  return worker;
}

/** Gives the next `startWorker` a head start. */
export function startSpare(name: WorkerName): void {
  const worker = createWorker(name);
  spares.set(name, worker);
  // If it fails, the next one will too, with someone listening.
  worker.on('error', () => spares.get(name) === worker && spares.delete(name)).unref();
}

export async function stopSpares(): Promise<void> {
  await Promise.all([...spares.values()].map(stopWorker));
}

/** The setup is the worker's first message. */
export function startWorker(name: WorkerName, setup: unknown): Worker {
  const worker = spares.get(name) ?? createWorker(name);
  spares.delete(name);
  worker.postMessage(setup);
  return worker;
}

/** Every worker calls this, once its modules are loaded. */
export function onSetup<Setup>(begin: (setup: Setup) => void): void {
  (workerData as MessagePort).close();
  parentPort!.once('message', begin);
}

/** Ending a worker while it loads a module can abort the whole process (nodejs/node#63323), so this waits. */
export async function stopWorker(worker: Worker): Promise<void> {
  worker.ref();
  await loaded.get(worker);
  await worker.terminate();
}
