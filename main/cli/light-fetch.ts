// A task is a series of POSTs. Node's `fetch` takes 2 ms for each and 10 MB for its parser; `node:http` takes neither.
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { LightHeaders } from '../models/light-classes.ts';
import { hasProxy, trustSystemFor } from '../node-network.ts';

type Post = RequestInit & { body: string };

const CONNECT_TIMEOUT_MS = 10_000;
const BUFFERED_CHUNKS = 16;
const WITHOUT_BODY = new Set([204, 205, 304]);
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const CREDENTIALS = ['authorization', 'proxy-authorization', 'cookie'];

function send(url: URL, { headers, body, signal }: Post): Promise<IncomingMessage> {
  trustSystemFor(url.href);
  const { request } = process.getBuiltinModule(url.protocol === 'https:' ? 'node:https' : 'node:http');
  return new Promise((resolve, reject) => {
    const given = Object.fromEntries(new LightHeaders(headers));
    const outgoing = request(url, {
      method: 'POST',
      headers: { accept: '*/*', 'user-agent': 'node', 'accept-encoding': 'identity', ...given },
    });
    const abort = (): void => void outgoing.destroy(new Error('aborted'));
    signal?.addEventListener('abort', abort);
    outgoing.on('close', () => signal?.removeEventListener('abort', abort));
    outgoing.on('socket', (socket) => {
      // Only connecting has a time limit: a local model can read its prompt for many minutes.
      if (!socket.connecting) return;
      const giveUp = (): void => void outgoing.destroy(new Error(`connecting to ${url.host} timed out`));
      const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS);
      for (const event of [url.protocol === 'https:' ? 'secureConnect' : 'connect', 'close'])
        socket.once(event, () => clearTimeout(timer));
    });
    outgoing.on('error', (cause) =>
      reject(signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause })),
    );
    outgoing.on('response', resolve).end(body);
  });
}

/** Some servers compress although they were asked not to. */
function decoded(message: IncomingMessage): Readable {
  const encoding = message.headers['content-encoding']?.toLowerCase() ?? '';
  if (!/^(x-)?gzip$|^deflate$|^br$/.test(encoding)) return message;
  const zlib = process.getBuiltinModule('node:zlib');
  return message.pipe(encoding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip());
}

function bodyOf(message: IncomingMessage, signal: Post['signal']): ReadableStream<Uint8Array> {
  const source = decoded(message);
  let isOpen = true;
  return new ReadableStream(
    {
      start(controller) {
        const fail = (cause: Error): void =>
          controller.error(signal?.aborted ? signal.reason : new TypeError('terminated', { cause }));
        message.on('error', () => fail(new Error('other side closed')));
        source.on('error', fail).on('end', () => isOpen && controller.close());
        source.on('data', (chunk: Buffer) => {
          if (isOpen) controller.enqueue(chunk);
          if (controller.desiredSize! < 0) source.pause();
        });
      },
      pull: () => void source.resume(),
      cancel() {
        isOpen = false;
        message.destroy();
      },
    },
    { highWaterMark: BUFFERED_CHUNKS },
  );
}

/** A success has all that a streamed reply is read by, and makes a real `Response` only when asked for more. */
function responseOf(message: IncomingMessage, signal: Post['signal']): Response {
  const { statusCode: status = 0, statusMessage: statusText } = message;
  if (WITHOUT_BODY.has(status)) message.resume();
  const body = WITHOUT_BODY.has(status) ? null : bodyOf(message, signal);
  const headers = Object.entries(message.headersDistinct).flatMap(([name, values]) =>
    values!.map((value): [string, string] => [name, value]),
  );
  let made: Response | undefined;
  const real = (): Response => (made ??= new Response(body, { status, statusText, headers }));
  if (status !== 200) return real();
  const known = { ok: true, status, headers: new LightHeaders(headers), body, url: '' };
  return new Proxy(known as unknown as Response, {
    get(target, name): unknown {
      // Awaiting a value asks for this.
      if (name === 'then') return undefined;
      const member: unknown = Reflect.get(Object.hasOwn(target, name) ? target : real(), name);
      return typeof member === 'function' ? member.bind(real()) : member;
    },
  });
}

/** The request that follows a redirect, by the rules of `fetch`. */
function redirected(from: URL, to: URL, status: number, init: Post): RequestInit {
  const headers = new Headers(init.headers);
  if (to.origin !== from.origin) for (const name of CREDENTIALS) headers.delete(name);
  if (status >= 307) return { ...init, headers };
  for (const name of ['content-type', 'content-length']) headers.delete(name);
  return { ...init, headers, method: 'GET', body: undefined };
}

/** `fullFetch`, except for a plain POST of text that needs no proxy. */
export function lightFetch(fullFetch: typeof fetch, env: NodeJS.ProcessEnv): typeof fetch {
  if (hasProxy(env)) return fullFetch;
  return async (input, init) => {
    const url = typeof input === 'string' || input instanceof URL ? URL.parse(input.toString()) : null;
    const isPlain = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
    if (!isPlain || init?.method !== 'POST' || typeof init.body !== 'string' || init.redirect)
      return fullFetch(input, init);

    init.signal?.throwIfAborted();
    const message = await send(url, init as Post);
    const status = message.statusCode!;
    if (REDIRECTS.has(status) && message.headers.location) {
      message.destroy();
      const next = new URL(message.headers.location, url);
      return fullFetch(next, redirected(url, next, status, init as Post));
    }
    return responseOf(message, init.signal);
  };
}
