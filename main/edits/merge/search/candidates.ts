// Proposes a bounded number of file rows for each row of the block, so that a file of near-identical lines stays cheap.
import { headOf, isCloser, statementsIn, type Row } from '../../../syntax/outline.ts';
import type { Novelty } from './novelty.ts';
import { mappedTo, type Reading } from './reading.ts';
import { similarity, wordCount, wordsIn } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import { firstAfter, type Source } from '../source.ts';

/** A text that occurs at most this often is tried everywhere. */
const RARE = 6;
const NEARBY = 4;
const FAR_BEHIND = 12;
const LOOKAHEAD = 12;
const MOST_COMPARED = 300;

export interface Deadline {
  row: Row;
  index: number;
}

export class Candidates {
  readonly #snippet: Snippet;
  readonly #source: Source;
  readonly #novelty: Novelty;
  /** For each row, the next row at or below it whose text is rare in the file. */
  readonly #nextRare: (Row | undefined)[];
  /** By segment. */
  readonly #lastRare = new Map<number, Row[]>();
  /** By row, for the rare ones. */
  readonly #deadlines: (Deadline | undefined)[];

  constructor(snippet: Snippet, source: Source, novelty: Novelty) {
    this.#snippet = snippet;
    this.#source = source;
    this.#novelty = novelty;
    this.#nextRare = Array<undefined>(snippet.rows.length + 1).fill(undefined);
    this.#deadlines = snippet.rows.map((row) => {
      const last = source.withText(row.text).at(-1);
      return last && { row, index: last.index };
    });
    for (const row of snippet.rows.toReversed()) {
      const count = source.withText(row.text).length;
      const isRare = count > 0 && count <= RARE && wordCount(row) > 0 && !novelty.fresh.has(row);
      this.#nextRare[row.index] = isRare ? row : this.#nextRare[row.index + 1];
      const segment = snippet.segments[row.index]!;
      const last = this.#lastRare.get(segment) ?? [];
      if (isRare && last.length < NEARBY) this.#lastRare.set(segment, [...last, row]);
    }
  }

  /** The last places where the rare rows after `row` can match. A reading that has passed one has lost it. */
  deadlinesAfter(row: Row): Deadline[] {
    const deadlines: Deadline[] = [];
    let next = this.#nextRare[row.index + 1];
    for (; next && deadlines.length < LOOKAHEAD; next = this.#nextRare[next.index + 1])
      deadlines.push(this.#deadlines[next.index]!);
    // The context that ends the segment can be far below a long new passage.
    const closing = this.#lastRare.get(this.#snippet.segments[row.index]!) ?? [];
    for (const each of next ? closing : []) {
      if (each.index >= next!.index) deadlines.push(this.#deadlines[each.index]!);
    }
    return deadlines;
  }

  /** `readings` come best first. Changed rows are looked for only near an end of the segment, where they matter. */
  for(row: Row, readings: Reading[], isNearEnd: boolean): Set<Row> {
    const source = this.#source;
    const { segments } = this.#snippet;
    if (this.#novelty.fresh.has(row)) return new Set();
    const renamed = this.#novelty.renamed.get(row);
    if (renamed) return new Set([renamed]);

    const same = source.withText(row.text);
    const found = new Set(same.length <= RARE ? same : []);
    const add = (rows: readonly Row[]): void => {
      for (const each of rows) found.add(each);
    };
    const rare = this.#nextRare[row.index + 1];
    const landmarks = rare && segments[rare.index] === segments[row.index] ? source.withText(rare.text) : [];
    const best = readings[0]!;
    const continuesBest = best.row && segments[best.row.index] === segments[row.index];

    const isPlainContext =
      continuesBest &&
      best.row!.index + 1 === row.index &&
      source.rows[best.old!.index + 1]?.text === row.text;
    if (isPlainContext && same.length === 1) return found;

    // A quoted row is a new version of another only right where the reading stands.
    const mayBeChanged = same.length === 0 || row.index === 0;
    readings.forEach((reading, rank) => {
      const at = reading.old?.index ?? -1;
      const closer = row.opener && mappedTo(reading, row.opener)?.closer;
      if (closer) found.add(closer);
      if (same.length > RARE)
        add(same.slice(firstAfter(same, at), firstAfter(same, at) + (rank < NEARBY ? NEARBY : 1)));
      const isFarBehind = reading.score < best.score - FAR_BEHIND;
      if (
        rank >= NEARBY ||
        isFarBehind ||
        isPlainContext ||
        !isNearEnd ||
        source.rows[at + 1]?.text === row.text
      )
        return;
      add(source.rows.slice(at + 1, at + 1 + NEARBY));
      const parent = row.parent && mappedTo(reading, row.parent);
      if (parent && rank < 2 && mayBeChanged)
        add(this.#childrenAfter(parent, at, continuesBest ? LOOKAHEAD : MOST_COMPARED));
    });
    if (same.length > RARE && rare) {
      for (let up of source.withText(rare.text))
        for (; up.parent; up = up.parent)
          if (headOf(up.parent).text === row.text) found.add(headOf(up.parent));
    }
    if (same.length > RARE || !continuesBest) {
      for (const { index } of landmarks) {
        add(same.slice(Math.max(0, firstAfter(same, index) - NEARBY), firstAfter(same, index)));
        if (same.length === 0 || row.index + 1 === rare?.index)
          add(source.rows.slice(Math.max(0, index - NEARBY), index));
        const parent = source.rows[index]!.parent;
        if (parent && rare?.parent === row) found.add(parent);
      }
    }
    if (same.length > RARE && !row.opener && isCloser(row) && landmarks.length === 0)
      add(this.#aboveVersionsOf(row.index + 1));
    if (same.length > RARE && !continuesBest && landmarks.length === 0)
      add(this.#longestRuns(row, same, best));
    if (same.length === 0 && (!continuesBest || landmarks.length === 0 || row.last > row.index))
      add(this.#resembling(row, !continuesBest));
    return found;
  }

  /** The rows just above those that declare what a row of the block does. */
  #aboveVersionsOf(index: number): Row[] {
    const row = this.#snippet.rows[index];
    const subject = row && this.#source.subjectOf(row);
    const versions = subject ? this.#source.withSubject(subject).slice(0, RARE) : [];
    return versions.flatMap((old) => this.#source.rows[old.index - 1] ?? []);
  }

  #childrenAfter(parent: Row, at: number, limit: number): Row[] {
    const end = Math.min(parent.bodyEnd + 1, at + 1 + limit * LOOKAHEAD);
    return statementsIn(this.#source.rows, at + 1, end).slice(0, limit);
  }

  /** Where most of the rows that follow are found too, for a segment made only of common lines. */
  #longestRuns(row: Row, same: readonly Row[], best: Reading): Row[] {
    const following = this.#snippet.rows.slice(row.index + 1, row.index + LOOKAHEAD);
    const scored = same.slice(firstAfter(same, best.old?.index ?? -1)).map((old) => {
      let at = old.index + 1;
      for (const { text } of following) if (this.#source.rows[at]?.text === text) at++;
      return { old, length: at - old.index };
    });
    return scored
      .sort((a, b) => b.length - a.length)
      .slice(0, RARE)
      .map(({ old }) => old);
  }

  #resembling(row: Row, byWords: boolean): Row[] {
    const source = this.#source;
    const subject = source.subjectOf(row);
    const versions = subject ? source.withSubject(subject).slice(0, 2 * LOOKAHEAD) : [];
    if (!byWords) return versions;
    const lists = [...wordsIn(row)].map((word) => source.withWord(word)).filter((list) => list.length > 0);
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, 3);
    const alike = [...new Set(rarest.flatMap((list) => list.slice(0, MOST_COMPARED)))]
      .map((old) => ({ old, alike: similarity(row, old) }))
      .sort((a, b) => b.alike - a.alike);
    return [...versions, ...alike.slice(0, RARE).map(({ old }) => old)];
  }
}
