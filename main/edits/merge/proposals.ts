// The different texts that a block could reasonably come to. The referee chooses among them.
import { headOf, type Row } from '../../syntax/outline.ts';
import { align, isSameReading, RIVAL_DEPTH, type Pair } from './search/align.ts';
import { Draft, quotesMuch, type Doubt, type Manner } from './planning/draft.ts';
import { isSafeAsWritten, planLiterally } from './literal/plan.ts';
import { readLiterally, type LiteralReading } from './literal/readings.ts';
import { findNovelty } from './search/novelty.ts';
import { Frames } from './placing/frames.ts';
import { plan } from './planning/plan.ts';
import { isSameText, render, type LineEdit } from './render.ts';
import { Refused, type Refusal } from './result.ts';
import type { Scene } from './scene.ts';
import { readSnippet, type Snippet } from './block/snippet.ts';
import type { Source } from './source.ts';
import { readByName } from './search/by-name.ts';
import { isInOrder, variantsOf, widerVariantsOf, withOwnClosers } from './search/variants.ts';

/** A reading comes from the search, or varies the best one there. `ownIndent` ignores the file's style of indenting. */
export type Origin = 'search' | 'variant' | 'byName' | 'wider' | 'blend' | 'ownIndent' | 'literal' | Manner;

/** How a reading stands among the others. */
export interface Standing {
  origin: Origin;
  /** Its place in the order in which they were tried. */
  rank: number;
  /** How far the search puts it behind the best reading. */
  deficit: number;
  /** The same by the placing of whole segments, and for the best placing that differs from it. */
  placingDeficit: number;
  rivalPlacingDeficit: number;
  /** How many better readings could not be carried out. */
  failures: number;
  /** It is the reading that needs no search. */
  isPlain: boolean;
  /** The literal reading that comes to the same text. */
  literal?: LiteralReading;
}

export interface Proposal {
  draft: Draft;
  edits: LineEdit[];
  text: string;
  standing: Standing;
}

export interface Proposals {
  proposals: Proposal[];
  /** Why the best reading cannot be carried out, if so. */
  obstacle: Refusal | undefined;
  /** Adds the readings near a proposal, or near the best reading if there is none. */
  widen(proposal: Proposal | undefined): void;
  /** Adds a reading that is made of the segments of several proposals. */
  blend(pairs: Pair[], manner: Manner | undefined): void;
}

/** A model that copies this many rows is not careless, so what it changes in their form may be meant. */
const LONG_QUOTATION = 8;
const MOST_WIDER = 24;

/** A line that can only stand at the top of a file needs no marker to place it. */
const isFileHeading = (row: Row, source: Source): boolean =>
  /^(?:#!|\/\/\/ <reference |['"]use \w+['"];?$|\/[/*] *(?:eslint|stylelint)-disable(?!-))/.test(row.text) ||
  source.subjectOf(headOf(row.parent ?? row))?.kind === 'import';

class Proposer implements Proposals {
  readonly proposals: Proposal[] = [];
  obstacle: Refusal | undefined;
  readonly #scene: Scene;
  readonly #frames: Frames;
  readonly #plain: Pair[] | undefined;
  readonly #tried: { pairs: Pair[]; manner: Manner | undefined }[] = [];
  #failures = 0;

  constructor(snippet: Snippet, source: Source, plain: Pair[] | undefined) {
    this.#scene = { snippet, source, novelty: findNovelty(snippet, source) };
    this.#frames = new Frames(this.#scene);
    this.#plain = plain;
  }

  #push(
    draft: Draft,
    text: string,
    own: Omit<Standing, 'placingDeficit' | 'rivalPlacingDeficit' | 'failures'>,
  ): void {
    const pairs = [...draft.pairs.values()];
    const standing = {
      ...own,
      placingDeficit: this.#frames.deficitOf(pairs),
      rivalPlacingDeficit: this.#frames.rivalDeficitOf(pairs),
      failures: this.#failures,
    };
    this.proposals.push({ draft, edits: draft.edits, text, standing });
  }

  /** Marks the proposals that take the block at its word, and adds those that the search missed or could not carry out. */
  addLiteral(readings: LiteralReading[], known: Proposal[] = []): this {
    for (const literal of readings) {
      const draft = planLiterally(literal.pairs, this.#scene);
      const text = render(this.#scene.source.text, draft.edits);
      const same = [...known, ...this.proposals].find((other) => isSameText(other.text, text));
      if (same) same.standing.literal ??= literal;
      else if ((!this.obstacle || quotesMuch(draft)) && isSafeAsWritten(draft))
        this.#push(draft, text, {
          origin: 'literal',
          rank: this.#tried.length,
          deficit: RIVAL_DEPTH,
          isPlain: false,
          literal,
        });
    }
    return this;
  }

  #add(pairs: Pair[], origin: Origin, deficit: number, manner?: Manner): void {
    const { snippet, source } = this.#scene;
    const frames = this.#frames;
    if (this.#tried.some((other) => other.manner === manner && isSameReading(other.pairs, pairs))) return;
    const rank = this.#tried.push({ pairs, manner }) - 1;
    try {
      if (
        pairs.length === 0 &&
        snippet.markers.length === 0 &&
        !snippet.rows.every((row) => isFileHeading(row, source))
      )
        throw new Refused('fragment', snippet.rows[0]!.text);
      const draft = plan(pairs, this.#scene, (row) => frames.isFramed(row), manner);
      const text = render(source.text, draft.edits);
      const isPlain = this.#plain !== undefined && isSameReading(pairs, this.#plain);
      const same = this.proposals.find((other) => isSameText(other.text, text));
      if (same) return void (same.standing.isPlain ||= isPlain);
      this.#push(draft, text, { origin, rank, deficit, isPlain });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (origin === 'search') this.#failures++;
      if (rank === 0) this.obstacle = error.refusal;
    }
  }

  addBest(origin: Origin): this {
    this.#add(align(this.#scene, this.#frames.certain)[0]?.pairs ?? [], origin, 0);
    return this;
  }

  addAll(): this {
    const found = align(this.#scene, this.#frames.certain);
    const best = found[0]?.score ?? 0;
    for (const pins of this.#frames.missingFrom(found.map(({ pairs }) => pairs)))
      found.push(...align(this.#scene, pins).slice(0, 1));
    for (const { pairs, score } of found) {
      this.#add(pairs, 'search', best - score);
      // A block that seems to leave out a marker, or to hold one, is not saved by reading it another way.
      if (this.obstacle?.reason === 'unaccounted-removal') this.#addPassingOver(pairs);
      if (this.#isClosed) return this;
    }
    if (this.#plain) this.#add(this.#plain, 'search', RIVAL_DEPTH);
    const draft = (!this.obstacle && this.proposals[0]?.draft) || this.#firstDraft;
    this.#addManners(draft);
    for (const variant of variantsOf(draft)) this.#add(variant, 'variant', RIVAL_DEPTH);
    return this;
  }

  get #isClosed(): boolean {
    return this.obstacle?.reason === 'unaccounted-removal' || this.obstacle?.reason === 'marker-left';
  }

  get #firstDraft(): Draft {
    return new Draft(this.#scene, () => false, this.#tried[0]?.pairs ?? []);
  }

  #addPassingOver(pairs: Pair[]): void {
    this.#add(withOwnClosers(pairs), 'passesOver', RIVAL_DEPTH, 'passesOver');
  }

  #addManners({ pairs: byRow, misquoted, skips, doubts }: Draft): void {
    const pairs = [...byRow.values()];
    const isDoubted = (...names: Doubt['name'][]): boolean => doubts.some(({ name }) => names.includes(name));
    if ((misquoted.size > 0 && pairs.length >= LONG_QUOTATION) || skips.length > 0)
      this.#add(pairs, 'verbatim', RIVAL_DEPTH, 'verbatim');
    if (isDoubted('lostTail')) this.#add(pairs, 'keepsTails', RIVAL_DEPTH, 'keepsTails');
    if (isDoubted('passedOver', 'skippedDefinition')) this.#addPassingOver(pairs);
  }

  widen(proposal: Proposal | undefined): void {
    const draft = proposal?.draft ?? this.#firstDraft;
    if (draft.snippet !== this.#scene.snippet || this.obstacle?.reason === 'marker-left') return;
    const named = readByName([...draft.pairs.values()], this.#scene);
    for (const manner of isInOrder(named) ? ([undefined, 'passesOver'] as const) : [])
      this.#add(named, 'byName', RIVAL_DEPTH, manner);
    if (this.#isClosed && !proposal) return;
    const manner = proposal?.standing.origin === 'literal' ? undefined : draft.manner;
    if (!manner) this.#addManners(draft);
    for (const variant of [...variantsOf(draft), ...widerVariantsOf(draft)].slice(0, MOST_WIDER))
      this.#add(variant, 'wider', RIVAL_DEPTH, manner);
  }

  blend(pairs: Pair[], manner: Manner | undefined): void {
    this.#add(pairs, 'blend', RIVAL_DEPTH, manner);
  }
}

/** Whether a block's own indentation may be a reformatting. Models write spaces for tabs by mistake too often for that. */
export const mayBeReindented = ({ isRestyled, rows }: Snippet, source: Source): boolean =>
  isRestyled && !source.usesTabs && rows.length >= LONG_QUOTATION;

/** `plain` is the reading that needs no search, if the block has one. */
export function propose(
  block: string,
  snippet: Snippet,
  source: Source,
  { plain, literal }: { plain: Pair[] | undefined; literal: LiteralReading[] },
): Proposals {
  const found = new Proposer(snippet, source, plain).addAll().addLiteral(literal);
  if (!mayBeReindented(snippet, source)) return found;
  const own = readSnippet(block, source, true);
  const { proposals } = new Proposer(own, source, undefined)
    .addBest('ownIndent')
    .addLiteral(readLiterally(own, source), found.proposals);
  for (const each of proposals)
    if (!found.proposals.some(({ text }) => isSameText(text, each.text))) found.proposals.push(each);
  return found;
}
