import { setImmediate as tick } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { startWorker, stopWorker } from './workers.ts';

it('does not end a worker that is still loading its modules', async () => {
  const worker = startWorker('capture-worker', {});
  // Only its loading matters here, not what it makes of an empty setup.
  worker.on('error', () => undefined);
  const terminate = vi.spyOn(worker, 'terminate');
  const stopped = stopWorker(worker);
  await tick();
  expect(terminate).not.toHaveBeenCalled();
  await stopped;
  expect(terminate).toHaveBeenCalledOnce();
  expect(worker.threadId).toBe(-1);
});
