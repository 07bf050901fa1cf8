// Finds the rows that hold a word. Most merges ask a few times at most, and for them a search is cheaper than an index.
import type { Row } from '../../syntax/outline.ts';
import { hasWord, wordsIn } from './similarity.ts';

const SEARCHES_BEFORE_INDEX = 200;

export class WordIndex {
  readonly #rows: readonly Row[];
  readonly #text: string;
  readonly #found = new Map<string, Row[]>();
  #index: Map<string, Row[]> | undefined;

  constructor(rows: readonly Row[]) {
    this.#rows = rows;
    this.#text = rows.map(({ text }) => text).join('\n');
  }

  #search(word: string): Row[] {
    const [rows, text] = [this.#rows, this.#text];
    const found: Row[] = [];
    let [next, end] = [0, 0];
    for (let at = word === '' ? -1 : text.indexOf(word); at !== -1; at = text.indexOf(word, end)) {
      while (end <= at) end += rows[next++]!.text.length + 1;
      if (hasWord(rows[next - 1]!.text, word)) found.push(rows[next - 1]!);
    }
    return found;
  }

  #indexed(): Map<string, Row[]> {
    const index = new Map<string, Row[]>();
    for (const row of this.#rows) {
      for (const word of wordsIn(row)) {
        const rows = index.get(word);
        if (rows) rows.push(row);
        else index.set(word, [row]);
      }
    }
    return index;
  }

  rowsWith(word: string): readonly Row[] {
    const known = this.#found.get(word);
    if (known) return known;
    if (this.#found.size >= SEARCHES_BEFORE_INDEX) return (this.#index ??= this.#indexed()).get(word) ?? [];
    const found = this.#search(word);
    this.#found.set(word, found);
    return found;
  }
}
