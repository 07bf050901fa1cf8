// The entry of an extension's process: loads its module and runs its handlers for Triptych.
import { EventEmitter, on } from 'node:events';
import net from 'node:net';
import { pathToFileURL } from 'node:url';
import type { Intents, Prompt, Request, Tools } from '../../extensions/api.d.ts';
import { adoptSystemNetwork } from '../node-network.ts';
import { linesFrom } from '../stream-lines.ts';
import type { FromExtension, Job, Start, ToExtension } from './protocol.ts';

interface ExtensionModule {
  intents?: Intents;
  tools?: Tools;
}

type Outcome = { text: string; failed?: boolean };
type ReplyMessage = Extract<ToExtension, { ask: number }>;

// Not standard output, which the extension is free to print to.
const channel = new net.Socket({ fd: 3 });
const running = new Map<number, AbortController>();
const replies = new EventEmitter().setMaxListeners(0);
let askCount = 0;

function send(message: FromExtension): Promise<unknown> {
  const line = `${JSON.stringify(message)}\n`;
  return new Promise((resolve) => channel.write(line, resolve));
}

/** The stack goes to the log, and the message to the user. */
function report(error: unknown): string {
  console.error(error);
  return error instanceof Error ? error.message : String(error);
}

async function* askModel(call: number, prompt: Prompt, signal: AbortSignal): AsyncGenerator<string> {
  const ask = ++askCount;
  const messages = on(replies, String(ask), { signal }) as AsyncIterable<[ReplyMessage]>;
  await send({ type: 'ask', call, ask, prompt });
  for await (const [message] of messages) {
    if (message.type === 'reply') yield message.text;
    else if (message.error === undefined) return;
    else throw new Error(message.error);
  }
}

function requestFor({ call, folder, settings, contextTokens }: Start, signal: AbortSignal): Request {
  const stream = (prompt: Prompt): AsyncIterable<string> => askModel(call, prompt, signal);
  const complete = async (prompt: Prompt): Promise<string> =>
    (await Array.fromAsync(stream(prompt))).join('');
  return { folder, settings, signal, model: { contextTokens, stream, complete } };
}

function handlerIn<Handler>(handlers: Record<string, Handler> = {}, name: string): Handler | undefined {
  return Object.hasOwn(handlers, name) ? handlers[name] : undefined;
}

async function runIntent(
  { intents }: ExtensionModule,
  { name, needsHandler, message, attachments, history }: Job & { kind: 'intent' },
  request: Request,
  call: number,
): Promise<Outcome> {
  const handler = handlerIn(intents, name);
  if (!handler && needsHandler) throw new Error(`Its "intents" export has no handler named "${name}".`);
  const result = await handler?.call(intents, { ...request, message, attachments, history });
  if (result === undefined) return { text: '' };
  const { context, answer } = result ?? {};
  if (typeof context === 'string' && answer === undefined) return { text: context };
  if (answer === undefined || context !== undefined)
    throw new Error(`"${name}" must return { context }, { answer } or nothing.`);

  let isEmpty = true;
  const parts = typeof answer === 'string' ? [answer] : answer;
  for await (const text of parts) {
    request.signal.throwIfAborted();
    if (typeof text !== 'string') throw new Error(`The answer of "${name}" must consist of strings.`);
    if (!text) continue;
    isEmpty = false;
    await send({ type: 'answer', call, text });
  }
  if (isEmpty) throw new Error(`The answer of "${name}" is empty.`);
  return { text: '' };
}

async function runTool(
  { tools }: ExtensionModule,
  { name, args }: Job & { kind: 'tool' },
  request: Request,
): Promise<Outcome> {
  const handler = handlerIn(tools, name);
  if (!handler) throw new Error(`Its "tools" export has no handler named "${name}".`);
  const result = await handler.call(tools, args, request);
  if (typeof result === 'string') return { text: result };
  if (typeof result?.text !== 'string') throw new Error(`"${name}" must return a string or { text }.`);
  return { text: result.text, failed: !!result.failed };
}

async function run(start: Start): Promise<void> {
  const { call, job } = start;
  const controller = new AbortController();
  running.set(call, controller);
  try {
    const module = (await import(pathToFileURL(process.argv[2]!).href)) as ExtensionModule;
    controller.signal.throwIfAborted();
    const request = requestFor(start, controller.signal);
    const outcome = await (job.kind === 'tool'
      ? runTool(module, job, request)
      : runIntent(module, job, request, call));
    await send({ type: 'done', call, ...outcome });
  } catch (error) {
    await send({ type: 'threw', call, detail: report(error) });
  } finally {
    running.delete(call);
    controller.abort();
  }
}

function receive(message: ToExtension): void {
  if (message.type === 'start') void run(message);
  else if (message.type === 'cancel') running.get(message.call)?.abort();
  else replies.emit(String(message.ask), message);
}

// Or every Electron program that the extension starts would run as Node.
delete process.env.ELECTRON_RUN_AS_NODE;
adoptSystemNetwork();
process.on('uncaughtException', (error) => void send({ type: 'crashed', detail: report(error) }));

async function listen(): Promise<void> {
  for await (const line of linesFrom(channel)) receive(JSON.parse(line) as ToExtension);
}

listen().then(
  () => process.exit(),
  () => process.exit(1),
);
