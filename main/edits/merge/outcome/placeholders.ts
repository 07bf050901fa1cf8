// Markers come in more forms than can be listed. A line that reads like one is not written where code is lost.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { commentTextOf, elisionOf, wordsOf } from '../block/markers.ts';
import { isRemovalNote } from '../block/note-wording.ts';
import { Refused } from '../result.ts';
import { similarity } from '../similarity.ts';
import { termsIn } from '../block/topics.ts';
import { isHurried, type Outcome } from './changes.ts';

const MOST_MARKER_WORDS = 6;
const MOST_REMARK_LINES = 4;
const TOKEN_STATEMENT = /^(?:|:|pass|return(?: [\w."']+)?;?|(?:throw|raise|panic)\b.*|\{\/\*.*)$/;
/** Dots that are no spread, range or end of a word. */
const DOTS = /(?<![\w)\]>.]|\w\()(?:\.{3}|…)(?![\w([{$.])/;
const SAYS_KEPT =
  /\b(?:existing|unchanged|as before|(?:stays?|remains?) the same|go(?:es)? (?:in )?here)\b|既存|中略|省略|そのまま/i;
/** Words in brackets, or a comment that only a template has. */
const ASIDE = /^(?:[-*] )?[*_]?(?:[[(（]\p{L}+ [\p{L}\s,"'.]+[\])）]|\{\/\*.*\*\/\}|<#.*#>)[*_]?$/u;
const EXCUSE =
  /\b(?:(?:your|the) (?:\w+ )?(?:existing|current|original) (?:\w+ )?(?:body|code|implementation|logic)|existing \w+, |keep your |unchanged|omitted|as (?:before|above)|placeholder:|not shown|stays here)/i;
const TRAILS_OFF = /^(.{12,}?) ?(?:\.{3}|…)(?![\w([{$.])/;
/** Brackets with dots or a comment where an entry would be. */
const HOLLOW = /\w\((?:\.{3}|…)\) \{|\["(?:\.{3}|…)",|= [([](?:\.{3}|…),|[([,]\s*\/\*.*\*\/\s*[)\]]/;
const CALL_OF_DOTS = /\w\((?:\.{3}|…)\)/;
/** Languages in which dots alone are a call's arguments. */
const PASSES_DOTS = /^(?:lua|php|r)$/;

export function refusePlaceholders(outcome: Outcome): void {
  const { source } = outcome;
  for (const { olds, lines } of isHurried(outcome) ? outcome.changes : []) {
    const lost = olds.filter((old) => !isComment(old) && !old.inside).length;
    const patterns =
      lost === 0 ? [] : lost === 1 || lines.length > lost + 2 ? [HOLLOW] : [HOLLOW, DOTS, SAYS_KEPT, ASIDE];
    if (olds.length > lines.length && !PASSES_DOTS.test(source.language.name)) patterns.push(CALL_OF_DOTS);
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
    // In a document, `#` starts a heading and `*` an item.
    const isText = outcome.source.language.content === 'prose' && /^[#*]/.test(text);
    const words = isText ? undefined : commentTextOf(text);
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

/** A line or two in place of a body, which say in a message or a comment that the body is still to be there. */
export function refuseExcuses({ changes }: Outcome): void {
  for (const { olds, lines } of changes) {
    if (lines.length > 2 || olds.filter((old) => !isComment(old) && !old.inside).length < 2) continue;
    const excuse = lines.find(
      ({ text }) => EXCUSE.test(/["#].*|\/[/*].*/.exec(text)?.[0] ?? '') && !isRemovalNote(text),
    );
    if (excuse && !olds.some(({ text }) => EXCUSE.test(text))) throw new Refused('marker-left', excuse.text);
  }
}

/** A line that is the start of a row and then dots is that row, cut short. So is a string that trails off in place of several rows. */
export function refuseTruncations({ changes }: Outcome): void {
  for (const { olds, lines } of changes) {
    const trailing = lines.filter(({ text }) => TRAILS_OFF.test(text));
    if (trailing.length === 0 || olds.some(({ text }) => /\.{3}|…/.test(text))) continue;
    const cut = trailing.find(({ text }) => {
      const start = TRAILS_OFF.exec(text)![1]!;
      const isInString = start.split('"').length % 2 === 0;
      return (
        (isInString && olds.length > lines.length + 1) ||
        olds.some((old) => old.text.startsWith(start) && /\w{3}/.test(old.text.slice(start.length)))
      );
    });
    if (cut) throw new Refused('marker-left', cut.text);
  }
}

/** In a block with no markers, a new comment with at most a token statement stands for the code that it replaces. */
export function refuseRemarksForCode({ changes, snippet }: Outcome): void {
  for (const { olds, lines } of snippet.markers.length === 0 ? changes : []) {
    const lost = olds.filter((old) => !isComment(old) && /\w/.test(old.code));
    const rows = snippet.rows.filter(
      (row) => lines.length <= MOST_REMARK_LINES && lines.some(({ text }) => text === row.text),
    );
    const remark = rows.find(({ text, code }) => text !== code || text.startsWith('{/*'));
    if (!remark || lost.length < 2 || isRemovalNote(remark.text) || olds.some(isComment)) continue;
    const isCommentedOut = lost.some(({ code }) => remark.text.includes(code));
    const isToken = ({ code }: Row): boolean =>
      TOKEN_STATEMENT.test(code) || lost.some((old) => old.code === code);
    if (!isCommentedOut && rows.every(isToken)) throw new Refused('marker-left', remark.text);
  }
}
