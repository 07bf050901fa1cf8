// A model that writes out most of a file may skip a helper or an import that it has no reason to touch.
import { isComment, isStatement, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, importedNames } from '../../../syntax/statements.ts';
import { Refused } from '../result.ts';
import { hasWord } from '../similarity.ts';
import type { Source } from '../source.ts';
import type { Change, Outcome, Written } from './changes.ts';

const MOST_CHECKED = 40;
const SHORT_BLOCK = 6;
const LITERAL = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|\/\*.*?\*\//g;
const INTERPOLATION = /[#$]\{[^}]*/g;
const MAY_BIND = /=>|->|\||[{(,]$/;
/** Languages in which assigning to a field does not create it. */
const DECLARES_FIELDS = /^(?:java|cs|kts?|swift|dart|scala|[mc]?tsx?|cpp|cc|cxx|hpp)$/;
const DECLARES_VARIABLES = /^(?:go|rs|java|cs|kts?|swift)$/;
const HOLDS_TASKS = /^(?:jobs:|services:|"scripts": \{)$/;

/** Names that were once imported or filled in, and that the language now has by itself. */
function isBuiltIn(name: string, { language }: Source): boolean {
  if (/^kts?$/.test(language.name)) return /^(?:ArrayList|(?:Linked)?Hash(?:Map|Set))$/.test(name);
  return /^[mc]?[jt]sx?$/.test(language.name) && /^(?:Buffer|Promise|URL|fetch|process|Map|Set)$/.test(name);
}

/** The name of what a row defines, if other code can refer to that. */
function definedBy(row: Row, source: Source): string | undefined {
  const { kind, name = '' } = source.subjectOf(row) ?? {};
  const isTask = kind === 'key' && HOLDS_TASKS.test(row.parent?.code ?? '');
  const isWhole = row.last > row.index || (kind === 'type' && /[(=]/.test(row.code));
  const isDefinition = (kind === 'function' || kind === 'type') && isWhole;
  return isTask || isDefinition ? /[\w$-]+$/.exec(name)?.[0] : /^@keyframes ([\w-]+)/.exec(row.code)?.[1];
}

/** The name of a constant, field or variable that a row declares. */
function heldBy(row: Row, source: Source): string | undefined {
  const { kind, name = '' } = source.subjectOf(row) ?? {};
  const { content, name: language } = source.language;
  if (language === 'sql' && kind === 'key') return name;
  if (content !== 'code') return /^--[\w-]+(?=:)|(?<=: &)\w+$/.exec(row.code)?.[0];
  if (language === 'cs' && !kind) return /^(?:\S+ ){2,}?(\w+) => /.exec(row.code)?.[1];
  const isField = kind === 'key' && language === 'go';
  const isHeld = kind === 'variable' || isField || (kind === 'assignment' && !row.parent);
  return isHeld ? /^\w{2,}$/.exec(name)?.[0] : undefined;
}

/** Whether a row refers to a name as the file's own, and not as a member of something else or in a string. */
function refersTo({ code }: Row, name: string, isMember: boolean, source: Source): boolean {
  const own = RegExp.escape(name);
  if (source.language.content === 'data')
    return new RegExp(`\\*${own}\\b|^(?:needs|depends_on):.*\\b${own}\\b|\\brun ${own}(?![\\w:-])`).test(
      code,
    );
  // Kotlin imports extensions, which are called on any value.
  const isExtension = !isMember && /^kts?$/.test(source.language.name);
  const holder = source.language.name === 'go' || isExtension ? '[\\w)]' : '(?:this|self)';
  const receiver = isMember || isExtension ? `(?<=${holder}\\??(?:\\.|->))|` : '';
  return new RegExp(`(?:${receiver}(?<![\\w.>-]))${own}(?![\\w-]|: |=["{])`).test(
    code.replace(LITERAL, (literal) => literal.match(INTERPOLATION)?.join(' ') ?? ''),
  );
}

/** The block's first use of a name that no longer has a declaration. */
function danglingUse(name: string, isMember: boolean, { gone, snippet, source }: Outcome): Row | undefined {
  const needsDeclaration = (isMember ? DECLARES_FIELDS : DECLARES_VARIABLES).test(source.language.name);
  const parameter = new RegExp(`(?:\\(|, )(?=[a-z])${RegExp.escape(name)}(?:[,):]| =).*[{:]$`);
  const isNewHeader = (row: Row): boolean =>
    source.subjectOf(row)?.kind === 'function' && source.withText(row.text).length === 0;
  const declares = (row: Row): boolean =>
    (source.subjectOf(row)?.name === name &&
      !(needsDeclaration && source.subjectOf(row)!.kind === 'assignment')) ||
    (definedBy(row, source) ?? heldBy(row, source)) === name ||
    [row, row.parent].some((each) => each && source.subjectOf(each)?.kind === 'import') ||
    /^(?:import \(|(?:const|let|var) [[{])$/.test(row.parent?.code ?? '') ||
    (!isMember && isNewHeader(row) && parameter.test(row.code)) ||
    (row.code === `${name},` && source.withText(row.text).length === 0) ||
    new RegExp(`\\b(?:const|let|var|function|class) (?:[[{][^=]*)?${RegExp.escape(name)}\\b`).test(row.code);
  const mentions = snippet.rows.filter((row) => !isComment(row) && !row.inside && hasWord(row.code, name));
  const use = mentions.find((row) => refersTo(row, name, isMember, source));
  const isDeclared = (): boolean =>
    [...mentions, ...source.withWord(name).filter((row) => !gone.has(row))].some(declares);
  return use && !isDeclared() ? use : undefined;
}

/** The block's first use of what a lost row declares, if nothing in its place declares that again. */
function orphanOf(old: Row, { lines }: Change, outcome: Outcome): Row | undefined {
  const { snippet, source } = outcome;
  const defined = definedBy(old, source);
  // Among markers, a variable that gives way to other code may have become a parameter or a pattern out of sight.
  const held = lines.length === 0 || snippet.markers.length === 0 ? heldBy(old, source) : undefined;
  const own = defined ?? held;
  const binds = ({ text }: Written): boolean => hasWord(text, own!) && MAY_BIND.test(text);
  const call = new RegExp(`(?:[(=]|^return) ?${RegExp.escape(defined ?? '')}\\(`);
  const mayDeclare = ({ text }: Written): boolean => hasWord(text, own!) && !(defined && call.test(text));
  if (own && (lines.some(mayDeclare) || (!defined && outcome.lines.some(binds)))) return undefined;
  const isMember = !!own && holdsMembers(old.parent, source.language);
  const uses = (own ? [own] : importedNames(old, source.language))
    .filter((name) => !isBuiltIn(name, source))
    .flatMap((name) => danglingUse(name, isMember, outcome) ?? []);
  // A block that leaves out the code above the use of an import or a variable may be one of several.
  return uses.find(({ index }) => defined !== undefined || snippet.segments[index] === snippet.segments[0]);
}

/** The block's first use of a lost field through `this`, which no parameter of that name can stand for. */
function fieldUseOf(old: Row, { lines, snippet, source }: Outcome): Row | undefined {
  const isField = DECLARES_FIELDS.test(source.language.name) && holdsMembers(old.parent, source.language);
  const name = isField ? heldBy(old, source) : undefined;
  if (name === undefined) return undefined;
  const use = new RegExp(`\\b(?:this|self)(?:\\.|->)${name}\\b`);
  const isDeclaration = (row: Row): boolean =>
    hasWord(row.code, name) &&
    (/\b(?:private|protected|readonly|val|var|get)\b/.test(row.code) ||
      row.parent?.text === old.parent?.text) &&
    !row.code.endsWith('{');
  const written = snippet.rows.filter((row) => lines.some(({ text }) => text === row.text));
  const isRedeclared = written.some((row) => isDeclaration(row) || source.subjectOf(row)?.name === name);
  return isRedeclared ? undefined : snippet.rows.find(({ code }) => use.test(code));
}

/** A block that only deletes, and ends in a whole statement, may be adding that statement if hidden code needs what would go. */
export function refuseNeededLocals({ olds, lines, gone, snippet, source }: Outcome): void {
  const opener = snippet.rows.at(-1)?.opener;
  if (lines.length > 0 || snippet.rows.length > SHORT_BLOCK || !opener || opener.index === 0) return;
  for (const old of olds) {
    const name = old.parent && !holdsMembers(old.parent, source.language) ? heldBy(old, source) : undefined;
    const isUse = (row: Row): boolean =>
      row.index > old.last &&
      row.index <= old.parent!.last &&
      !gone.has(row) &&
      refersTo(row, name!, false, source);
    if (name && source.withWord(name).some(isUse)) throw new Refused('ambiguous', opener.text);
  }
}

/** What the block itself goes on to use cannot have been meant to go. */
export function refuseDanglingNames(outcome: Outcome): void {
  const { gone } = outcome;
  // A header that only changes keeps its closer, and its body stands apart from it.
  const isInLostBlock = ({ parent, index }: Row): boolean =>
    !!parent &&
    gone.has(parent) &&
    (gone.has(parent.closer ?? parent) || gone.has(outcome.source.rows[index - 1]!));
  for (const change of outcome.changes.slice(0, MOST_CHECKED)) {
    const heads = change.olds.filter((old) => isStatement(old) && !isInLostBlock(old));
    for (const old of heads.slice(0, MOST_CHECKED)) {
      const use = orphanOf(old, change, outcome) ?? fieldUseOf(old, outcome);
      if (use) throw new Refused('unaccounted-removal', use.text);
    }
  }
}
