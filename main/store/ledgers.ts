import { actualOf, isSettled } from '../review/entry.ts';
import type { Entry, Operation, OperationKind, Step } from '../review/entry.ts';
import type { Content, Version } from '../workspace/version.ts';
import type { Database } from './database.ts';

interface StepRow {
  operation: number;
  kind: OperationKind;
  path: string;
  before: string;
  after: string;
}

const VERSION_FIELDS = ['base', 'current', 'disk', 'mine', 'writing'] as const;
const STEPS = 'SELECT operation, kind, path, before, after FROM operations JOIN steps ON operation = id';
const actualIn = (column: string): string => `coalesce(${column} -> 'mine', ${column} -> 'disk')`;

/** Reads its bytes when they are first needed. */
class StoredContent implements Content {
  readonly hash: string;
  readonly mode: number;
  readonly #db: Database;
  #bytes: Buffer | undefined;

  constructor(db: Database, { hash, mode }: Content) {
    this.hash = hash;
    this.mode = mode;
    this.#db = db;
  }

  get bytes(): Buffer {
    if (this.#bytes) return this.#bytes;
    const stored = this.#db.value<Uint8Array>('SELECT bytes FROM blobs WHERE hash = ?', this.hash)!;
    return (this.#bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length));
  }
}

/** Ledger entries and their history. Contents are stored once, by hash, and read only when needed. */
export class LedgerStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  #serialise(entry: Entry): string {
    const stored: Record<string, unknown> = { ...entry };
    for (const field of VERSION_FIELDS) {
      const version = entry[field];
      if (!version) continue;
      if (!this.#db.get('SELECT 1 FROM blobs WHERE hash = ?', version.hash)) {
        this.#db.run('INSERT INTO blobs VALUES (?, ?)', version.hash, version.bytes);
      }
      stored[field] = { hash: version.hash, mode: version.mode };
    }
    return JSON.stringify(stored);
  }

  #parse(json: string): Entry {
    const entry = JSON.parse(json) as Entry;
    for (const field of VERSION_FIELDS) {
      const version = entry[field];
      if (version) entry[field] = new StoredContent(this.#db, version);
    }
    return entry;
  }

  #toOperations(rows: StepRow[]): Operation[] {
    return [...Map.groupBy(rows, (row) => row.operation)].map(([id, steps]) => ({
      id,
      kind: steps[0]!.kind,
      steps: steps.map(({ path, before, after }) => ({
        path,
        before: this.#parse(before),
        after: this.#parse(after),
      })),
    }));
  }

  entry(chat: string, path: string): Entry | undefined {
    const json = this.#db.value<string>('SELECT entry FROM entries WHERE chat = ? AND path = ?', chat, path);
    return json === undefined ? undefined : this.#parse(json);
  }

  entries(chat: string): Map<string, Entry> {
    const rows = this.#db.all<{ path: string; entry: string }>(
      'SELECT path, entry FROM entries WHERE chat = ? ORDER BY path',
      chat,
    );
    return new Map(rows.map(({ path, entry }) => [path, this.#parse(entry)]));
  }

  /** The project's chats in which a write was announced and has not been recorded. */
  chatsWriting(project: string): string[] {
    const rows = this.#db.all<{ chat: string }>(
      // The window asks this several times a second, so it looks for the text before it parses any JSON.
      `SELECT DISTINCT chat FROM entries CROSS JOIN chats ON chats.id = chat
       WHERE instr(entry, '"writing":') AND project = ? AND entry -> 'writing' IS NOT NULL`,
      project,
    );
    return rows.map(({ chat }) => chat);
  }

  saveEntry(chat: string, path: string, entry: Entry): void {
    if (isSettled(entry)) this.#db.run('DELETE FROM entries WHERE chat = ? AND path = ?', chat, path);
    else this.#db.run('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)', chat, path, this.#serialise(entry));
  }

  /** Records the steps, and makes each one's outcome the entry for its path. */
  record(chat: string, kind: OperationKind, steps: Step[]): number {
    return this.#db.transaction(() => {
      const id = this.#db.run('INSERT INTO operations (chat, kind) VALUES (?, ?)', chat, kind);
      for (const { path, before, after } of steps) {
        this.#db.run(
          'INSERT INTO steps VALUES (?, ?, ?, ?)',
          id,
          path,
          this.#serialise(before),
          this.#serialise(after),
        );
        this.saveEntry(chat, path, after);
      }
      return id;
    });
  }

  /** The newest operation in any chat. Ids only grow, so this serves as a clock. */
  latestOperation(): number {
    return this.#db.value(`SELECT seq FROM sqlite_sequence WHERE name = 'operations'`) ?? 0;
  }

  /** Oldest first. */
  operationsAfter(chat: string, id: number): Operation[] {
    return this.#toOperations(this.#db.all(`${STEPS} WHERE chat = ? AND id > ? ORDER BY id, path`, chat, id));
  }

  /** Newest first. */
  latestProposals(chat: string, path: string, limit: number): Step[] {
    const sql = `${STEPS} WHERE chat = ? AND path = ? AND kind = 'propose' ORDER BY id DESC LIMIT ?`;
    return this.#toOperations(this.#db.all(sql, chat, path, limit)).flatMap(({ steps }) => steps);
  }

  operation(id: number): Operation | undefined {
    return this.#toOperations(this.#db.all(`${STEPS} WHERE id = ? ORDER BY path`, id))[0];
  }

  /** The newest decision that is not undone. A rewind puts earlier ones out of reach. */
  lastDecision(chat: string): Omit<Operation, 'steps'> | undefined {
    const last = this.#db.get<{ id: number; kind: OperationKind }>(
      `SELECT id, kind FROM operations
       WHERE chat = ? AND NOT undone AND kind IN ('accept', 'reject', 'resolve', 'rewind') ORDER BY id DESC LIMIT 1`,
      chat,
    );
    return last && last.kind !== 'rewind' ? last : undefined;
  }

  pathsIn(operation: number): string[] {
    return this.#db
      .all<{ path: string }>('SELECT path FROM steps WHERE operation = ? ORDER BY path', operation)
      .map(({ path }) => path);
  }

  markUndone(id: number): void {
    this.#db.run('UPDATE operations SET undone = 1 WHERE id = ?', id);
  }

  /** Whether this chat has ever written changes that nobody had accepted. */
  hasApplied(chat: string): boolean {
    return !!this.#db.get(`SELECT 1 FROM operations WHERE chat = ? AND kind = 'apply'`, chat);
  }

  /**
   * What is on disk at a path as far as Triptych's own doing explains it, after the given operation: what
   * any of the project's chats wrote or accepted there, or what this chat has taken note of.
   */
  lastKnownOnDisk(project: string, chat: string, path: string, since: number): Version | undefined {
    const json = this.#db.value<string>(
      `SELECT after FROM operations JOIN steps ON operation = operations.id JOIN chats ON chats.id = chat
       WHERE operations.id > ? AND path = ? AND project = ?
         AND (chat = ? OR kind = 'accept' OR (kind NOT IN ('command', 'outside') AND ${actualIn('before')} <> ${actualIn('after')}))
       ORDER BY operations.id DESC LIMIT 1`,
      since,
      path,
      project,
      chat,
    );
    return json === undefined ? undefined : actualOf(this.#parse(json));
  }

  /** Simultaneous commands give one change to two chats. Once it is accepted in one, the other must not offer to reject it. */
  settleElsewhere(chat: string, path: string, { base, current }: Entry): void {
    this.#db.run(
      `DELETE FROM entries WHERE path = ?2 AND chat IN (SELECT id FROM chats WHERE project = (SELECT project FROM chats WHERE id = ?1))
         AND entry ->> 'command' IS NOT NULL AND entry ->> 'conflict' IS NULL
         AND entry ->> '$.base.hash' IS ?3 AND entry ->> '$.current.hash' IS ?4 AND entry ->> '$.current.mode' IS ?5`,
      chat,
      path,
      base?.hash ?? null,
      current?.hash ?? null,
      current?.mode ?? null,
    );
  }

  prunedThrough(chat: string): number {
    return this.#db.value('SELECT pruned_through FROM chats WHERE id = ?', chat)!;
  }
}
