// What the SDKs send through: no retries or time limits of theirs, no headers from the environment, errors kept whole.
import type { OpenAI } from 'openai';
import type { Failure } from '../../preload/contract/strings.ts';
import { complaintOf } from './complaint.ts';
import type { Complaint } from './complaint.ts';
import { connectionFailure, Refusal } from './failures.ts';
import { LightHeaders } from './light-classes.ts';
import type { Endpoint } from './types.ts';

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

/** The SDKs always set a timer, and this is the longest that a timer can run: 24 days. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The SDKs add whatever headers the environment names, which would go to every endpoint. Only these get through. */
const SDK_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];

/**
 * Node's `fetch` gives up after five silent minutes, which a local model can spend reading its prompt. This lifts
 * that limit and leaves the rest, such as the proxy, to the usual dispatcher. Chromium's `fetch` ignores it.
 */
const patientDispatcher: Dispatcher = {
  dispatch(options, handler) {
    const version = parseInt(process.versions.undici ?? '') >= 8 ? 2 : 1;
    const usual = Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`)) as Dispatcher;
    return usual.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  },
};

/** Carries what went wrong past the SDKs, which keep only some members of an error's body, and no cause of a timeout. */
class Setback extends Error {
  readonly complaint: Complaint | undefined;
  readonly reason: unknown;

  constructor(complaint: Complaint | undefined, reason?: unknown) {
    super();
    this.complaint = complaint;
    this.reason = reason;
  }
}

export interface SdkOptions {
  fetch: typeof fetch;
  apiKey: string;
  maxRetries: number;
  timeout: number;
  logLevel: 'off';
}

/** `keyHeaders` carry the key besides `Authorization`. */
export function sdkOptions(endpoint: Endpoint, keyHeaders: string[] = []): SdkOptions {
  const { key } = endpoint;
  const send: typeof fetch = async (url, init) => {
    const headers = new LightHeaders(
      [...new LightHeaders(init?.headers)].filter(([name]) => SDK_HEADERS.includes(name)),
    );
    if (key) headers.set('authorization', `Bearer ${key}`);
    if (key) for (const name of keyHeaders) headers.set(name, key);
    for (const [name, value] of Object.entries(endpoint.headers ?? {})) headers.set(name, value);
    const request = { ...init, headers: Object.fromEntries(headers) };
    return endpoint.fetch(url, Object.assign(request, { dispatcher: patientDispatcher }));
  };
  return {
    async fetch(url, init) {
      const response = await send(url, init).catch((error: unknown) => {
        throw new Setback(undefined, error);
      });
      if (response.ok) return response;
      throw new Setback(complaintOf(response, await response.text().catch(() => '')));
    },
    // Without one, an SDK would look for a key in the environment and in files. This one is never sent.
    apiKey: 'unused',
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: 'off',
  };
}

/** A `Refusal` for an error status, and another `Failure` if there was no answer at all. */
export function requestFailure(error: unknown, endpoint: Endpoint, model: string): Failure {
  let inner = error;
  while (inner instanceof Error && inner.cause) inner = inner.cause;
  if (!(inner instanceof Setback)) return connectionFailure(error, endpoint);
  return inner.complaint
    ? new Refusal(inner.complaint, endpoint, model)
    : connectionFailure(inner.reason, endpoint);
}

const clients = new WeakMap<Endpoint, OpenAI>();

export async function openAiAt(endpoint: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  const client = clients.get(endpoint) ?? new OpenAI({ ...sdkOptions(endpoint), baseURL: endpoint.baseUrl });
  clients.set(endpoint, client);
  return client;
}
