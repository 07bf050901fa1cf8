import type { Novelty } from './search/novelty.ts';
import type { Snippet } from './block/snippet.ts';
import type { Source } from './source.ts';

/** A block, the file that it is meant for, and what is known to be new in it. */
export interface Scene {
  snippet: Snippet;
  source: Source;
  novelty: Novelty;
}
