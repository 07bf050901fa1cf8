// How much it says about a block's place that one of its rows resembles a row of the file.
import { isClause, isCloser, isComment, opensTag, preambleOf, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isSameSubject, type Subject } from '../../../syntax/statements.ts';
import { namesList } from '../block/markers.ts';
import { calleeOf, compareWording, extendsRow, isSibling, standsAlone } from './rewording.ts';
import { looseText, similarity, wordCount, wordsIn } from '../similarity.ts';
import { isComplete, type Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

export interface Likeness {
  kind: 'exact' | 'loose' | 'changed';
  /** Evidence for the match over the row being new. Below `MARGIN`, either is possible. */
  gain: number;
  /** What share of their gain the rows nested under this one keep. */
  trust: number;
}

/** The gain below which a match is in doubt. */
export const MARGIN = 2;
const DOUBTFUL = 1;
const LONGEST_RUN = 8;
const IMPORT_KEYWORDS = new Set(['import', 'export', 'type', 'as', 'const', 'let', 'var', 'default']);
const FLAG = /= *(?:true|false|null|nil|none|undefined|0|''|"");?$/i;
const STATUS = /^\$?(?:err|error|ok|rc|ret|hr|status)$/;
const SETS_UP = /\b(?:__init__|constructor|initialize|init)\b|\($/;
const CPP = /\b(?:class|namespace|template)\b|::/;
const OVERLOADS = /^(?:java|cs|cc|cpp|cxx|hpp|hh|h|kts?|swift|scala|exs?)$/;

export const allowsOverloads = ({ language, text }: Source): boolean =>
  OVERLOADS.test(language.name) && (language.name !== 'h' || CPP.test(text));
export const allowsShadowing = (source: Source): boolean => source.language.name === 'rs';
const changed = (gain: number, trust = 1): Likeness => ({ kind: 'changed', gain, trust });
/** The body decides whether this is the old block with a new header or another one like it. */
const OTHER_BLOCK = changed(-3.3, 0.2);
const isBlock = (row: Row): boolean => row.last > row.index || row.balance > 0;

const bareName = ({ name }: Subject): string => name.toLowerCase().replace(/[<>"]/g, '');
const clauseOf = ({ code }: Row): string | undefined => /^\} (else if|elseif|catch)\b/.exec(code)?.[1];
const isSameClause = (a: Row, b: Row): boolean => clauseOf(a) !== undefined && clauseOf(a) === clauseOf(b);

/** Whether one line is the whole new version of a statement that the file spreads over several. */
export function collapses(row: Row, old: Row, { markers }: Snippet, source: Source): boolean {
  if (old.last === old.index || row.last > row.index || row.balance !== 0 || row.text === old.text)
    return false;
  if ((markers[row.index + 1]?.indent ?? 0) > row.indent || /(?:[=:>]|\bdo)$/.test(row.code)) return false;
  const isUnfinished =
    old.balance > 0 || old.closer?.code === '{' || /=>?$|= (?:if|unless|case|begin)\b/.test(old.code);
  const subject = source.subjectOf(row);
  const hasValue =
    subject?.kind !== 'type' &&
    (subject?.kind !== 'function' || /^[^(]*=|\) *(?:: [^=()]+)?=|\}$/.test(row.code));
  return isUnfinished && hasValue && isSameSubject(subject, source.subjectOf(old));
}

/** The last row of a header that the file spreads over several, if `row` is the whole new header. */
export function endOfHeader(row: Row, old: Row): Row | undefined {
  const end = old.closer;
  const opening = /[{:]$/.exec(row.code)?.[0];
  const isWhole = opening !== undefined && row.code.split('(').length === row.code.split(')').length;
  const isSpread = old.code.split('(').length > old.code.split(')').length;
  return isWhole && isSpread && end?.code.endsWith(opening) && end.bodyEnd > end.index ? end : undefined;
}

/** Without closers, the end of a body that is shown whole holds its last row in place, as a quoted line would. */
const endsBody = (row: Row, old: Row, snippet: Snippet): boolean =>
  snippet.language.nesting === 'indentation' &&
  row.parent?.bodyEnd === row.index &&
  ((row.parent.index === row.index - 1 && snippet.markers[row.index + 1] !== undefined) ||
    /^(?:async )?def /.test(row.parent.code)) &&
  isComplete(row.parent, snippet) &&
  old.parent?.index === old.index - 1 &&
  old.parent.bodyEnd === old.index;

/** Whether a row is among new ones that directly follow a marker such as "...existing routes...". */
function followsList(row: Row, { rows, markers }: Snippet, source: Source): boolean {
  let at = row.index;
  while (
    !markers[at] &&
    at > 0 &&
    row.index - at < LONGEST_RUN &&
    source.withText(rows[at - 1]!.text).length === 0
  )
    at--;
  return namesList(markers[at]?.text) && markers[at]!.indent <= row.indent;
}

function exactGain(old: Row, source: Source): number {
  const words = wordCount(old);
  if (words === 0 || isCloser(old)) return 3 + Math.min(3, words);
  return 6.5 + Math.min(3, words) - (source.withText(old.text).length > 3 ? 1.5 : 0);
}

export const quotation = (old: Row, source: Source): Likeness => ({
  kind: 'exact',
  gain: exactGain(old, source),
  trust: 1,
});

/** An import with one name in place of another, in a block that changes the uses of that name too. */
function swapsName(row: Row, old: Row, { rows }: Snippet, source: Source): boolean {
  const [[lost, ...moreLost], [gained, ...moreGained]] = [
    wordsIn(old).difference(wordsIn(row)),
    wordsIn(row).difference(wordsIn(old)),
  ];
  if (!lost || !gained || moreLost.length + moreGained.length > 0) return false;
  const uses = source.withWord(lost).filter((use) => use !== old);
  return (
    uses.length > 0 &&
    uses.every((use) => rows.some(({ text }) => text === use.text.replaceAll(lost, gained)))
  );
}

function sameSubject(
  row: Row,
  old: Row,
  subject: Subject,
  snippet: Snippet,
  source: Source,
): Likeness | undefined {
  const alike = similarity(row, old);
  // TypeScript lets a type and a value share a name.
  const kinds = [subject.kind, source.subjectOf(old)!.kind];
  if (kinds.includes('type') && kinds.includes('variable') && !/\bclass\b/.test(`${row.code} ${old.code}`))
    return changed(DOUBTFUL);
  // Languages with overloads let a field and a method share one too.
  if (kinds.includes('function') && kinds.includes('variable') && allowsOverloads(source)) return undefined;
  if (subject.kind === 'function' && allowsOverloads(source) && isComplete(row, snippet)) {
    const parameters = (each: Row): number => /\((.*)\)/.exec(each.code)?.[1]!.match(/[^,]+/g)?.length ?? 0;
    const call = new RegExp(`^this\\(|(?:this\\.|(?<![\\w.]))${RegExp.escape(subject.name)}\\(`);
    const delegates = (each: Row, rows: Row[]): boolean =>
      rows.slice(each.index + 1, each.last + 1).some(({ code }) => call.test(code));
    if (delegates(row, snippet.rows) && !delegates(old, source.rows)) return undefined;
    const saysOverload = ({ text }: Row): boolean =>
      /overload|オーバーロード/i.test(text) && source.withText(text).length === 0;
    if (snippet.rows.slice(preambleOf(snippet.rows, row).index, row.index).some(saysOverload))
      return undefined;
    const signature = ({ code }: Row): string | undefined => /\(.*?\)/.exec(code)?.[0];
    if (signature(row) !== signature(old) && (parameters(row) !== parameters(old) || alike < 0.7))
      return changed(row.last > row.index ? 3 : DOUBTFUL);
  }
  // A name that the neighbouring line has too, such as the first cell of a table, does not say which is meant.
  const isShared = [source.rows[old.index - 1], source.rows[old.last + 1]].some(
    (each) => each?.indent === old.indent && isSameSubject(subject, source.subjectOf(each)),
  );
  if (isShared && alike < 0.75 && (subject.kind === 'key' || subject.kind === 'variable'))
    return changed(DOUBTFUL);
  if (
    subject.kind === 'assignment' ||
    (subject.kind === 'key' && row.code.includes(`$${subject.name}`)) ||
    (subject.kind === 'variable' && allowsShadowing(source))
  ) {
    const buildsOn = (each: Row): boolean =>
      (subject.kind === 'key' && each.code.includes(`$${subject.name}`)) ||
      new RegExp(`=.*(?<![\\w."'-])${RegExp.escape(subject.name)}(?![\\w"'=-])`).test(each.code);
    if (buildsOn(row) && !buildsOn(old)) return undefined;
    if (buildsOn(row)) return changed(extendsRow(row, old, source) ? 3 : DOUBTFUL);
    // A body sets a flag or a status again and again.
    const isInBody = old.parent !== undefined && !holdsMembers(old.parent, source.language);
    const isFlag = FLAG.test(row.code) && isInBody && !SETS_UP.test(old.parent!.code);
    const isReused = isInBody && (STATUS.test(subject.name) || source.subjectOf(old)!.kind !== subject.kind);
    if ((isFlag || (isReused && alike < 0.75)) && !standsAlone(row, snippet, source))
      return changed(DOUBTFUL);
  }
  if (subject.kind === 'import' && /^import type\b/.test(row.code) !== /^import type\b/.test(old.code)) {
    return alike >= 0.85 || wordsIn(old).isSubsetOf(wordsIn(row)) ? changed(3) : undefined;
  }
  if (subject.kind === 'import') {
    // A second import from one module adds names; it does not take the first one's away.
    const parts = snippet.rows.filter(
      (each) => each.indent === 0 && isSameSubject(subject, source.subjectOf(each)),
    );
    const written = parts.flatMap(({ index, last }) => snippet.rows.slice(index, last + 1));
    const names = wordsIn({ text: [row, ...written].map(({ code }) => code).join(' ') });
    const keepsNames = wordsIn(old).isSubsetOf(names) || wordsIn(row).isSubsetOf(wordsIn(old));
    return changed(keepsNames || isBlock(row) || swapsName(row, old, snippet, source) ? 6 : DOUBTFUL);
  }
  // The first cell of a wide table may be the same in many rows.
  if (row.text.split('|').length > 4 && source.language.content === 'prose' && alike < 0.5)
    return changed(DOUBTFUL);
  const nameWords = wordsIn({ text: subject.name });
  if (isDefinition(subject)) return changed(7.5 + alike);
  // Where several entries have the key, the value may say which one is meant.
  const shared = wordsIn(row).intersection(wordsIn(old)).difference(nameWords);
  const keepsValue =
    source.language.content === 'data' &&
    [...shared].some((word) => /^\D{4}/.test(word) && !FLAG.test(`=${word}`));
  return changed(4 + alike + (keepsValue ? MARGIN : 0));
}

function differentSubject(row: Row, old: Row, snippet: Snippet, source: Source): Likeness | undefined {
  const [own, other] = [source.subjectOf(row)!, source.subjectOf(old)!];
  if (own.kind !== other.kind) return undefined;
  if (own.kind === 'import') {
    const isGrouped = snippet.rows.slice(row.index + 1, row.last).some(({ code }) => code === other.name);
    const joinsList = other.name.startsWith(`${own.name}::`) && wordsIn(old).isSubsetOf(wordsIn(row));
    if (isGrouped || joinsList || bareName(own) === bareName(other)) return changed(6);
    const bindings = ({ code }: Row): string | undefined =>
      /^(?!from )(.+)(?: from |= *require)|^from \S+ (import .+)|^(import [\w, ]+)$/
        .exec(code)
        ?.slice(1)
        .join('');
    const [mine, theirs] = [row, old].map((each) =>
      wordsIn({ text: bindings(each) ?? '' }).difference(IMPORT_KEYWORDS),
    );
    if (mine!.isDisjointFrom(theirs!)) return undefined;
    return changed(theirs!.isSubsetOf(mine!) ? 6 : DOUBTFUL);
  }
  const isDestructured = /^\w+ \{/.test(row.code) && row.code.split('} =')[1] === old.code.split('} =')[1];
  if (isDestructured && row.code.includes('} =') && wordsIn(old).isSubsetOf(wordsIn(row))) return changed(4);
  if (source.withSubject(own).length > 0) return undefined;
  const isTitle = (each: Row): boolean => each.index === 0 && each.text.startsWith('# ');
  if (isTitle(row) && isTitle(old) && !snippet.markers[0]) return changed(4);
  const alike = similarity(row, old);
  // A block that is shown only in part must exist already, so this may be its new name.
  if (isBlock(old) && !isComplete(row, snippet) && (isBlock(row) || isDefinition(own)))
    return changed(alike >= 0.5 ? alike * 3 : 0);
  const valueOf = (each: Row, { name }: Subject): string => each.code.replace(name, '');
  const keepsValue = valueOf(row, own) === valueOf(old, other) && wordsIn(row).size >= 5;
  const isPlainValue =
    !isDefinition(own) &&
    (row.code.startsWith('<') || !/\p{L}{3}/u.test(valueOf(row, own)) || FLAG.test(row.code));
  // Members often share a value or a signature, and the marker above a new one stands for the others.
  if (row.parent && snippet.markers[row.index] && holdsMembers(old.parent, source.language) && alike < 0.85)
    return undefined;
  return (keepsValue || alike >= 0.85) && !isPlainValue && !isSibling(row, old, source)
    ? changed(DOUBTFUL)
    : undefined;
}

/** Every import over several lines opens with `import {`. */
function isOtherImport(row: Row, old: Row, snippet: Snippet, source: Source): boolean {
  if (!row.closer || !row.code.endsWith('{') || !row.closer.code.startsWith('} from')) return false;
  const names = snippet.rows.slice(row.index + 1, row.bodyEnd + 1);
  const sharesNames = names.some(({ text }) => source.withText(text).some(({ parent }) => parent === old));
  return names.length > 0 && !sharesNames && !isSameSubject(source.subjectOf(row), source.subjectOf(old));
}

export function likeness(row: Row, old: Row, snippet: Snippet, source: Source): Likeness | undefined {
  if (row.text === old.text && isOtherImport(row, old, snippet, source)) return undefined;
  if (row.text === old.text) return quotation(old, source);
  if (isComment(row) !== isComment(old) && !row.inside && !old.inside) {
    const [comment, code] = isComment(row) ? [row, old] : [old, row];
    return code.text.length > 5 && comment.text.includes(code.text) ? changed(4) : undefined;
  }
  const mayBeSame =
    (row.text[0] === old.text[0] || !/^\w/.test(row.code)) && isComment(row) === isComment(old);
  if (mayBeSame && looseText(row) === looseText(old)) {
    return { kind: 'loose', gain: Math.max(2.5, exactGain(old, source) - 2.5), trust: 1 };
  }
  // An empty block that is being filled.
  if (row.code.endsWith('{') && row.code.length > 1 && old.code.replace(/ ?\};?$/, '') === row.code)
    return changed(6);
  // The block shows the file's clause next, so this one is new.
  if (row.opener && row.closer?.text === old.text && !isSameClause(row, old)) return undefined;
  // A clause that is shown only in part must exist already.
  if (
    isCloser(row) &&
    old.opener &&
    isSameClause(row, old) &&
    !isComplete(row, snippet) &&
    source.withText(row.text).length === 0
  )
    return changed(similarity(row, old) * 5);
  if (isCloser(row) || isCloser(old))
    return isCloser(row) === isCloser(old) &&
      row.code[0] === old.code[0] &&
      old.opener &&
      (wordCount(row) < 2 || source.withText(row.text).length === 0)
      ? changed(0.5)
      : undefined;

  const own = source.subjectOf(row);
  const isQuoted = source.withText(row.text).length > 0;
  // A row that the file holds word for word is quoted or copied, not a new version of some other row.
  if (isQuoted && !own && (row.index > 0 || old.index > 0)) return undefined;
  const other = source.subjectOf(old);
  if (isSameSubject(own, other)) {
    const isContext = isQuoted && snippet.markers[row.index] !== undefined;
    if (isContext && own!.kind === 'return') return changed(DOUBTFUL);
    return isQuoted &&
      isDefinition(own) &&
      source.withText(row.text).some(({ parent }) => parent === old.parent)
      ? undefined
      : sameSubject(row, old, own!, snippet, source);
  }
  if (own && other) return isQuoted ? undefined : differentSubject(row, old, snippet, source);
  if (isQuoted && (row.index > 0 || old.index > 0)) return undefined;

  const alike = similarity(row, old);
  const hasSameCallee =
    source.language.content !== 'prose' && calleeOf(row) !== undefined && calleeOf(row) === calleeOf(old);
  const isLeftOpen = !isComplete(row, snippet) || (opensTag(row) && !row.closer);
  if (isBlock(old) && hasSameCallee && isLeftOpen) return changed(alike * 4);
  if (isBlock(old) && isBlock(row) && hasSameCallee) {
    const isExtended =
      !own &&
      !row.code.startsWith('<') &&
      (wordCount(old) > 2 || isClause(old)) &&
      extendsRow(row, old, source);
    return (alike >= 0.75 || isExtended) && !isSibling(row, old, source) ? changed(2, 0.5) : OTHER_BLOCK;
  }
  const verdict = compareWording(row, old, snippet, source);
  if (verdict === 'unrelated' || (verdict === 'doubtful' && followsList(row, snippet, source)))
    return undefined;
  const keepsCondition = old.code.includes(row.code.replace(/^\w+/, ''));
  if (verdict === 'doubtful' && isBlock(old) && isBlock(row) && !isLeftOpen && !keepsCondition)
    return OTHER_BLOCK;
  return changed(verdict === 'version' || endsBody(row, old, snippet) ? 2.5 + alike * 1.5 : DOUBTFUL);
}
