// The different texts that a block could reasonably come to. The referee chooses among them.
import type { Row } from '../../syntax/outline.ts';
import { align, RIVAL_DEPTH, type Pair } from './align.ts';
import { Draft, type Manner } from './draft.ts';
import { findNovelty } from './novelty.ts';
import { Frames } from './placing/frames.ts';
import { plan } from './plan.ts';
import { render, type LineEdit } from './render.ts';
import { Refused, type Refusal } from './result.ts';
import type { Scene } from './scene.ts';
import { readSnippet, segmentsOf, type Snippet } from './snippet.ts';
import type { Source } from './source.ts';
import { variantsOf } from './variants.ts';

/** A reading comes from the search, or varies the best one there. `ownIndent` ignores the file's style of indenting. */
export type Origin = 'search' | 'variant' | 'ownIndent' | Manner;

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
  /** There is one proposal, and it needs no referee. */
  isSettled: boolean;
}

/** A model that copies this many rows is not careless, so what it changes in their form may be meant. */
const LONG_QUOTATION = 8;

/** A placing this far behind the best is about a thousand times less likely. */
const FAR_BEHIND = 7;

/** A line that can only stand at the top of a file needs no marker to place it. */
const isFileHeading = ({ text }: Row): boolean =>
  /^(?:#!|['"]use \w+['"];?$|\/[/*] *(?:eslint|stylelint)-disable(?!-))/.test(text);

const isSameReading = (a: Pair[], b: Pair[]): boolean =>
  a.length === b.length && a.every(({ row, old }, at) => row === b[at]!.row && old === b[at]!.old);

/** Whether two texts differ in blank lines at most. They are alike at both ends, so only what lies between is read. */
function isSameText(a: string, b: string): boolean {
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  start = a.slice(0, start).lastIndexOf('\n') + 1;
  while (start + end < shortest && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end))
    end++;
  const filled = (text: string): string => {
    const stop = text.indexOf('\n', text.length - end);
    return text.slice(start, stop < 0 ? undefined : stop + 1).replace(/^\s*\n/gm, '');
  };
  return filled(a) === filled(b);
}

class Proposer implements Proposals {
  readonly proposals: Proposal[] = [];
  obstacle: Refusal | undefined;
  isSettled = false;
  readonly #scene: Scene;
  readonly #frames: Frames;
  readonly #plain: Pair[] | undefined;
  readonly #tried: Pair[][] = [];
  #failures = 0;

  constructor(snippet: Snippet, source: Source, plain: Pair[] | undefined) {
    this.#scene = { snippet, source, novelty: findNovelty(snippet, source) };
    this.#frames = new Frames(this.#scene);
    this.#plain = plain;
  }

  #add(pairs: Pair[], origin: Origin, deficit: number): void {
    const { snippet, source } = this.#scene;
    const frames = this.#frames;
    const manner = origin === 'verbatim' || origin === 'keepsTails' ? origin : undefined;
    if (!manner && this.#tried.some((other) => isSameReading(other, pairs))) return;
    const rank = this.#tried.push(pairs) - 1;
    try {
      if (pairs.length === 0 && snippet.markers.length === 0 && !snippet.rows.every(isFileHeading))
        throw new Refused('fragment', snippet.rows[0]!.text);
      const draft = plan(pairs, this.#scene, (row) => frames.isFramed(row), manner);
      const text = render(source.text, draft.edits);
      const isPlain = this.#plain !== undefined && isSameReading(pairs, this.#plain);
      const same = this.proposals.find((other) => isSameText(other.text, text));
      if (same) return void (same.standing.isPlain ||= isPlain);
      const standing = {
        origin,
        rank,
        deficit,
        placingDeficit: frames.deficitOf(pairs),
        rivalPlacingDeficit: frames.rivalDeficitOf(pairs),
        failures: this.#failures,
        isPlain,
      };
      this.proposals.push({ draft, edits: draft.edits, text, standing });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (origin === 'search') this.#failures++;
      if (rank === 0) this.obstacle = error.refusal;
    }
  }

  /** Whether every segment is pinned by quotations at both ends, with no other placing in sight. */
  #isFirm({ draft, standing }: Proposal): boolean {
    const { snippet, source } = this.#scene;
    const isSole = (row: Row): boolean =>
      draft.pairs.get(row)?.kind === 'exact' && source.withText(row.text).length === 1;
    return (
      draft.isClear &&
      !snippet.isRestyled &&
      draft.pairs.size >= LONG_QUOTATION &&
      standing.placingDeficit === 0 &&
      standing.rivalPlacingDeficit >= FAR_BEHIND &&
      segmentsOf(snippet).every((rows) => draft.isFramed(rows[0]!) && (rows.length < 3 || rows.some(isSole)))
    );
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
      if (this.obstacle?.reason === 'unaccounted-removal' || this.obstacle?.reason === 'marker-left')
        return this;
    }
    if (this.#plain) this.#add(this.#plain, 'search', RIVAL_DEPTH);
    this.isSettled = this.proposals.length === 1 && this.#failures === 0 && this.#isFirm(this.proposals[0]!);
    if (this.isSettled) return this;
    const draft =
      (!this.obstacle && this.proposals[0]?.draft) ||
      new Draft(this.#scene, () => false, found[0]?.pairs ?? []);
    const pairs = [...draft.pairs.values()];
    if (draft.misquoted.size > 0 && pairs.length >= LONG_QUOTATION) this.#add(pairs, 'verbatim', RIVAL_DEPTH);
    if (draft.doubts.some(({ name }) => name === 'lostTail')) this.#add(pairs, 'keepsTails', RIVAL_DEPTH);
    for (const variant of variantsOf(draft)) this.#add(variant, 'variant', RIVAL_DEPTH);
    return this;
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
  plain: Pair[] | undefined,
): Proposals {
  const found = new Proposer(snippet, source, plain).addAll();
  if (!mayBeReindented(snippet, source)) return found;
  const [own] = new Proposer(readSnippet(block, source, true), source, undefined).addBest(
    'ownIndent',
  ).proposals;
  if (own && !found.proposals.some(({ text }) => isSameText(text, own.text))) found.proposals.push(own);
  return found;
}
