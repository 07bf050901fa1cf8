// Naming `Headers`, `FormData` or `Response` makes Node load all of its `fetch`, which takes longer than five agent
// steps. The build gives the `openai` SDK these instead: it only posts JSON here, and its headers are filtered.

/** As much of `Headers` as the SDK and the readers of a response use. It validates nothing; sending does. */
export class LightHeaders implements Iterable<[string, string]> {
  readonly #values = new Map<string, string>();

  constructor(init: RequestInit['headers'] = []) {
    const pairs = Symbol.iterator in init ? (init as Iterable<[string, string]>) : Object.entries(init);
    for (const [name, value] of pairs) this.append(name, value as string);
  }

  get(name: string): string | null {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(name.toLowerCase());
  }

  set(name: string, value: string): void {
    this.#values.set(name.toLowerCase(), value.trim());
  }

  append(name: string, value: string): void {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value.trim()}` : value);
  }

  delete(name: string): void {
    this.#values.delete(name.toLowerCase());
  }

  entries(): MapIterator<[string, string]> {
    return this.#values.entries();
  }

  [Symbol.iterator](): MapIterator<[string, string]> {
    return this.entries();
  }
}

/** For uploads and workload identity. Nothing is an instance of it, and making one is a mistake. */
export function Unused(): never {
  throw new Error('this build of the openai SDK can only post JSON');
}
