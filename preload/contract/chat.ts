import type { LineCounts } from './review.ts';
import type { Phrase } from './strings.ts';

export const MODES = ['ask', 'edit', 'agent'] as const;
export type Mode = (typeof MODES)[number];

export interface Attachment {
  /** Relative to the project folder, with forward slashes; absolute if outside it. */
  path: string;
  kind: 'file' | 'folder' | 'resource';
  /** For a resource: the MCP server that has it. `path` is then its URI. */
  server?: string;
  /** A selection: first and last line, counted from 1. */
  lines?: [number, number];
  readOnly?: boolean;
}

export interface ModelChoice {
  provider: string;
  model: string;
}

/** A message, while it is typed and once it is sent. */
export interface Draft {
  text: string;
  mode: Mode;
  attachments: Attachment[];
  model?: ModelChoice;
  /** Skips routing: the user asked for this intent. */
  intent?: string;
  /** In Agent: the name of a custom mode. */
  profile?: string;
  /** Ids of pasted pictures. */
  images?: string[];
  /** Tools that the picker has switched off. */
  offTools?: string[];
  /** Where inline chat was opened. Such a message follows Edit's rules, with intents of its own. */
  inline?: { path: string; lines: [number, number]; isSelection: boolean };
}

export interface Route {
  intent: string;
  by: 'mode' | 'command' | 'user' | 'local' | 'model' | 'fallback';
  /** What detection chose among. */
  candidates?: string[];
  /** Why detection fell back. */
  reason?: Phrase;
}

export interface Usage {
  /** The whole prompt, cached parts included. */
  input: number;
  output: number;
  /** Read from the endpoint's cache. */
  cached: number;
  /** Written to it, where that has a price of its own. */
  cacheWritten?: number;
  /** In US dollars, where the endpoint says it or the price is known. */
  cost?: number;
}

/** What the model wrote in one step of a turn. */
export interface TextItem {
  kind: 'text';
  step: number;
  text: string;
  /** A broken reply that a retry replaced. It stays visible, and is not sent to the model again. */
  abandoned?: boolean;
}

/** What the model thought in one step. With no text, it only carries `replay`. */
export interface ReasoningItem {
  kind: 'reasoning';
  step: number;
  text: string;
  /** What the endpoint needs back with this step. */
  replay?: unknown;
}

/**
 * `departure` is the block's first line at which the merge keeps the file's wording, or lines that the block skips.
 * `cautions` are faults that the block itself puts into the file.
 */
export type BlockOutcome =
  | { status: 'merging' | 'repairing' }
  | { status: 'unchanged'; path: string }
  | ({
      status: 'staged';
      path: string;
      repaired: boolean;
      departure?: string;
      cautions?: Phrase[];
    } & LineCounts)
  | { status: 'untargeted' }
  | { status: 'refused'; why: Phrase[] };

/** A fenced code block within the text item at index `of`. */
export interface BlockItem {
  kind: 'block';
  of: number;
  start: number;
  end: number;
  language: string;
  path?: string;
  code: string;
  closed: boolean;
  outcome?: BlockOutcome;
}

export interface PermissionRequest {
  question: Phrase;
  /** Exactly what will run, or the path that will be touched. */
  subject: string;
  reasons: Phrase[];
  /** What "Always allow" saves. Empty when no rule can safely cover the request. */
  rules: Rule[];
}

export const RULE_KINDS = ['command', 'read', 'write', 'tool', 'host'] as const;

export interface Rule {
  kind: (typeof RULE_KINDS)[number];
  value: string;
}

export interface PermissionAnswer {
  choice: 'once' | 'always' | 'deny';
  /** With a denial: a word to the model. */
  note?: string;
}

export interface Question {
  text: string;
  options: string[];
}

export const TODO_STATES = ['waiting', 'doing', 'done'] as const;

export interface Todo {
  text: string;
  state: (typeof TODO_STATES)[number];
}

export interface ToolItem {
  kind: 'tool';
  step: number;
  callId: string;
  name: string;
  /** JSON, as the model wrote it. */
  arguments: string;
  label: Phrase;
  status: 'queued' | 'waiting' | 'running' | 'done' | 'failed' | 'denied' | 'cancelled';
  /** Live output while the tool runs; afterwards, what the model was told. */
  text: string;
  permission?: PermissionRequest;
  question?: Question;
  allowedBy?: Phrase;
  todos?: Todo[];
  /** Names of the tools that this call made available. */
  loaded?: string[];
  change?: { path: string } & LineCounts;
}

export interface NoticeItem {
  kind: 'notice';
  level: 'info' | 'warning';
  phrase: Phrase;
}

/** One finding of a review, which stands for a stretch of the text item at index `of`. */
export interface FindingItem {
  kind: 'finding';
  of: number;
  start: number;
  end: number;
  severity: 'high' | 'medium' | 'low';
  path: string;
  line: number;
  text: string;
}

/** A next step, as a button that sends a message. */
export interface OfferItem {
  kind: 'offer';
  label: Phrase;
  mode: Mode;
  profile?: string;
  message: Phrase;
}

/** What the user said while the agent was working. */
export interface SteerItem {
  kind: 'steer';
  step: number;
  text: string;
  /** Its attachments, as the model got them. */
  context: string;
  images?: string[];
}

/** From here on the model gets `summary` in place of the earlier turns, and of this turn's steps before `keepsFrom`. */
export interface CompactionItem {
  kind: 'compaction';
  summary: string;
  keepsFrom: number;
}

export type Item =
  | TextItem
  | ReasoningItem
  | BlockItem
  | FindingItem
  | ToolItem
  | NoticeItem
  | OfferItem
  | SteerItem
  | CompactionItem;

export type TurnStatus = 'running' | 'ok' | 'error' | 'cancelled' | 'limit';

export interface TurnHead {
  id: number;
  message: Draft;
  route?: Route;
  status: TurnStatus;
  error?: Phrase;
  startedAt: number;
  durationMs: number;
  usage: Usage;
  /** In tokens, as of the newest reply. */
  context?: { used: number; total: number };
  /** Parts of the duration. The rest is Triptych's own. */
  spentMs?: Record<'model' | 'tools' | 'user', number>;
}

/** One user message and everything that answered it. */
export interface Turn extends TurnHead {
  items: Item[];
}

export interface QueuedMessage {
  id: string;
  draft: Draft;
  /** It joins the running task at its next step, instead of waiting for the end. */
  steers: boolean;
  /** The turn that it waits for. If that one does not finish, the message is held for the user to take back. */
  behind: number;
}

export interface BackgroundCommand {
  id: number;
  command: string;
  /** Absent while it runs. */
  exit?: string;
  /** The end of its output. */
  tail: string;
}

/** What a chat has going on beside its conversation. */
export interface Sidelines {
  queue: QueuedMessage[];
  commands: BackgroundCommand[];
  allowsAll: boolean;
}

export interface ChatSummary {
  id: string;
  title: string;
  folder: string;
  updatedAt: number;
  pending: number;
  activity: 'idle' | 'running' | 'waiting';
  /** In search results: the turn with the match, and the text around that. */
  turn?: number;
  excerpt?: string;
}

/** Whether Retry can take a turn up where it stopped, instead of asking again from the start. */
export function canResume(turn: Turn): boolean {
  const hasStaged = turn.items.some((item) => item.kind === 'block' && item.outcome?.status === 'staged');
  return turn.status !== 'ok' && turn.status !== 'running' && !hasStaged;
}
