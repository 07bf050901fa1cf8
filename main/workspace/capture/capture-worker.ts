// Scans and watches a project off the main thread. Requests come one at a time.
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../errors.ts';
import { isDamaged } from '../../store/database.ts';
import { onSetup } from '../../workers.ts';
import { examineDisk } from '../spelling.ts';
import { Comparison } from './comparison.ts';
import { Findings } from './findings.ts';
import { FolderWatch } from './folder-watch.ts';
import type { Difference, Request, Response, WorkerSetup } from './messages.ts';
import { Repositories } from './repositories.ts';
import { deleteSnapshot, Snapshot } from './snapshot.ts';

// Otherwise Electron asks of each path whether it leads into an archive, and shows an .asar file as a folder.
Object.assign(process, { noAsar: true });

let setup: WorkerSetup;
let watch: FolderWatch;
let repositories: Repositories;
let snapshot: Snapshot | undefined;
/** Whether the watcher has seen everything since the snapshot was last committed. */
let isWatchComplete = false;
let hasRefreshed = false;

function locked(): Snapshot {
  snapshot ??= new Snapshot(setup.snapshotFile);
  if (!snapshot.db.inTransaction) snapshot.db.exec('BEGIN IMMEDIATE');
  return snapshot;
}

function compare(touched: Set<string> | undefined, report: boolean): Difference | undefined {
  const scene = { setup, snapshot: locked(), watch, repositories };
  const { isFilled } = scene.snapshot;
  const findings = report && isFilled ? new Findings() : undefined;
  new Comparison(scene, findings).run(isFilled && isWatchComplete ? touched : undefined);
  scene.snapshot.markFilled();
  hasRefreshed = true;
  // With no earlier state to compare with, any file may have changed.
  return report && !isFilled ? { changes: [], skipped: ['.'] } : findings?.difference();
}

/** A snapshot is only a cache, so a damaged one is made anew. */
function mendingDamage<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!isDamaged(error)) throw error;
    snapshot?.db.close();
    snapshot = undefined;
    deleteSnapshot(setup.snapshotFile);
    return work();
  }
}

async function handle(request: Request): Promise<Difference | undefined> {
  switch (request.type) {
    case 'lock':
      hasRefreshed = false;
      mendingDamage(locked);
      return undefined;
    case 'refresh': {
      const touched = await watch.takeTouched();
      return mendingDamage(() => compare(touched, request.report));
    }
    case 'commit':
      snapshot!.db.exec('COMMIT');
      isWatchComplete ||= hasRefreshed;
      return undefined;
    case 'rollback':
      isWatchComplete = false;
      if (snapshot?.db.inTransaction) snapshot.db.exec('ROLLBACK');
      return undefined;
  }
}

function answer(request: Request): void {
  const respond = (response: Response): void => parentPort!.postMessage(response);
  handle(request).then(
    (difference) => respond({ difference }),
    (error: unknown) =>
      respond({ error: { message: messageOf(error), errcode: (error as { errcode?: number }).errcode } }),
  );
}

onSetup((given: WorkerSetup) => {
  setup = given;
  examineDisk(setup.folder);
  watch = new FolderWatch(setup.folder);
  repositories = new Repositories(setup.folder);
  parentPort!.on('message', answer);
});
