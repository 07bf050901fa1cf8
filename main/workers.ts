import { Worker } from 'node:worker_threads';

/** Each worker's source, from this folder. The build makes each an entry, named as its key. */
export const WORKERS = {
  'capture-worker': './workspace/capture/capture-worker.ts',
  'index-worker': './code-index/index-worker.ts',
};

type WorkerName = keyof typeof WORKERS;

const started = new WeakMap<Worker, Promise<unknown>>();
const spares = new Map<WorkerName, Worker>();

function createWorker(name: WorkerName): Worker {
  // Tests and benchmarks run the sources as they are.
  const script = import.meta.url.endsWith('.ts') ? WORKERS[name] : `./${name}.js`;
  const worker = new Worker(new URL(script, import.meta.url), {
    // A scan makes only short-lived garbage, for which V8 would grow the heap by tens of megabytes.
    resourceLimits: name === 'capture-worker' ? { maxYoungGenerationSizeMb: 3 } : undefined,
    execArgv: ['--disable-warning=ExperimentalWarning'],
  });
  started.set(worker, new Promise((resolve) => worker.once('online', resolve).once('exit', resolve)));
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

/** Waits for it to be up first: Electron prints an error for a worker that is ended while it starts. */
export async function stopWorker(worker: Worker): Promise<void> {
  worker.ref();
  await started.get(worker);
  await worker.terminate();
}
