// How a copy of a comment, a sentence or a name drifts.
import { beyond, isSame, middles } from './lists.ts';

const WORD = /[\u3040-\ud7ff]|[\p{L}\p{N}_]+(?:['’]\p{L}+)?/gu;
const SMALL_WORD =
  /^(?:the|an?|that|which|will|would|is|are|be|its?|this|of|for|to|on|and|all|each|every|per|any|always|just|also|then|than)$/;
/** Signs that say something, as those of markup and code in a sentence do. */
const SIGN = /[^\p{L}\p{N}_\s.,;:!'"’…—。、-]/gu;
const ADDRESS = /\w+:\/\/\S+/g;
const CONFUSED = /^(?:[aeiouy]{2}|[scz]{2})$/;

/** Whether two words are a slip apart: in case, in an underscore, or by a letter lost, gained, swapped or confused. */
export function isRespelling(a: string, b: string): boolean {
  const [first = '', second = ''] = [a, b].map((word) => word.replace(/[_-]/g, ''));
  if (first.toLowerCase() === second.toLowerCase()) return true;
  if (Math.min(first.length, second.length) < 4) return false;
  const [lost, gained, start] = middles(first.split(''), second.split(''));
  const letters = [...lost, ...gained].join('');
  if (start === 0 || !/^[a-z]+$/.test(letters) || /^\d/.test(first)) return false;
  return (
    letters.length === 1 || CONFUSED.test(letters) || (lost.length === 2 && isSame(lost, gained.toReversed()))
  );
}

export function wordingDrift(
  before: string,
  after: string,
): 'smallWords' | 'respelling' | 'paraphrase' | undefined {
  const both = (pattern: RegExp): [string[], string[]] => [
    before.match(pattern) ?? [],
    after.match(pattern) ?? [],
  ];
  if (!isSame(...both(SIGN)) || !isSame(...both(ADDRESS))) return undefined;
  const [old = [], own = []] = both(WORD).map((words) =>
    words.map((word) => word.toLowerCase().replace(/['’]/, '')),
  );
  if (old.length === 0 || own.length === 0) return undefined;
  const [lost = [], gained = []] = [beyond(old, own), beyond(own, old)].map((words) =>
    words.filter((word) => !SMALL_WORD.test(word)),
  );
  if (lost.length + gained.length === 0) {
    const isPolished = isSame(old, own) && (!isSame(...both(WORD)) || after.length > before.length);
    const isReordered = old.length === own.length && beyond(old, own).length === 0 && !isSame(old, own);
    return isReordered ? undefined : isPolished || /\b(\w+) \1\b/.test(before) ? 'respelling' : 'smallWords';
  }
  const unmatched = (words: string[], others: string[]): string[] =>
    words.filter((word) => !others.some((other) => isRespelling(word, other)));
  const [missing, fresh] = [unmatched(lost, gained), unmatched(gained, lost)];
  if (missing.length + fresh.length === 0) return 'respelling';
  const isClose =
    fresh.length <= Math.min(missing.length, 2, own.length / 3) && missing.length <= old.length / 2;
  return isClose && !fresh.some((word) => /\d/.test(word)) ? 'paraphrase' : undefined;
}
