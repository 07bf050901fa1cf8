// Finds the hidden rows of the file that a row of the block may be a new version of.
import { headOf, isCloser, type Row } from '../../../syntax/outline.ts';
import type { Draft } from '../planning/draft.ts';
import { similarity, wordsIn } from '../similarity.ts';

const LONGEST_TEXT = 400;
const NEAR = 3;
const REACH = 60;
const FARTHEST = 400;
const FEW = 4;

const trigrams = new WeakMap<object, Int32Array>();

/** Every three letters in a row as one number, sorted. */
export function trigramsOf(row: { text: string }): Int32Array {
  let found = trigrams.get(row);
  if (found) return found;
  const text = row.text.slice(0, LONGEST_TEXT).toLowerCase();
  found = new Int32Array(Math.max(1, text.length - 2));
  for (let at = 0; at < found.length; at++)
    found[at] = (text.charCodeAt(at) << 20) ^ (text.charCodeAt(at + 1) << 10) ^ text.charCodeAt(at + 2);
  trigrams.set(row, found.sort());
  return found;
}

export function overlap(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let [at, other] = [0, 0]; at < a.length && other < b.length;) {
    const difference = a[at]! - b[other]!;
    if (difference === 0) shared++;
    if (difference <= 0) at++;
    if (difference >= 0) other++;
  }
  return (2 * shared) / (a.length + b.length);
}

/** One figure from 0 to 1, by words and by spelling, for choosing which row to compare in full. */
export const closeness = (row: Row, old: Row): number =>
  (similarity(row, old) + overlap(trigramsOf(row), trigramsOf(old))) / 2;

/** The pair that is most alike, and how alike the best with another row of the file is. */
export function closestPair(
  rows: readonly Row[],
  olds: readonly Row[],
): { row: Row; old: Row; closeness: number; runnerUp: number } | undefined {
  const ranked = olds.flatMap((old) => {
    const scores = rows.map((row) => closeness(row, old));
    const best = Math.max(...scores);
    return rows.length > 0 ? { row: rows[scores.indexOf(best)]!, old, closeness: best } : [];
  });
  const [best, next] = ranked.sort((a, b) => b.closeness - a.closeness);
  return best && { ...best, runnerUp: next?.closeness ?? 0 };
}

/** Up to `NEAR` hidden statements, the nearest first, that follow one another from a place in the file. */
export function hiddenFrom(at: number, step: 1 | -1, draft: Draft): Row[] {
  const { rows } = draft.source;
  const found: Row[] = [];
  for (let old = rows[step > 0 ? at : at - 1]; old && found.length < NEAR;) {
    const head: Row = step > 0 ? old : headOf(old);
    if (!draft.isHidden(head) || isCloser(head) || (step < 0 && head.last >= at)) break;
    found.push(head);
    old = rows[step > 0 ? head.last + 1 : head.index - 1];
  }
  return found;
}

/** The few hidden rows around a place that share most words with one of `rows`. */
export function hiddenLike(rows: Row[], at: number, draft: Draft, reach = REACH): Row[] {
  return draft.source.rows
    .slice(Math.max(0, at - Math.min(reach, FARTHEST)), at + Math.min(reach, FARTHEST))
    .filter((old) => draft.isHidden(old) && (!isCloser(old) || isCloser(rows[0]!)))
    .map((old) => ({ old, alike: Math.max(...rows.map((row) => similarity(row, old))) }))
    .sort((a, b) => b.alike - a.alike)
    .slice(0, FEW)
    .map(({ old }) => old);
}

interface Exchange {
  lost: Set<string>;
  gained: Set<string>;
}

const exchanges = new WeakMap<Draft, Exchange>();

/** The words that a draft takes out of the file's lines, and those that it puts in their place. */
export function exchangedWords(draft: Draft): Exchange {
  const known = exchanges.get(draft);
  if (known) return known;
  const { pairs, removed, source, snippet } = draft;
  const changed = [...pairs.values()].filter(({ kind }) => kind === 'changed');
  const shown = new Set(snippet.rows.flatMap((row) => [...wordsIn(row)]));
  const gone = [...changed.map(({ old }) => old), ...removed].flatMap((old) => [...wordsIn(old)]);
  const gained = new Set(changed.flatMap(({ row, old }) => [...wordsIn(row).difference(wordsIn(old))]));
  const exchange = {
    lost: new Set(gone).difference(shown),
    gained: new Set([...gained].filter((word) => source.withWord(word).length === 0)),
  };
  exchanges.set(draft, exchange);
  return exchange;
}
