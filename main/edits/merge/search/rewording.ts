// Whether a line that declares nothing is a new version of a line of the file. Resemblance alone never proves it.
import { isAnnotation, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isTerminal } from '../../../syntax/statements.ts';
import { namesList } from '../block/markers.ts';
import { similarity, wordsIn } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

export type Verdict = 'version' | 'doubtful' | 'unrelated';

const LITERAL = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/g;
/** A string, a path and the text of a tag are one token each: `"/orders/new"` is not `"/orders"` with something added. */
const TOKEN = new RegExp(
  `${LITERAL.source}|(?<=>)[^<>]+(?=</)|[-+*/|&]=|\\+\\+|--(?!\\w)|[\\w$\\u00c0-\\ud7ff]+(?:(?:->?|\\.|::)\\w+)*`,
  'g',
);
const ARGUMENT = new RegExp(`${LITERAL.source}|\\S+`, 'g');
const MESSAGE = /print|echo|puts|^Write-|cout|cerr|\b_?s?log(?:ger|ging)?\b|console\./i;
/** Calls that are made many times over, each adding to the others. */
const ACCUMULATES =
  /[Aa]ssert|ASSERT|[Ee]xpect|EXPECT|[Rr]equire|[Vv]erify|[Vv]alidate|(?:\b|_)(?:[Aa]dd|[Aa]ppend|[Pp]ush|[Ii]nsert|[Rr]egister|[Uu]se|[Oo]n|plot|[Ww]rite(?:ln)?|[Ee]mit|[Ii]nclude)(?![a-z])/;
/** Of those, the ones that may be made twice with the same first argument. */
const REPEATS_KEY =
  /assert|expect|verify|validate|listener|subscribe|\b(?:on|use|emit|write|append|push|join)$/i;
const RESPONSE =
  /^(?:(?:res|reply|response|c|ctx)(?:\.\w+\(\w*\))?\.(?:send\w*|json|end|render|redirect)\(|render |redirect_to )/i;
const CALLED_ONCE = /\b(?:app|bot|client|server|uvicorn|logging)\.(?:run|listen|serve|basicConfig)$/;
const ENTRY_TAG = /^<(?:li|option|t[dh]|link|meta|script)\b/;
const VERSION = /\d+\.\d+\.\d+|(?<=[a-z][-:@]v?)\d+(?:\.\d+)+/;
const NEIGHBOURS = 3;

export const calleeOf = (row: Row): string | undefined =>
  /^(?:await |@|#?\[)?(<[\w.:-]+|[\w$.:!>-]+)(?:<[^()]*>)?[( >]/.exec(row.code)?.[1] ??
  /^@([\w.]+)$/.exec(row.code)?.[1];

export const isMessage = (callee: string | undefined): boolean => MESSAGE.test(callee ?? '');

/** `await db.SaveAsync()` is `db.Save()`, and `await fs.readFile(a)` is `fs.readFileSync(a)`. */
const withoutAsync = ({ code }: Row): string =>
  code.replace(/\bawait |\.await\b|(?:Async|Sync|_async)(?=\()/g, '');

const firstWordOf = (row: Row): string | undefined => /^(?:\w+|\W)/.exec(row.text)?.[0];
const tokensOf = (row: Row, { language }: Source): string[] =>
  row.code.match(language.content === 'script' ? ARGUMENT : TOKEN) ?? [];

function isSubsequence(part: string[], whole: string[]): boolean {
  let at = 0;
  for (const token of whole) if (token === part[at]) at++;
  return at >= part.length;
}

/** Whether all of `old` is still there, in order. */
export const extendsRow = (row: Row, old: Row, source: Source): boolean =>
  isSubsequence(tokensOf(old, source), tokensOf(row, source));

/** Whether a row resembles `old` only as it resembles the rows around `old`: it is one more of their kind. */
export function isSibling(row: Row, old: Row, source: Source): boolean {
  const shared = [...wordsIn(row).intersection(wordsIn(old))];
  const above = source.rows[old.index - 1];
  return [above?.opener ?? above, source.rows[old.last + 1]].some(
    (other) =>
      other?.indent === old.indent &&
      firstWordOf(other) === firstWordOf(old) &&
      shared.every((word) => wordsIn(other).has(word)),
  );
}

/** A new statement needs context to say where it goes, so one that has none is meant to be found in the file. */
export function standsAlone(row: Row, { rows, segments, markers }: Snippet, source: Source): boolean {
  const nearby = rows
    .slice(Math.max(0, row.index - NEIGHBOURS), row.index + NEIGHBOURS + 1)
    .filter((each) => segments[each.index] === segments[row.index]);
  const isLast = nearby.at(-1) === rows.at(-1) && markers.length > 0 && !markers[rows.length];
  const isOneMore = namesList(markers[nearby[0]!.index]?.text);
  return (
    !isLast && !isOneMore && nearby.every((each) => each === row || source.withText(each.text).length === 0)
  );
}

/** What tells a statement from others of its sort: a condition, a first literal argument, a tag's identity. */
function keyOf({ code }: Row): string | undefined {
  if (code.startsWith('<')) return / ((?:id|key|path|href|src|to)="[^"]*")/.exec(code)?.[1];
  const condition = /^if ?\((.+?)\) (?:return|throw|continue|break)\b/.exec(code)?.[1];
  return condition ?? /^[^('"`]*?[( ]\s*("[^"]*"|'[^']*'|`[^`]*`|:\w+[!?]?)\s*(?:[,)]|$)/.exec(code)?.[1];
}

/** Two lines that use a word which no other string of the file has are about the same thing. */
function sharesMessage(row: Row, old: Row, source: Source): boolean {
  const wordsOf = ({ code }: Row): Set<string> => wordsIn({ text: code.match(LITERAL)?.join(' ') ?? '' });
  const isQuotedIn = (word: string, each: Row): boolean => each !== old && wordsOf(each).has(word);
  return [...wordsOf(row).intersection(wordsOf(old))].some(
    (word) =>
      word.length > 3 &&
      !word.startsWith('$') &&
      !source.withWord(word).some((each) => isQuotedIn(word, each)),
  );
}

/** A tag that its parent holds once is known by its name, like a key. */
function isSoleTag(old: Row, { rows, language }: Source): boolean {
  const name = calleeOf(old)!.slice(1).replace(/>.*/, '');
  const { parent } = old;
  if (!parent || !(language.content === 'data' || /^h\d$/.test(name))) return false;
  const siblings = statementsIn(rows, parent.index + 1, parent.bodyEnd + 1);
  const namesakes = siblings.filter(({ code }) => code.startsWith(`<${name}>`));
  return namesakes.length === 1 && (siblings.length > 1 || /version/i.test(name));
}

function compareTags(row: Row, old: Row, alike: number, source: Source): Verdict {
  const [text, oldText] = [row, old].map(({ code }) => />([^<>]+)<\//.exec(code)?.[1]);
  if (
    /^<(?:title|h1)\b/.test(row.code) ||
    (text !== undefined && text === oldText && !ENTRY_TAG.test(row.code))
  )
    return 'version';
  const [id, oldId] = [row, old].map(({ code }) => / (?:id|for)=("[^"]*")/.exec(code)?.[1]);
  if (id && oldId && id !== oldId && alike < 0.8) return 'unrelated';
  const hasSameOpening = row.code.split('>')[0] === old.code.split('>')[0];
  const extendsHeading = /^<h\d/.test(row.code) && wordsIn(old).isSubsetOf(wordsIn(row));
  if (hasSameOpening && (extendsHeading || isSoleTag(old, source))) return 'version';
  return alike >= 0.4 || (hasSameOpening && !ENTRY_TAG.test(row.code)) ? 'doubtful' : 'unrelated';
}

/** Whether the block gives the value that a line loses a name, and the line uses that name. */
function namesConstant(gained: Set<string>, lost: Set<string>, snippet: Snippet, source: Source): boolean {
  const [name, other] = gained;
  if (name === undefined || other !== undefined || lost.size === 0 || source.withWord(name).length > 0)
    return false;
  return snippet.rows.some(
    (each) =>
      each.code.includes(name) && source.subjectOf(each)?.name === name && lost.isSubsetOf(wordsIn(each)),
  );
}

/** A call on another object, which involves a value that the block has just made without the old line's help. */
function isOtherObject(row: Row, old: Row, { rows }: Snippet, source: Source): boolean {
  const [object, oldObject] = [row, old].map(({ code }) => /^(?:this\.|self\.)?(\w+)\.\w+\(/.exec(code)?.[1]);
  if (!object || !oldObject || object === oldObject || /^[A-Z]/.test(oldObject)) return false;
  return rows.slice(Math.max(0, row.index - 2 * NEIGHBOURS), row.index).some((each) => {
    const name = source.subjectOf(each)?.name;
    return (
      name && wordsIn(row).has(name) && source.withWord(name).length === 0 && !wordsIn(each).has(oldObject)
    );
  });
}

/** A call that was one line, and now is several that hold all of it. */
function isSpreadOut(row: Row, old: Row, { rows }: Snippet, source: Source): boolean {
  if (!row.code.endsWith('(') || row.last === row.index || old.last > old.index) return false;
  const tokens = tokensOf(old, source);
  const spread = rows.slice(row.index, row.last + 1).flatMap((each) => tokensOf(each, source));
  return tokens.length > 1 && old.code.startsWith(row.code) && isSubsequence(tokens, spread);
}

/** Two calls with the same first argument. It names them only if the call is made once for each such name. */
function compareKeyed(row: Row, old: Row, callee: string, key: string): Verdict {
  const lostLiterals = (old.code.match(LITERAL) ?? []).filter(
    (literal) => !row.code.includes(literal),
  ).length;
  const isName = key.length > 4 || key[1] === '/' || key[0] === ':';
  if (!isName) return lostLiterals > 1 ? 'unrelated' : 'doubtful';
  return lostLiterals > 1 || REPEATS_KEY.test(callee) || old.parent?.code.endsWith('[')
    ? 'doubtful'
    : 'version';
}

/** Two lines that begin with the same call, command or tag. */
function compareCalls(row: Row, old: Row, callee: string, snippet: Snippet, source: Source): Verdict {
  const [own, other] = [row, old].map(({ code }) => ({ text: code.replaceAll(callee.replace('<', ''), '') }));
  const lost = wordsIn(other!).difference(wordsIn(own!));
  const gained = wordsIn(own!).difference(wordsIn(other!));
  const alike = similarity(own!, other!);
  const [key, oldKey] = [keyOf(row), keyOf(old)];

  const isTag = callee.startsWith('<');
  const accumulates = ACCUMULATES.test(callee) || (old.parent?.code.endsWith('[') ?? false);
  const isExtended = extendsRow(row, old, source) && (wordsIn(other!).size > 0 || !isTag);

  if (key !== undefined && key === oldKey)
    return isExtended ? 'version' : compareKeyed(row, old, callee, key);
  if (!accumulates && row.code.replace(VERSION, '') === old.code.replace(VERSION, '')) return 'version';
  if (CALLED_ONCE.test(callee)) return 'version';
  if (isExtended) return /assert|expect|plot/i.test(callee) ? 'doubtful' : 'version';
  if (namesList(snippet.markers[row.index]?.text) && lost.size > 0) return 'unrelated';
  if (callee === 'FROM' && row.index === 0 && old.index === 0 && !snippet.markers[0]) return 'version';
  if (isTag) return compareTags(row, old, alike, source);
  if (callee === 'if' && key !== undefined && oldKey !== undefined)
    return similarity({ text: key }, { text: oldKey }) > 0 ? 'doubtful' : 'unrelated';
  if (key !== undefined && oldKey !== undefined && !isMessage(callee)) {
    const hasParallel = [source.rows[old.index - 1], source.rows[old.last + 1]].some(
      (each) => each && calleeOf(each) === callee,
    );
    const differsBeyondKey = !wordsIn({ text: old.code.replace(oldKey, '') }).isSubsetOf(wordsIn(row));
    const isOtherEntry =
      hasParallel || accumulates || (differsBeyondKey && /^[A-Z]/.test(callee)) || /^.[/:-]|^:/.test(key);
    return isOtherEntry && lost.size > (hasParallel ? 0 : 1) ? 'unrelated' : 'doubtful';
  }
  if (namesConstant(gained, lost, snippet, source)) return 'version';
  if (accumulates) {
    const [mine, theirs] = [own!, other!].map(({ text }) => new Set(text.match(TOKEN)));
    const isOther = theirs!.size > 0 && mine!.isDisjointFrom(theirs!) && lost.has([...wordsIn(other!)][0]!);
    return isOther ? 'unrelated' : 'doubtful';
  }
  if (
    /^(?:if|RUN|COPY)$/.test(callee) &&
    alike < 0.4 &&
    tokensOf(row, source)[1] !== tokensOf(old, source)[1]
  )
    return 'unrelated';
  if (alike >= 0.5 && extendsRow(old, row, source)) return 'version';
  const isSoleCall =
    source.language.content === 'code' &&
    !isMessage(callee) &&
    source.rows.every((each) => each === old || !each.code.includes(callee));
  const [literals, oldLiterals] = [row, old].map(({ code }) => code.match(LITERAL)?.join());
  if (isSoleCall && lost.size === 0 && literals !== undefined && literals === oldLiterals) return 'version';
  if (lost.size === 1 && gained.size === 1 && [...lost, ...gained].every((word) => /^v?\d/.test(word)))
    return alike >= 0.5 || standsAlone(row, snippet, source) || (/\.\w+$/.test(callee) && isSoleCall)
      ? 'version'
      : 'doubtful';
  return alike >= 0.6 && lost.size <= 1 && standsAlone(row, snippet, source) ? 'version' : 'doubtful';
}

const isCondition = ({ code }: Row): boolean => /^(?:if|elif|unless|while|guard)\b/.test(code);

/** A condition mentions the same names as the statement that it guards, without being a version of it. */
export const isOnlyAbout = (row: Row, old: Row): boolean =>
  isCondition(row) !== isCondition(old) && !row.code.includes(old.code.replace(/;$/, ''));

/** A bare string in a list that the block shows, or a line of a file such as `.gitignore`. */
function isListed({ code, parent }: Row, { language }: Source): boolean {
  if (language.name === '') return !code.includes(' ');
  return /^(["'])[^"']*\1,?$/.test(code) && /[[(]$/.test(parent?.code ?? '');
}

/** Such an entry is one more, unless it has the old one's name with another version or value. */
function compareListed(row: Row, old: Row): Verdict {
  const [name, oldName] = [row, old].map(({ code }) => /[\w./-]+/.exec(code)?.[0]);
  const hasPin = [row, old].some(({ code }) => /[<>~=@] ?\d/.test(code));
  if (name === oldName) return hasPin ? 'version' : 'doubtful';
  return row.code.replace(/\d+|,$/g, '') === old.code.replace(/\d+|,$/g, '') ? 'doubtful' : 'unrelated';
}

/** Whether two words are the same but for one letter more or less. */
const isMisspelt = (a: string, b: string): boolean =>
  a === b ||
  (/^\p{L}{5}/u.test(a) &&
    Math.abs(a.length - b.length) === 1 &&
    (isSubsequence(a.split(''), b.split('')) || isSubsequence(b.split(''), a.split(''))));

function compareProse(row: Row, old: Row, snippet: Snippet, source: Source): Verdict {
  const alike = similarity(row, old);
  const unnumbered = ({ text }: Row): string => text.replace(/^\d+\. |^[-*] \[[ x]\] /, '');
  if (unnumbered(row) === unnumbered(old)) return 'version';
  if (alike < 0.45 || isSibling(row, old, source)) return 'unrelated';
  const [own, other] = [[...wordsIn(row)], [...wordsIn(old)]];
  const isItem = /^(?:[-*+|]|\d+\.) /.test(row.text) && !isComment(row);
  if (alike >= 0.85 && own.length === other.length && own.every((word, at) => isMisspelt(word, other[at]!)))
    return 'version';
  const isEdited =
    isSubsequence(other, own) || (!isItem && (alike >= 0.85 || standsAlone(row, snippet, source)));
  if (isEdited && (alike >= 0.75 || (isComment(row) && other.length > 3 && isSubsequence(other, own))))
    return 'version';
  const isDoubtful = alike >= (isComment(row) ? 0.6 : 0.5) && !namesList(snippet.markers[row.index]?.text);
  return isDoubtful ? 'doubtful' : 'unrelated';
}

/** What an assertion is about, without the value that it expects. */
const assertedBy = ({ code }: Row): string | undefined =>
  /^(?:await )?expect\(.*\)\.to(?:Be|Equal|StrictEqual|HaveLength|HaveText)\(|^assert .+? == /.exec(
    code,
  )?.[0] ??
  (/^\w*(?:_EQ|_eq!|Equals?)\(/.test(code)
    ? code.replace(/(?<=^\w+!?\()[\d.]+,|, [\d.]+(?=\);?$)/, '')
    : undefined);

/** Evidence of identity that lifts a mere resemblance. */
function isSettled(row: Row, old: Row, snippet: Snippet, source: Source): boolean {
  const { rows, markers } = snippet;
  const alike = similarity(row, old);
  const isMessageLine = isMessage(calleeOf(row));
  const isInList = /[[(]$/.test(old.parent?.code ?? '') || holdsMembers(old.parent, source.language);
  const isAlone = !!markers[row.index] && !!markers[row.index + 1];
  if (isAlone && !isInList && row.last === row.index && wordsIn(old).size > 2)
    return alike >= (isMessageLine ? 0.8 : 0.6);
  // New code above could give a second assertion or message its point.
  if (!markers[row.index] && source.withText(rows[row.index - 1]?.text ?? '').length === 0) return false;
  const setting = isAnnotation(old) && keyOf(row) === keyOf(old) ? /\w+ ?=/.exec(old.code)?.[0] : undefined;
  if (setting) return calleeOf(row) === calleeOf(old) && row.code.includes(setting);
  if (assertedBy(row) !== undefined) return assertedBy(row) === assertedBy(old);
  return isMessageLine && alike >= 0.8 && wordsIn(old).size > 4 && wordsIn(old).isSubsetOf(wordsIn(row));
}

export function compareWording(row: Row, old: Row, snippet: Snippet, source: Source): Verdict {
  const verdict = compareForms(row, old, snippet, source);
  const isOneMore = namesList(snippet.markers[row.index]?.text);
  return verdict === 'doubtful' && !isOneMore && isSettled(row, old, snippet, source) ? 'version' : verdict;
}

function compareForms(row: Row, old: Row, snippet: Snippet, source: Source): Verdict {
  if (source.language.content === 'prose' || isComment(row)) return compareProse(row, old, snippet, source);
  const name = source.subjectOf(row)?.name ?? (row.code.endsWith(',') ? calleeOf(row) : undefined);
  const isShorthand = old.code.replace(/,$/, '') === name && row.parent !== undefined;
  if (row.code.startsWith('<') && row.code.toLowerCase() === old.code.toLowerCase()) return 'version';
  if (isShorthand || isSpreadOut(row, old, snippet, source)) return 'version';
  if (row.code !== old.code && withoutAsync(row) === withoutAsync(old)) return 'version';
  // A body can end only once.
  const endsBody = (each: Row): boolean => isTerminal(each) || RESPONSE.test(each.code);
  if (endsBody(row) && endsBody(old) && source.withText(row.text).length === 0) return 'version';
  const callee = calleeOf(row);
  const alike = similarity(row, old);
  if (callee !== undefined && callee === calleeOf(old)) {
    const above = snippet.rows[row.index - 1];
    // Messages come in runs, and one of a run is as easily reworded as a lone one.
    const mayBeReworded =
      isMessage(callee) && !snippet.markers[row.index] && above !== undefined && calleeOf(above) !== callee;
    if (!mayBeReworded && isSibling(row, old, source)) return 'unrelated';
    return compareCalls(row, old, callee, snippet, source);
  }
  if (alike === 0 || isSibling(row, old, source)) return 'unrelated';
  if (isOtherObject(row, old, snippet, source)) return 'unrelated';
  if (isListed(row, source)) return compareListed(row, old);
  const isEntry = /^[<'"-]/.test(row.code) || (old.parent?.code.endsWith('[') ?? false);
  const isRecord = /^\{ \w+: ['"\d]/.test(row.code) && row.code.startsWith(old.code.replace(/ ?\},?$/, ''));
  if (isRecord) return 'version';
  if (isOnlyAbout(row, old)) return 'unrelated';
  if (alike >= 0.75 && !isEntry && (extendsRow(row, old, source) || extendsRow(old, row, source)))
    return 'version';
  if (alike >= 0.8 && !isEntry && standsAlone(row, snippet, source)) return 'version';
  if (alike >= 0.6)
    return alike < 0.75 && namesList(snippet.markers[row.index]?.text) ? 'unrelated' : 'doubtful';
  const isPlainCall = (each: Row): boolean => each.last === each.index && !source.subjectOf(each);
  return !isEntry && isPlainCall(row) && isPlainCall(old) && sharesMessage(row, old, source)
    ? 'doubtful'
    : 'unrelated';
}
