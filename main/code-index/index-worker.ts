// Answers queries one at a time, and indexes the rest of the project between them.
import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { errorCode, messageOf, sqliteCode } from '../errors.ts';
import { isDamaged } from '../store/database.ts';
import { onSetup } from '../workers.ts';
import type { Answer, IndexProgress, Request, Response, WorkerSetup } from './messages.ts';
import { Searcher } from './searcher.ts';

const PROGRESS_INTERVAL_MS = 300;

type Job = Extract<Request, { type: 'query' }> & { controller: AbortController };

/** The first is being answered. */
const jobs: Job[] = [];
let setup: WorkerSetup;
let searcher: Searcher | undefined;
let isWorking = false;
let reported: IndexProgress | undefined;
let reportedAt = -Infinity;

const respond = (response: Response): void => parentPort!.postMessage(response);

function report(progress: IndexProgress): void {
  const isFinished = progress.done === progress.total;
  const wasFinished = !reported || reported.done === reported.total;
  if (isFinished ? wasFinished : performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
  [reported, reportedAt] = [progress, performance.now()];
  respond({ type: 'progress', progress });
}

function discardIndex(): void {
  const damaged = searcher;
  searcher = undefined;
  damaged?.store.destroy();
}

async function answer({ query, staged, limit, controller: { signal } }: Job): Promise<Answer> {
  const attempt = (): Promise<Answer> => {
    signal.throwIfAborted();
    searcher ??= new Searcher(setup, report);
    return searcher.answer(query, staged, limit, signal);
  };
  try {
    return await attempt();
  } catch (error) {
    if (!isDamaged(error)) throw error;
    discardIndex();
    return attempt();
  }
}

async function responseTo(job: Job): Promise<Response> {
  try {
    return { type: 'answer', id: job.id, answer: await answer(job) };
  } catch (error) {
    return {
      type: 'failure',
      id: job.id,
      error: { message: messageOf(error), code: errorCode(error), errcode: sqliteCode(error) },
    };
  }
}

async function indexInBackground({ indexer }: Searcher): Promise<void> {
  try {
    await indexer.indexSomePending();
  } catch (error) {
    // The next query finds these files again, and has someone to tell if it fails too.
    indexer.pending.clear();
    if (reported) report({ done: reported.done, total: reported.done });
    if (isDamaged(error)) discardIndex();
  }
}

async function work(): Promise<void> {
  isWorking = true;
  for (;;) {
    if (jobs[0]) {
      respond(await responseTo(jobs[0]));
      jobs.shift();
    } else if (searcher?.indexer.pending.size) await indexInBackground(searcher);
    else break;
    // Lets requests in.
    await setImmediate();
  }
  isWorking = false;
}

function receive(request: Request): void {
  if (request.type === 'cancel') return jobs.find(({ id }) => id === request.id)?.controller.abort();
  jobs.push({ ...request, controller: new AbortController() });
  if (!isWorking) void work();
}

onSetup((given: WorkerSetup) => {
  setup = given;
  parentPort!.on('message', receive);
});
