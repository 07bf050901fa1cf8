// Comparisons of short lists of tokens, words or letters.

export const isSame = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((each, at) => each === b[at]);

/** Both lists without what they share at their two ends, and where that starts. */
export function middles(a: string[], b: string[]): [lost: string[], gained: string[], start: number] {
  let [start, end] = [0, 0];
  const shortest = Math.min(a.length, b.length);
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end), start];
}

/** The entries of `a` that `b` has no match for. */
export function beyond(a: string[], b: string[]): string[] {
  const left = [...b];
  return a.filter((each) => !left.includes(each) || left.splice(left.indexOf(each), 1).length === 0);
}
