import type { Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { shifted } from '../block/indentation.ts';
import type { Insertion } from '../seams/insert.ts';
import type { Novelty } from '../search/novelty.ts';
import type { OmissionSigns } from '../removals/omission-weights.ts';
import type { LineEdit } from '../render.ts';
import type { Scene } from '../scene.ts';
import type { Snippet } from '../block/snippet.ts';
import { usesTabs, type Source } from '../source.ts';

/** What lies between two neighbouring pairs, or between a pair and an end of the file. */
export interface Gap {
  above: Pair | undefined;
  below: Pair | undefined;
  /** The block's rows there, all new. */
  added: Row[];
  /** The file's rows there are `from` up to, but not including, `to`. */
  from: number;
  to: number;
}

/**
 * Less usual ways to carry a reading out: with misquotations and skipped comments taken for changes, with the ends of
 * bodies kept, or with skipped code kept.
 */
export type Manner = 'verbatim' | 'keepsTails' | 'passesOver';

/** A gap within a segment whose rows the block does not show. */
export interface Omission {
  gap: Gap;
  signs: OmissionSigns;
}

/** What speaks against a reading without ruling it out. The referee weighs these. */
export interface Doubt {
  name:
    | 'unbracketed'
    | 'missedDeletion'
    | 'looseCloser'
    | 'nearCopy'
    | 'borrowedAnnotation'
    | 'repeatedContext'
    | 'lookalike'
    | 'otherBranch'
    | 'weakBound'
    | 'joinedTwins'
    | 'moved'
    | 'restatement'
    | 'farVersion'
    | 'absorbed'
    | 'overload'
    | 'twin'
    | 'lostContext'
    | 'duplicate'
    | 'namesake'
    | 'passedOver'
    | 'unusualRemoval'
    | 'skippedDefinition'
    | 'stray'
    | 'lostTail'
    | 'lineBreak';
  row: Row;
}

/** An insertion beside or among hidden rows, as it was carried out. */
export interface PlacedInsertion extends Insertion {
  gap: Gap;
  /** The file's row that it went under. */
  parent: Row | undefined;
}

const SMALL_LOSS = 3;
const MANY_QUOTES = 6;

export const quotesMuch = ({ pairs }: Draft): boolean =>
  [...pairs.values()].filter(({ kind }) => kind !== 'changed').length >= MANY_QUOTES;

export const bySegment = (pairs: Pair[], { segments }: Snippet): Pair[][] => [
  ...Map.groupBy(pairs, ({ row }) => segments[row.index]).values(),
];

/** Whether the pairs of one segment repeat the file from its first row to its last. */
export function isIdle(own: Pair[], { segments }: Snippet): boolean {
  const [first, last] = [own[0]!, own.at(-1)!];
  return (
    own.every(({ kind }) => kind === 'exact') &&
    last.old.index - first.old.index === own.length - 1 &&
    last.row.index - first.row.index === own.length - 1 &&
    segments[first.row.index - 1] !== segments[first.row.index] &&
    segments[last.row.index + 1] !== segments[last.row.index]
  );
}

/** The edits that one reading of a block comes to, as they are collected. */
export class Draft {
  readonly snippet: Snippet;
  readonly source: Source;
  readonly novelty: Novelty;
  /** Whether a row's segment is pinned at both ends, so that it is certain what the segment replaces. */
  readonly isFramed: (row: Row) => boolean;
  readonly manner: Manner | undefined;
  readonly pairs: Map<Row, Pair>;
  readonly edits: LineEdit[] = [];
  readonly removed = new Set<Row>();
  readonly doubts: Doubt[] = [];
  readonly insertions: PlacedInsertion[] = [];
  readonly removals: Omission[] = [];
  /** The omissions whose rows stay. */
  readonly skips: Omission[] = [];
  /** The pairs in which the file's wording stays. */
  readonly misquoted = new Set<Pair>();
  readonly #shown: Set<Row>;
  readonly #tabs: boolean;
  readonly #rewritten = new Map<Row, LineEdit>();

  constructor(
    { snippet, source, novelty }: Scene,
    isFramed: (row: Row) => boolean,
    pairs: Pair[],
    manner?: Manner,
  ) {
    this.manner = manner;
    this.isFramed = isFramed;
    this.snippet = snippet;
    this.source = source;
    this.novelty = novelty;
    this.pairs = new Map(pairs.map((pair) => [pair.row, pair]));
    this.#shown = new Set(pairs.map(({ old }) => old));
    this.#tabs = source.isIndented ? source.usesTabs : usesTabs(snippet.lines);
  }

  readonly doubt = (name: Doubt['name'], row: Row): void => {
    this.doubts.push({ name, row });
  };

  /** Whether it shortens the file by more than a little in any one place. */
  get losesMuch(): boolean {
    return this.removals.some(({ gap }) => gap.to - gap.from - gap.added.length > SMALL_LOSS);
  }

  /** Whether a row of the file stays without the block showing it. */
  isHidden(old: Row): boolean {
    return !this.removed.has(old) && !this.#shown.has(old);
  }

  shift(line: string, columns: number): string {
    return shifted(line, columns, this.#tabs);
  }

  /** Lines `from` up to, but not including, `to` of the block, at the file's indentation. */
  blockLines(from: number, to: number, columns: number): string[] {
    return this.snippet.lines.slice(from, to).map((line) => this.shift(line, columns));
  }

  /** A row of the file as it now stands. */
  lineOf(old: Row): string {
    return this.#rewritten.get(old)?.lines[0] ?? this.source.lines[old.line]!;
  }

  rewrite(old: Row, line: string): void {
    if (line === this.lineOf(old)) return;
    const edit = this.#rewritten.get(old) ?? { from: old.line, to: old.line + 1, lines: [] };
    if (!this.#rewritten.has(old)) this.edits.push(edit);
    this.#rewritten.set(old, edit);
    edit.lines = [line];
  }

  /** Removes the file's rows `from` up to, but not including, `to`, with the blank lines above them. */
  remove(from: number, to: number): void {
    const { rows } = this.source;
    for (const row of rows.slice(from, to)) this.removed.add(row);
    this.edits.push({ from: (rows[from - 1]?.line ?? -1) + 1, to: rows[to - 1]!.line + 1, lines: [] });
  }
}
