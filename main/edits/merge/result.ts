export type RefusalReason =
  | 'ambiguous'
  | 'misquoted'
  | 'no-anchor'
  | 'fragment'
  | 'marker-left'
  | 'syntax'
  | 'unaccounted-removal'
  | 'marker-in-new-file'
  | 'empty';

export interface Refusal {
  status: 'refused';
  reason: RefusalReason;
  /** The line of the block that the refusal is about, or ''. */
  line: string;
}

/** A fault that a merge leaves because its block plainly asks for it. */
export interface Caution {
  kind: 'stillUsed' | 'twice';
  /** The line of the block that uses a lost name, or declares one again. */
  line: string;
}

export interface Merged {
  status: 'merged';
  text: string;
  cautions?: Caution[];
}

export type MergeResult = Merged | Refusal;

export function refuse(reason: RefusalReason, line = ''): Refusal {
  return { status: 'refused', reason, line: line.trim() };
}

/** Carries a refusal out of the merger's inner steps. It never leaves `mergeSnippet`. */
export class Refused extends Error {
  readonly refusal: Refusal;
  /** The text that was more likely meant than not, though not surely enough. */
  readonly favourite: string | undefined;

  constructor(reason: RefusalReason, line = '', favourite?: string) {
    super(reason);
    this.refusal = refuse(reason, line);
    this.favourite = favourite;
  }
}
