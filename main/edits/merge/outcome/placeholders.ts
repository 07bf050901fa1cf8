// Markers come in more forms than can be listed. A line that reads like one is not written where code is lost.
import { isComment } from '../../../syntax/outline.ts';
import { commentTextOf, elisionOf, wordsOf } from '../markers.ts';
import { isRemovalNote } from '../note-wording.ts';
import { Refused } from '../result.ts';
import { similarity } from '../similarity.ts';
import { termsIn } from '../topics.ts';
import { isHurried, type Outcome } from './changes.ts';

const MOST_MARKER_WORDS = 6;
/** Dots that are no spread, range or end of a word. */
const DOTS = /(?<![\w)\]>.]|\w\()(?:\.{3}|…)(?![\w([{$.])/;
const SAYS_KEPT =
  /\b(?:existing|unchanged|as before|(?:stays?|remains?) the same|go(?:es)? (?:in )?here)\b|既存|中略|省略|そのまま/i;
/** Words in brackets, or a comment that only a template has. */
const ASIDE = /^(?:[-*] )?[*_]?(?:[[(（]\p{L}+ [\p{L}\s,"'.]+[\])）]|\{\/\*.*\*\/\}|<#.*#>)[*_]?$/u;
/** Brackets with nothing but a comment in them. */
const HOLLOW = /[([]\s*\/\*.*\*\/\s*[)\]]/;

export function refusePlaceholders(outcome: Outcome): void {
  const { source } = outcome;
  for (const { olds, lines } of isHurried(outcome) ? outcome.changes : []) {
    const lost = olds.filter((old) => !isComment(old) && !old.inside).length;
    const patterns =
      lost === 0 ? [] : lost === 1 || lines.length > lost + 2 ? [HOLLOW] : [HOLLOW, DOTS, SAYS_KEPT, ASIDE];
    for (const pattern of patterns) {
      const line = lines.find(({ text }) => pattern.test(text) && source.withText(text).length === 0);
      if (line && !olds.some(({ text }) => pattern.test(text))) throw new Refused('marker-left', line.text);
    }
  }
}

/** A new comment where a block is lost, which speaks of that block, stands for it. */
export function refuseDescribedBlocks(outcome: Outcome): void {
  for (const { olds, lines } of isHurried(outcome) ? outcome.changes : []) {
    const text = lines.at(-1)?.text ?? '';
    const words = commentTextOf(text);
    const block = olds.find(({ index, last }) => last > index + 1 && last === olds.at(-1)!.index);
    if (!words || !block || olds.some(isComment) || isRemovalNote(text) || /[;{}=]|^\/\*|\*\/$/.test(text))
      continue;
    const isReplaced = lines.some((line) => similarity(block, line) >= 0.5 && !commentTextOf(line.text));
    if (!isReplaced && !termsIn(words).isDisjointFrom(termsIn(block.code)))
      throw new Refused('marker-left', text);
  }
}

/** In a block that changes nothing, a wordy marker that does not say that code stays describes the work left undone. */
export function refuseIdleRemarks({ changes, snippet }: Outcome): void {
  const remark = (changes.length === 0 ? snippet.markers : [])
    .flatMap((marker) => marker?.wording.split('\n') ?? [])
    .find((line) => elisionOf(line) === 'likely' && wordsOf(line).split(' ').length > MOST_MARKER_WORDS);
  if (remark) throw new Refused('marker-left', remark);
}
