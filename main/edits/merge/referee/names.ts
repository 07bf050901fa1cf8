// What a proposal does to the file's names. Meant changes leave few names unused, and none undeclared.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { importedNames } from '../../../syntax/statements.ts';
import type { Draft } from '../planning/draft.ts';
import { coverage, stemsOf, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';
import type { Signs } from './forest.ts';

const MOST_NAMES = 40;
const MOST_ROWS = 60;
const MOST_USES = 12;
const LEADING_CALL = /^(?:[^(=]*= )?(?:await |return |try )?([\w$.:>-]*\w\([^()]*\))/;
const PATTERN = /^(?:(?:const|let|var|val) [[{(]([^=]+)[\]})](?:: \S+)? =|(\w+(?:, \w+)+) :?=)/;

/** The plain names that a row gives a value or a meaning to. */
function declaredBy(row: Row, source: Source): string[] {
  const pattern = PATTERN.exec(row.code);
  if (pattern) return (pattern[1] ?? pattern[2]!).replace(/\w+:/g, '').match(/[\w$]{2,}/g) ?? [];
  const imported = importedNames(row, source.language);
  const { kind, name = '' } = source.subjectOf(row) ?? {};
  const declares = kind === 'variable' || kind === 'function' || kind === 'type' || kind === 'assignment';
  return imported.length > 0 ? imported : ((declares && /^[\w$]+$/.exec(name)) || []).slice(0, 1);
}

class Names {
  /** The names that lose their declaration, and are declared nowhere else. */
  readonly undeclared: Set<string>;
  /** How many of those a row that stays uses. */
  readonly dangling: number;
  /** How many declarations lose their last use. */
  readonly orphans: number;
  /** How many names of its own the block declares in a body, and leaves unused. */
  readonly unused: number;
  readonly #draft: Draft;
  /** The block's rows that the file does not have in their place. */
  readonly #news: Row[];
  readonly #gone: Set<Row>;
  readonly #newWords: Set<string>;
  /** The words of the rows that go. */
  readonly #lostWords: Set<string>;

  constructor(draft: Draft) {
    const { snippet, pairs, removed } = draft;
    this.#draft = draft;
    this.#news = snippet.rows.filter((row) => (pairs.get(row)?.kind ?? 'changed') === 'changed');
    this.#gone = new Set([...removed, ...this.#news.flatMap((row) => pairs.get(row)?.old ?? [])]);
    const wordsOf = (rows: Row[]): Set<string> =>
      new Set(rows.flatMap((row) => (isComment(row) ? [] : [...wordsIn(row)])));
    this.#newWords = wordsOf(this.#news);
    this.#lostWords = wordsOf([...this.#gone]);
    this.undeclared = new Set(this.#findUndeclared());
    this.dangling = [...this.undeclared].filter((name) => this.#keptUses(name).length > 0).length;
    this.orphans = this.#countOrphans();
    this.unused = this.#countUnused();
  }

  #keptUses(name: string): Row[] {
    return this.#draft.source.withWord(name).filter((old) => !this.#gone.has(old) && !isComment(old));
  }

  /** Whether a row that stays declares a name that loses its last use below it. */
  isOrphan(old: Row): boolean {
    const end = old.parent?.last ?? Infinity;
    const isOtherUse = ({ index }: Row): boolean => index > old.last && index <= end;
    return declaredBy(old, this.#draft.source).some(
      (name) =>
        this.#lostWords.has(name) && !this.#newWords.has(name) && !this.#keptUses(name).some(isOtherUse),
    );
  }

  #findUndeclared(): string[] {
    const { source } = this.#draft;
    const declared = new Set(this.#news.flatMap((row) => declaredBy(row, source)));
    const lost = [...this.#gone].slice(0, MOST_ROWS).flatMap((old) => declaredBy(old, source));
    const isDeclared = (name: string): boolean =>
      declared.has(name) ||
      this.#keptUses(name)
        .slice(0, MOST_USES)
        .some((old) => declaredBy(old, source).includes(name));
    return [...new Set(lost)].slice(0, MOST_NAMES).filter((name) => !isDeclared(name));
  }

  #countOrphans(): number {
    const lost = [...this.#lostWords.difference(this.#newWords)].slice(0, MOST_NAMES);
    return lost.filter((name) => {
      const [old, other] = this.#keptUses(name);
      return old && !other && declaredBy(old, this.#draft.source).includes(name);
    }).length;
  }

  #countUnused(): number {
    const { source } = this.#draft;
    const isUsed = (name: string, own: Row): boolean =>
      this.#keptUses(name).length > 0 || this.#news.some((row) => row !== own && wordsIn(row).has(name));
    return this.#news
      .slice(0, MOST_ROWS)
      .filter((row) => row.indent > 0 && source.subjectOf(row)?.kind !== 'function')
      .filter((row) => declaredBy(row, source).some((name) => !isUsed(name, row))).length;
  }

  /** Some of the block's rows as text, with the new definitions that they name written out. */
  spelledOut(rows: Row[]): string {
    const { snippet, source } = this.#draft;
    const textOf = (some: Row[]): string =>
      some.slice(0, MOST_ROWS).reduce((all, { text }) => `${all} ${text}`, '');
    const text = textOf(rows);
    const words = wordsIn({ text });
    const named = this.#news
      .slice(0, MOST_ROWS * 2)
      .filter((row) => !rows.includes(row) && declaredBy(row, source).some((name) => words.has(name)));
    return text + named.map((row) => textOf(snippet.rows.slice(row.index, row.last + 1))).join('');
  }

  /** How much of some old rows is said by some new ones, and by all that the block has new. */
  restatementSigns(olds: Row[], rows: Row[]): Signs {
    const old = olds.slice(0, MOST_ROWS).reduce((all, { code }) => `${all} ${code}`, '');
    const [text, words] = [this.spelledOut(rows), wordsIn({ text: old })];
    const own = wordsIn({ text });
    const { source } = this.#draft;
    const rare = [...words]
      .slice(0, MOST_NAMES)
      .filter((word) => source.withWord(word).length <= olds.length);
    const weightOf = (some: Set<string>): number =>
      [...some]
        .slice(0, MOST_NAMES)
        .reduce((sum, word) => sum + 1 / Math.max(1, source.withWord(word).length), 0);
    return {
      weighted: Math.min(1, weightOf(words.intersection(own)) / (weightOf(words) || 1)),
      words: coverage(words, own),
      stems: coverage(stemsOf(old), stemsOf(text)),
      rare: rare.filter((word) => own.has(word)).length,
      rareLost: rare.filter((word) => !this.#newWords.has(word)).length,
      anywhere: coverage(words, this.#newWords),
      throughName: text.length > rows.reduce((sum, row) => sum + row.text.length + 1, 0),
    };
  }

  /** How a hidden statement stands to the new rows beside it. */
  hiddenSigns(old: Row | undefined, rows: Row[]): Signs | undefined {
    if (!old) return undefined;
    const { source } = this.#draft;
    const olds = source.rows.slice(old.index, Math.min(old.last + 1, old.index + MOST_ROWS));
    const words = new Set(olds.flatMap((each) => [...wordsIn(each)]));
    const [names, ownNames] = [declaredBy(old, source), rows.flatMap((row) => declaredBy(row, source))];
    const call = LEADING_CALL.exec(old.code)?.[1];
    return {
      restated: this.restatementSigns(olds, rows),
      orphan: this.isOrphan(old),
      dangles: !words.isDisjointFrom(this.undeclared),
      feedsRows: names.some((name) => !ownNames.includes(name) && rows.some((row) => wordsIn(row).has(name))),
      feedsBlock: names.some((name) => this.#newWords.has(name)),
      feedsFile: names.some((name) => this.#keptUses(name).some(({ index }) => index > old.last)),
      readsNew: ownNames.some((name) => words.has(name) && !names.includes(name)),
      // `connect().unwrap()` is the old version of `if let Err(e) = connect()`.
      callAgain: call !== undefined && rows.some(({ code }) => code !== old.code && code.includes(call)),
      soleCall: call !== undefined && source.text.indexOf(call) === source.text.lastIndexOf(call),
      sameName: ownNames.some((name) => names.includes(name)),
    };
  }
}

const known = new WeakMap<Draft, Names>();

export const namesOf = (draft: Draft): Names =>
  known.get(draft) ?? known.set(draft, new Names(draft)).get(draft)!;
