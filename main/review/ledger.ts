import type { FileDiff, LineCounts, Review } from '../../preload/contract/review.ts';
import { Failure } from '../../preload/contract/strings.ts';
import type { Phrase } from '../../preload/contract/strings.ts';
import { explain } from '../errors.ts';
import type { OpenCommand } from '../store/commands.ts';
import type { Store } from '../store/store.ts';
import type { FileChange } from '../workspace/capture/messages.ts';
import type { Overlay } from '../workspace/listing.ts';
import { statOf } from '../workspace/paths.ts';
import type { ProjectPaths } from '../workspace/paths.ts';
import { clash, ignoresCase } from '../workspace/spelling.ts';
import { contentOf, same } from '../workspace/version.ts';
import type { Version } from '../workspace/version.ts';
import { isSettled, isStaged } from './entry.ts';
import type { Entry, Step } from './entry.ts';
import { Journal } from './journal.ts';
import type { Plan } from './journal.ts';
import { countLines, diffOf, renamesIn, summarise } from './summary.ts';
import { decode, encode } from './text-versions.ts';
import { mergeVersions } from './three-way.ts';

const LATEST_EDITS = 8;

/** A file as the model sees it: with pending changes, decoded. `text` is absent if there is no such file. */
export interface OpenFile {
  path: string;
  text?: string;
  version: Version;
  base: Version;
}

export interface Proposal {
  /** The file as it was read. What happened to it since is merged in. */
  file: Pick<OpenFile, 'path' | 'version'>;
  next: Version;
  renamedFrom?: string;
}

export interface Captured {
  /** Now under review. */
  changed: string[];
  /** Changed, but rejecting cannot restore them. */
  skipped: string[];
}

/** One chat's pending changes. This is where they come in; `Verdicts` is where they leave. */
export class Ledger {
  readonly journal: Journal;
  readonly #store: Store;
  readonly #chat: string;
  readonly #paths: ProjectPaths;

  constructor(store: Store, chat: string, paths: ProjectPaths, onChange: () => void) {
    this.journal = new Journal(store, chat, paths, onChange);
    this.#store = store;
    this.#chat = chat;
    this.#paths = paths;
  }

  entries(): Map<string, Entry> {
    return this.journal.lookAtAll();
  }

  /** The proposals that are not on disk. Listings and searches lay these over it. */
  overlay(): Overlay {
    const staged = [...this.entries()].filter(([, entry]) => isStaged(entry) || entry.conflict);
    return new Map(staged.map(([path, { current }]) => [path, current]));
  }

  review(): Review {
    const changes = summarise(this.entries());
    const last = this.#store.ledgers.lastDecision(this.#chat);
    const kind = last?.kind as NonNullable<Review['undoable']>['kind'];
    const paths = last ? this.#store.ledgers.pathsIn(last.id) : [];
    return { changes, undoable: paths.length > 0 ? { kind, paths } : undefined };
  }

  diff(path: string): FileDiff | undefined {
    const { entry, onDisk } = this.journal.look(path);
    if (isSettled(entry)) return undefined;
    const entries = entry.renamedFrom ? this.entries() : new Map<string, Entry>();
    return diffOf(path, entry, onDisk, entries.get(renamesIn(entries).get(path) ?? '')?.base);
  }

  /** A file with pending changes, of any content. Throws for a folder. */
  peek(path: string): Omit<OpenFile, 'text'> {
    const { current, base } = this.journal.look(path).entry;
    if (!current && statOf(this.#paths.absolute(path))?.isDirectory())
      throw new Failure('file.isFolder', { path });
    return { path, version: current, base };
  }

  /** Throws for what cannot be edited as text. */
  open(path: string): OpenFile {
    const file = this.peek(path);
    if (!file.version) return file;
    const decoded = decode(file.version, file.base);
    if (!decoded) throw new Failure('file.binary', { path });
    return { ...file, text: decoded.text };
  }

  /** Like `open`, for a file that has to exist. */
  openExisting(path: string): OpenFile & { text: string } {
    const file = this.open(path);
    if (file.text === undefined) throw new Failure('file.missing', { path });
    return { ...file, text: file.text };
  }

  /** The text on each side of this chat's latest edits of a file, newest first. */
  *latestEdits(path: string): Generator<{ before: string; after: string }> {
    for (const step of this.#store.ledgers.latestProposals(this.#chat, path, LATEST_EDITS)) {
      const [before, after] = [step.before, step.after].map(({ current, base }) =>
        current ? decode(current, base)?.text : undefined,
      );
      if (before !== undefined && after !== undefined) yield { before, after };
    }
  }

  proposalFor(file: OpenFile, text: string): Proposal {
    return { file, next: encode(file.path, text, file.version, file.base) };
  }

  stageText(file: OpenFile, text: string): LineCounts {
    const proposal = this.proposalFor(file, text);
    this.stage([proposal]);
    return countLines(file.version, proposal.next);
  }

  /** Stages all of the proposals or, if one collides with a newer edit, none. */
  stage(proposals: Proposal[]): void {
    const steps = this.#store.db.transaction(() => {
      const planned = proposals.map(({ file: { path, version }, next, renamedFrom }): Step => {
        const before = this.journal.look(path).entry;
        const current = mergeVersions(version, before.current, next);
        if (current === undefined) throw new Failure('file.changedMeanwhile', { path });
        return {
          path,
          before,
          after: { ...before, current, renamedFrom: renamedFrom ?? before.renamedFrom },
        };
      });
      const changed = planned.filter(({ before, after }) => !same(before.current, after.current));
      if (changed.length > 0) this.journal.record('propose', changed);
      for (const { path, before, after } of changed)
        if (after.current && !before.current) this.#requireRoomFor(path);
      return changed;
    });
    // A proposal that is back at its base leaves nothing to review, so the disk follows at once.
    const writeAll = this.#store.settings.preferences.applyEditsAtOnce;
    const due = steps.filter(({ after }) => isStaged(after) && (writeAll || same(after.base, after.current)));
    if (due.length > 0) this.apply(due.map(({ path }) => path));
  }

  /** A new file cannot lie under another file, nor where staged files need a folder or spell its name otherwise. */
  #requireRoomFor(path: string): void {
    const entries = this.#store.ledgers.entries(this.#chat);
    const isFile = (at: string): boolean =>
      entries.has(at) ? !!entries.get(at)!.current : !!statOf(this.#paths.absolute(at))?.isFile();
    const above = [...path.matchAll(/(?<=.)\//g)].map(({ index }) => path.slice(0, index));
    const below = [...entries.keys()].filter((other) => other.startsWith(`${path}/`));
    const alike = ignoresCase() ? [...entries.keys()].filter((other) => clash(path, other)) : [];
    if ([...above, ...below, ...alike].some(isFile)) throw new Failure('file.inTheWay', { path });
  }

  /** Whether running a command now would, for the first time in this chat, write code that nobody has read. */
  wouldApplyFirstTime(): boolean {
    return !this.#store.ledgers.hasApplied(this.#chat) && this.overlay().size > 0;
  }

  /** Writes staged changes to disk, where they stay under review. Returns why any could not be written. */
  apply(paths = [...this.overlay().keys()]): Phrase[] {
    const problems: Phrase[] = [];
    const plans = paths.flatMap((path): Plan[] => {
      try {
        const { entry, onDisk } = this.journal.look(path);
        if (entry.conflict) throw new Failure('review.conflict', { path });
        return isStaged(entry)
          ? [{ path, before: entry, after: { ...entry, disk: entry.current }, onDisk }]
          : [];
      } catch (error) {
        problems.push(explain(error, path));
        return [];
      }
    });
    return [...problems, ...this.journal.carryOut('apply', plans).problems];
  }

  /** Takes in what changed while a command ran. */
  absorb(project: string, { command, since }: OpenCommand, changes: FileChange[]): Captured {
    const { db, ledgers } = this.#store;
    const versionOf = (side: FileChange['before']): Version =>
      side && contentOf(Buffer.from(side.bytes.buffer, side.bytes.byteOffset, side.bytes.length), side.mode);

    return db.transaction(() => {
      const steps = changes.flatMap(({ path, before, after, newFolders }): Step[] => {
        // A pending file is followed by the journal, which knows that the command is running.
        if (ledgers.entry(this.#chat, path)) return [];
        const known = ledgers.lastKnownOnDisk(project, this.#chat, path, since);
        const [base, current] = [known === undefined ? versionOf(before) : known, versionOf(after)];
        if (same(base, current)) return [];
        const untouched = { base, current: base, disk: base };
        return [{ path, before: untouched, after: { base, current, disk: current, command, newFolders } }];
      });
      pairRenames(steps);
      if (steps.length > 0) this.journal.record('command', steps);
      const pending = this.entries();
      const paths = changes.map(({ path }) => path);
      const isInConflict = (path: string): boolean => !!pending.get(path)?.conflict;
      return {
        changed: paths.filter((path) => pending.get(path)?.command === command && !isInConflict(path)),
        // In a conflict the disk is the user's side, whoever wrote it.
        skipped: paths.filter(isInConflict),
      };
    });
  }
}

/** A file that vanished and one that appeared with the same content were renamed. */
function pairRenames(steps: Step[]): void {
  const deleted = Map.groupBy(
    steps.filter(({ after }) => !after.current && after.base!.bytes.length > 0),
    ({ after }) => after.base!.hash,
  );
  for (const { after } of steps) {
    if (!after.base) after.renamedFrom = deleted.get(after.current!.hash)?.shift()?.path;
  }
}
