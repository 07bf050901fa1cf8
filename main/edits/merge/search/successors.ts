// A function that a block writes out in full may be new, or may take the place of one with another name or signature.
import { headOf, isAnnotation, isCloser, isComment, type Row } from '../../../syntax/outline.ts';
import type { Pair } from './align.ts';
import type { Draft } from '../planning/draft.ts';
import { allowsOverloads } from './likeness.ts';
import { namesList } from '../block/markers.ts';
import { codeOf, coverage, hasWord, stemsOf, wordsIn } from '../similarity.ts';
import { isComplete, type Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

const ROUTE = /(?:route|get|post|put|patch|delete|mapping)\(['"][/{:]/i;
const SYNONYMS = [
  'get read load fetch find retrieve lookup',
  'save write store persist',
  'remove delete drop',
  'calc compute',
  'make create build generate',
  'check validate verify',
  'init setup',
  'show display render print',
  'handle on process',
].map((words) => words.split(' '));
const CONTROL = /^(?:if|else|for|while|switch|try|return|[})])/;
const LARGEST_DEDENT = 4;
const DECORATION = /^(?:async|sync|safe|safely|new|v?\d+|improved|better|impl|do)$/;

/** The words of a name, with one verb standing for all that mean the same. */
function meaningOf(name: string): Set<string> {
  const words = (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? []).map((word) => word.toLowerCase());
  const synonymOf = (word: string): string =>
    SYNONYMS.find((verbs) => verbs.includes(word.startsWith('calc') ? 'calc' : word))?.[0] ?? word;
  return new Set(words.filter((word) => !DECORATION.test(word) && word !== 'v').map(synonymOf));
}

/** The parameters of a function, also where its signature runs over several rows. */
function parametersOf(row: Row, rows: readonly Row[]): string[] {
  const code = row.balance > 0 && /[(,]$/.test(row.code) ? codeOf(row, rows) : row.code;
  const list = /\(((?:[^()]|\([^()]*\))*)\)/.exec(code.replace(/^func \(.*?\)/, ''))?.[1] ?? '';
  return (list.replace(/<[^<>]*>/g, (types) => types.replaceAll(',', '')).match(/[^,]+/g) ?? [])
    .map((each) => each.trim())
    .filter(Boolean);
}

/** The lines of the block that are lines of the file with the new name in place of the old, and those lines. */
export function updatedUses(
  row: Row,
  name: string,
  oldName: string,
  snippet: Snippet,
  source: Source,
): Row[][] {
  return snippet.rows
    .filter((other) => (other.index < row.index || other.index > row.last) && other.text.includes(name))
    .map((other) => [other, ...source.withText(other.text.replaceAll(name, oldName))])
    .filter((rows) => rows.length > 1);
}

/** A function whose body is left out must exist. If a call shows what it was named, this pairs both with their old rows. */
export function renamingOf(row: Row, snippet: Snippet, source: Source): [Row, Row][] {
  const subject =
    row.balance > 0 || row.last > row.index || row.code.endsWith(':') ? source.subjectOf(row) : undefined;
  if (subject?.kind !== 'function' || isComplete(row, snippet) || source.withText(row.text).length > 0)
    return [];
  const name = subject.name.split(' ').at(-1)!;
  const [head = '', tail = '', more] = row.text.split(name);
  if (more !== undefined || source.withWord(name).length > 0) return [];
  const found = source.rows.flatMap((old): [Row, Row][][] => {
    if (!old.text.startsWith(head) || !old.text.endsWith(tail)) return [];
    const oldName = old.text.slice(head.length, old.text.length - tail.length);
    const uses = /^[\w$]+$/.test(oldName) ? updatedUses(row, name, oldName, snippet, source) : [];
    const pairs = uses.flatMap(([use, oldUse, twin]): [Row, Row][] => (twin ? [] : [[use!, oldUse!]]));
    return pairs.length > 0 && source.subjectOf(old)?.kind === 'function' ? [[[row, old], ...pairs]] : [];
  });
  return found.length === 1 ? found[0]! : [];
}

/**
 * A function of the file that a new one may replace: it serves the same route, its name means the same, or it does
 * much the same and either lends its name and parameters to the new one or loses a caller to it.
 */
export function predecessorOf(row: Row, preamble: Row[], snippet: Snippet, source: Source): Row | undefined {
  const { kind, name } = source.subjectOf(row)!;
  if (kind !== 'function' || /^test/i.test(name)) return undefined;
  const route = preamble.find((each) => isAnnotation(each) && ROUTE.test(each.code));
  if (route) return source.withText(route.text)[0];

  const meaning = meaningOf(name);
  const stems = stemsOf(codeOf(row, snippet.rows));
  const parameters = parametersOf(row, snippet.rows);
  const isOneMore = preamble.some(isComment) || namesList(snippet.markers[(preamble[0] ?? row).index]?.text);
  const isCall = ([use]: Row[]): boolean =>
    source.subjectOf(use!)?.name !== name &&
    use!.code.includes(`${name}(`) &&
    use!.code.split(name).length === 2;
  return source.rows.find((old) => {
    if (old.last === old.index || old.depth > row.depth + LARGEST_DEDENT || !/\(|^def /.test(old.code))
      return false;
    if (CONTROL.test(old.code)) return false;
    const subject = source.subjectOf(old);
    if (subject?.kind !== 'function' || snippet.rows.some(({ text }) => hasWord(text, subject.name)))
      return false;
    const oldMeaning = meaningOf(subject.name);
    const isExtended = oldMeaning.size > 0 && oldMeaning.isSubsetOf(meaning);
    if (isExtended && oldMeaning.size === meaning.size) return true;
    const oldParameters = parametersOf(old, source.rows);
    const isRelated =
      (isExtended && !isOneMore && oldParameters.every((each) => parameters.includes(each))) ||
      updatedUses(row, name, subject.name, snippet, source).some(isCall);
    return isRelated && coverage(stemsOf(codeOf(old, source.rows)), stems) >= 0.5;
  });
}

const typeOf = (parameter: string): string =>
  /(?<!:):(?!:) *([^=]*)/.exec(parameter)?.[1]!.trim() ?? parameter.replace(/\w+(?: *=.*)?$/, '');

/** Where functions can be overloaded, other parameter types replace the old ones only if the block shows that. */
export function doubtOverload(draft: Draft, { row, old, kind }: Pair, segment: Pair[]): void {
  const { snippet, source, pairs } = draft;
  const subject = kind === 'changed' && allowsOverloads(source) ? source.subjectOf(row) : undefined;
  if (subject?.kind !== 'function' || subject.name !== source.subjectOf(old)?.name) return;
  const isFreeFunction =
    /^(?:h|cc|cpp|cxx)$/.test(source.language.name) && !old.parent && !subject.name.includes('::');
  if (!isComplete(row, snippet) || isFreeFunction) return;
  const [parameters, oldParameters] = [parametersOf(row, snippet.rows), parametersOf(old, source.rows)];
  const required = parameters.filter((each) => oldParameters.includes(each) || !each.includes('='));
  const losesConst = /\) const\b/.test(old.code) && !/\) const\b/.test(row.code);
  if (required.map(typeOf).join() === oldParameters.map(typeOf).join() && !losesConst) return;

  const isOutside = (each: Row): boolean => each.index < row.index || each.index > row.last;
  const isFrame = (each: Row): boolean =>
    isCloser(each) || headOf(each) === row.parent || each.code === '@Override';
  const hasContext = segment.some((pair) => isOutside(pair.row) && !isFrame(pair.row));
  const isConstructor =
    old.parent !== undefined && source.subjectOf(headOf(old.parent))?.name === subject.name;
  const hasOtherChange = snippet.rows.some(
    (each) =>
      isOutside(each) &&
      !isComment(each) &&
      !isCloser(each) &&
      pairs.get(each)?.kind !== 'exact' &&
      (isConstructor || wordsIn(each).has(subject.name)),
  );
  if (!hasContext && !hasOtherChange) draft.doubt('overload', row);
}
