// A line that has drifted may be context with a slip, or a small change that is meant. The rest of the block tells.
import { isAnnotation, isCloser, isComment, isFraming, type Row } from '../../../syntax/outline.ts';
import { hasWord, similarity } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';
import { isAligned, isHarmless, type Drift } from './kinds.ts';
import { beyond } from './lists.ts';

export interface Drifted {
  old: Row;
  /** The block's version, trimmed. */
  text: string;
  drift: Drift;
}

/** What a merge does apart from the lines that have drifted. */
export interface Rest {
  added: string[];
  gone: Row[];
}

/** `slip` keeps the file's line, `meant` writes the block's, and `unclear` refuses. */
export type Verdict = 'slip' | 'meant' | 'unclear';

/** In a block with more rows than this, only the first and last row of a segment may be a slip. */
export const LONGEST_WITH_SLIP = 16;

/**
 * Real changes come with small ones beside them, the more often the longer the block is. For each drift, these are the
 * most rows that a block may have for a slip to be nearly certain, and for it to be likely.
 */
type Limits = [certain: number, likely: number];
const LONGEST: Record<Drift, { adding: Limits; reworking: Limits }> = {
  notation: { adding: [9, 14], reworking: [0, 9] },
  lostComment: { adding: [14, 16], reworking: [0, 9] },
  lostAlignment: { adding: [14, 16], reworking: [0, 0] },
  lostEnding: { adding: [0, 14], reworking: [0, 8] },
  smallWords: { adding: [12, 14], reworking: [0, 9] },
  otherMessage: { adding: [0, 16], reworking: [0, 9] },
  lostDetail: { adding: [0, 13], reworking: [0, 9] },
  restatement: { adding: [0, 11], reworking: [0, 8] },
  spacing: { adding: [0, 7], reworking: [0, 0] },
  otherName: { adding: [0, 12], reworking: [0, 7] },
  gainedEnding: { adding: [0, 14], reworking: [0, 9] },
  respelling: { adding: [0, 11], reworking: [0, 7] },
  paraphrase: { adding: [0, 12], reworking: [0, 0] },
};
/** In a block up to this long, any drift may be a slip. */
const SHORT_BLOCK = 10;
/** More lines than this drift only on purpose. */
const MOST_SLIPS = 3;
const FEW_CHANGES = 4;
const FEW_ROWS = 5;
/** Context lies this near to the change that it is shown for. */
const FARTHEST_CONTEXT = 4;
/** A comment that a tool reads is changed on purpose. */
const DIRECTIVE = /(?:es|style|no|py|ts|swift|kt)lint|noqa|@ts-|type: ?ignore|pragma|todo|fixme/i;

const wordsOf = (text: string): string[] => text.match(/[\w$]+/g) ?? [];
const endingOf = ({ code }: Row): string | undefined => /[,;]$/.exec(code)?.[0];

class Judge {
  readonly #drifted: Drifted[];
  readonly #rest: Rest;
  readonly #snippet: Snippet;
  readonly #source: Source;

  constructor(drifted: Drifted[], rest: Rest, snippet: Snippet, source: Source) {
    this.#drifted = drifted;
    this.#rest = rest;
    this.#snippet = snippet;
    this.#source = source;
  }

  #removesWithin(distance: number, old: Row): boolean {
    return this.#rest.gone.some(({ index }) => Math.abs(index - old.index) <= distance);
  }

  /** Whether a row is the first or last of its segment, where a model shows only what it takes to find the place. */
  #isAtEdge(row: Row, old: Row): boolean {
    const { segments, markers } = this.#snippet;
    const ends = (step: number): boolean => segments[row.index + step] !== segments[row.index];
    return (
      (ends(-1) && (old.index > 0 || !!markers[row.index])) ||
      (ends(1) && (old !== this.#source.rows.at(-1) || !!markers[row.index + 1]))
    );
  }

  /** Whether only headers, closers and comments lie between a row and an end of its segment. */
  #isOutermost(row: Row): boolean {
    const { rows, segments } = this.#snippet;
    const isFrame = (each: Row): boolean => !this.#rest.added.includes(each.text) && isFraming(each);
    const segment = segments[row.index]!;
    return (
      rows.slice(segments.indexOf(segment), row.index).every(isFrame) ||
      rows.slice(row.index + 1, segments.lastIndexOf(segment) + 1).every(isFrame)
    );
  }

  /** A block that starts with the file needs no context above. A row there may be shown for its own sake. */
  #opensFile(row: Row): boolean {
    const { rows, segments, markers } = this.#snippet;
    const isQuotedBelow = ({ index, text }: Row): boolean =>
      index > row.index &&
      segments[index] === 0 &&
      !this.#rest.added.includes(text) &&
      this.#source.withText(text).length > 0;
    return !markers[0] && markers.length > 0 && rows.length > FEW_ROWS && rows.some(isQuotedBelow);
  }

  /** Whether the block has another change that a row could be shown for: beside it, or in the statement that it heads. */
  #isNearChange(row: Row, old: Row): boolean {
    const { rows, segments } = this.#snippet;
    const { last } = (isComment(row) && rows[row.last + 1]) || row;
    const isNear = ({ index }: Row): boolean =>
      (index > row.index && index <= last) ||
      (segments[index] === segments[row.index] && Math.abs(index - row.index) <= FARTHEST_CONTEXT);
    return (
      rows.some((other) => isNear(other) && this.#rest.added.includes(other.text)) ||
      this.#removesWithin(FARTHEST_CONTEXT, old)
    );
  }

  /** Whether a row, which heads nothing, is all that its segment could be shown for. */
  #isSoleChange(row: Row): boolean {
    const { rows, segments } = this.#snippet;
    const own = rows.filter(({ index }) => segments[index] === segments[row.index]);
    const olds = own.flatMap(({ text }) => this.#source.withText(text).slice(0, 1));
    return (
      (isComment(row) || !isFraming(row)) &&
      !own.some(({ text }) => this.#rest.added.includes(text)) &&
      !olds.some((old) => this.#removesWithin(1, old))
    );
  }

  /** Whether a row had to change so, because of what now comes before or after it. */
  #followsFromForm({ old, text, drift }: Drifted, row: Row): boolean {
    const { added, gone } = this.#rest;
    const { rows, markers } = this.#snippet;
    if (drift === 'spacing' || drift === 'lostAlignment')
      return (isAligned(text) && text.length > old.text.length) || (isAligned(old.text) && gone.length > 0);
    const opens = row.last > row.index || (markers[row.index + 1]?.indent ?? 0) > row.indent;
    if (
      !isHarmless(drift) &&
      (row.balance !== old.balance || (opens && old.last === old.index) || row.opener)
    )
      return true;
    if (endingOf(row) === endingOf(old)) return false;
    if (row.opener || row.code.endsWith(',') || this.#removesWithin(2, old)) return true;
    const next = rows.slice(row.index + 1).find((each) => !isComment(each) && !isAnnotation(each));
    if (old.code.endsWith(',') && next && isCloser(next) && added.includes(next.text)) return true;
    const carriesOn = next && (next.indent !== row.indent || /^[^\w@#$([<]/.test(next.code));
    return old.code.endsWith(';') && !!carriesOn && added.includes(next.text);
  }

  /** A line that takes up the quotes that the rest of the file has is being tidied. */
  #takesUpFileQuotes({ old, text, drift }: Drifted): boolean {
    const surplusOf = (code: string): number => code.split('"').length - code.split("'").length;
    if (drift !== 'notation') return false;
    const like = this.#source.rows.filter((row) => row !== old && row.code.startsWith(old.code.slice(0, 6)));
    const habit = surplusOf(like.length > 0 ? like.map(({ code }) => code).join('') : this.#source.text);
    return (surplusOf(text) - surplusOf(old.text)) * habit > 0;
  }

  /** So is one that gains the semicolon which the file's other statements have. */
  #takesUpFileEndings({ text, drift }: Drifted): boolean {
    if (drift !== 'gainedEnding' || !text.endsWith(';')) return false;
    return this.#source.rows.filter(({ code }) => code.endsWith(';')).length > MOST_SLIPS;
  }

  /** Whether a new line says what the comment at the end of a row did. */
  #movesComment({ text, code }: Row): boolean {
    const comment = { text: text.slice(code.length) };
    return this.#rest.added.some((line) => similarity(comment, { text: line }) >= 0.5);
  }

  /** Whether another change brings in or takes out the same word. */
  #isBorneOut(own: Drifted): boolean {
    const [before, after] = [wordsOf(own.old.text), wordsOf(own.text)];
    const lost = beyond(before, after);
    const others = this.#drifted.filter((each) => each !== own);
    const isAdded = (word: string): boolean =>
      this.#rest.added.some((line) => hasWord(line, word)) ||
      others.some(({ old, text }) => hasWord(text, word) && !hasWord(old.text, word));
    const isSplitOff = (line: string): boolean =>
      lost.every((word) => hasWord(line, word)) && beyond(wordsOf(line), before).length <= 1;
    const isGone = (word: string): boolean =>
      this.#rest.gone.some(({ text }) => hasWord(text, word)) && !isAdded(word);
    return (
      beyond(after, before).some(isAdded) ||
      (own.drift !== 'lostDetail' && lost.length > 0 && this.#rest.added.some(isSplitOff)) ||
      (own.drift !== 'lostDetail' && lost.some(isGone))
    );
  }

  verdictOf(drifted: Drifted): Verdict {
    const { old, text, drift } = drifted;
    const { rows } = this.#snippet;
    const [row, twin] = rows.filter((each) => each.text === text);
    if (!row || this.#followsFromForm(drifted, row)) return 'meant';
    if (
      DIRECTIVE.test(old.text.slice(old.code.length)) &&
      (drift !== 'lostComment' || rows.length > SHORT_BLOCK)
    )
      return 'meant';
    if ((!isHarmless(drift) || drift === 'respelling') && (twin || this.#isBorneOut(drifted))) return 'meant';
    if (drift === 'lostComment' && this.#movesComment(old)) return 'meant';
    if (this.#isSoleChange(row) && !this.#removesWithin(1, old)) return 'meant';
    const { adding, reworking } = LONGEST[drift];
    const isAtEdge = !twin && this.#isAtEdge(row, old);
    // One who asks for several things may have asked for a typing error to be put right.
    const mayBeCorrection =
      drift === 'respelling' && this.#rest.added.length + this.#rest.gone.length > FEW_CHANGES;
    if (isHarmless(drift) && isAtEdge && rows.length <= LONGEST_WITH_SLIP)
      return mayBeCorrection ? 'unclear' : 'slip';
    if (
      !this.#isNearChange(row, old) ||
      this.#takesUpFileQuotes(drifted) ||
      this.#takesUpFileEndings(drifted)
    )
      return 'meant';
    const { added, gone } = this.#rest;
    const [certain, likely] = gone.length === 0 ? adding : reworking;
    if (rows.length <= certain && !DIRECTIVE.test(old.text)) return this.#opensFile(row) ? 'unclear' : 'slip';
    if (isAtEdge && (gone.length === 0 || added.length === 0)) return 'unclear';
    // A block that reworks several lines tidies others as it goes.
    if (gone.length > 1 || (gone.length === 1 && added.length > 1)) return 'meant';
    const isCode = this.#source.language.content === 'code';
    if (isCode && gone.length === 0 && rows.length <= SHORT_BLOCK && this.#isOutermost(row)) return 'unclear';
    const isNewSentence = drift === 'paraphrase' && this.#source.language.content === 'prose';
    return rows.length <= likely && !isNewSentence ? 'unclear' : 'meant';
  }
}

export function verdictsOf(drifted: Drifted[], rest: Rest, snippet: Snippet, source: Source): Verdict[] {
  if (rest.added.length + rest.gone.length === 0 || drifted.length > MOST_SLIPS)
    return drifted.map(() => 'meant');
  const judge = new Judge(drifted, rest, snippet, source);
  const verdicts = drifted.map((each) => judge.verdictOf(each));
  // A small change that is meant in one line speaks against a slip in the next.
  const meant = new Set(drifted.flatMap(({ drift }, at) => (verdicts[at] === 'meant' ? drift : [])));
  return verdicts.map((each, at) => {
    if (each === 'unclear' && meant.size > 0 && rest.gone.length > 0) return 'meant';
    return each === 'slip' && meant.has(drifted[at]!.drift) ? 'unclear' : each;
  });
}
