// What a line declares. Two lines with the same subject are two versions of one thing.
import type { Language } from './languages.ts';
import { headOf, type Row } from './outline.ts';

export type SubjectKind =
  | 'import'
  | 'type'
  | 'function'
  /** A block known by its title: a test, a route, a style rule, a heading, a `case`. */
  | 'section'
  | 'variable'
  | 'key'
  | 'assignment'
  | 'return';

export interface Subject {
  kind: SubjectKind;
  name: string;
}

type Rule = readonly [SubjectKind, RegExp];

const MODIFIERS =
  '(?:(?:export|default|declare|public|private|protected|internal|static|final|abstract|sealed|open|data|partial|async|override|suspend|inline|readonly|unsafe|local|typedef|mutating|lateinit|pub(?:\\([a-z]+\\))?|@\\w+(?:\\([^()]*\\))?) +)*';
/** Right before a bracket, the second group of keywords are names of methods, as in `delete(id) {`. */
const NOT_A_TYPE =
  '(?!(?:if|else|elif|for|foreach|while|switch|when|match|try|catch|do|return|throw|new|await|yield|with|using|lock|synchronized|case|not|function|func|goto|package)\\b|(?:delete|go|defer|assert|raise|print|echo)\\b(?!\\())';
const NAME = '[\\p{L}_$][\\p{L}\\p{N}_$]*';
const rule = (kind: SubjectKind, source: string): Rule => [kind, new RegExp(`^${source}`, 'u')];

const KEY: Rule = [
  'key',
  /^(?:- +)?(?:"([^"]*)"|'([^']*)'|([\p{L}\p{N}_$@./-]+))(?:[?!]?:| +:(?!\w))(?![:=/])/u,
];
const CODE: Rule[] = [
  ['import', /^(?:import|export)\b.*\bfrom +['"](.+?)['"]|^from +(\S+) +import\b/],
  ['import', /^(?:const|let|var|local) .*= *require\(['"](.+?)['"]\)/],
  ['import', /^(?:pub )?use +([\w:]+)::\{/],
  [
    'import',
    /^(?:import|(?:pub )?use|# *include|#import|require(?:_relative|_once)?|using(?=.*\w;$)(?!.*=)) +(?!:?=)(.+?);?$/,
  ],
  ['return', /^(return)\b(?!.* (?:if|unless) (?!.* else ))/],
  [
    'section',
    /^(?:case +(?!class )(?:'([^']+)'|"([^"]+)"|(.+?)) *(?:(?<!:):(?!:)|->|=>|$)|(default) *(?::$|->))/,
  ],
  ['type', /^((?:impl|extension)\b.*?) *\{?$/],
  ['function', /^macro_rules! +(\w+)/],
  rule(
    'type',
    `${MODIFIERS}(?:(?:const|case) )?(?:enum class|class|struct|interface|enum|trait|module|defmodule|mod|namespace|type|object|record|protocol|message|model) +(${NAME}(?:(?:\\.|::)\\w+)*)(?![\\p{L}\\p{N}_]| +[\\w*]+ *[;=(])`,
  ),
  ['function', /^[\w:<>&* ]*\b(operator ?(?:\(\)|[^\w\s(]+)) ?\(/],
  ['function', /^func +\((?:\w+ +)?\*?(\w+)[^)]*\) *(\w+) *[([]/],
  rule(
    'function',
    `${MODIFIERS}(?:const )?(?:function\\*?|defp?|fn|func|fun|sub) +(?:<[^>]*> *)?(${NAME}(?:[.:-]\\w+)*[?!]?)`,
  ),
  rule(
    'function',
    `${MODIFIERS}(?:const|let) +(${NAME})(?::[^=]+)? *= *(?:async +)?(?:function\\b|(?:\\(.*\\).*|\\w+ )=>)`,
  ),
  rule(
    'variable',
    `${MODIFIERS}(?:const|let|var|val|#define)(?: mut| val)? +(${NAME})(?= *(?:[=:;(,]|$)| [^ ]+(?: =|$))`,
  ),
  ['variable', /^(?:const|let|var) +[[{] *(?:\w+: *)?(\w+)/],
  ['variable', /^(export default) (?!function|class|async)/],
  ['variable', /^(\w+)(?:(?:, *\w+)* *:=| :: )/],
  [
    'section',
    /^(?:await )?([\w.]+?)(?:\.skip|\.only)?[( ] *(?:'([^']+)'|"([^"]+)"|`([^`]+)`).*(?:=> *\{|\) *\{|\bdo)$/,
  ],
  rule(
    'function',
    `(?!\\w+: )${NOT_A_TYPE}(?:([gs]et) +|[\\w<>[\\],.?*&:@]+ +)*?[*&]*${NOT_A_TYPE}([~#]?${NAME}(?:::~?\\w+)*)(?:<[^(]*>)? *\\((?!.*(?:=> *\\{|func(?:tion)?\\b.*\\{|\\(\\{|-> *\\{)$)`,
  ),
  rule('variable', `(?=[\\w@])${MODIFIERS}(?<= )(\\$?${NAME})[?!]? *[:=;]`),
  rule(
    'variable',
    `(?=\\w)${NOT_A_TYPE}(?:[\\w<>[\\],.?*&:]*(?:[\\w>\\]?*&]|(?<=<.*),) +)+[*&]*(${NAME})(?:\\[\\w*\\])? *(?:=(?![=>])|;|\\{ get|(?<! )\\{.*\\};$)`,
  ),
  KEY,
  ['section', /^((?:is )?[^ (<[]+(?:\("[^"]*")?)(?:\(?[^()]*\))? +(?:=>|->) /],
  [
    'assignment',
    /^([\p{L}_$@#](?:[\p{L}\p{N}_$.>[\]'"-]|(?<=\[['"][^\]]{0,40})[:/ ])*)(?: *=(?![=>~])| <- )/u,
  ],
];
const DATA: Rule[] = [
  ['key', /^(\w+="?[A-Z][A-Z\d_]*)=/],
  ['key', /^([\w-]+:[\w.-]+)="/],
  ['section', /^(\[.+\])$/],
  ['section', /^- +(?:name|id|repo): *(.+)/],
  ['key', /^- +["']?([A-Z][A-Z\d_]*)=/],
  ['section', /^([^=:]+?) *\{$/],
  ['key', /^<[\w:-]+ .*?\b(?:name|key|id|Include)="([^"]+)"/],
  KEY,
  ['key', /^(\w+)\(.*\): /],
  ['key', /^([\w.-]+)\[[a-z][\w,-]*\] *[<>~!=]=/],
  ['key', /^(?:export +)?([\w.[\]-]+) *[<>~!:?]?=/],
];
const STYLE: Rule[] = [
  ['import', /^@(?:use|forward) +(['"].*?['"])|^@import +(.+?);?$/],
  ['function', /^@(?:mixin|function) +([\w-]+)/],
  ['section', /^(.+?) *\{(?:$| )/],
  KEY,
];
const SCRIPT: Rule[] = [
  ['function', /^(?:function +([\w:-]+)|([\w:-]+) *\(\))/],
  ['type', /^create +(?:or replace +)?(?:table|view|(?:unique )?index) +(?:if not exists +)?([\w."]+)/i],
  ['section', /^([\w|*"'-]+)\)$/],
  ['import', /^(?:source|\.) +(.+)/],
  ['key', /^\[([\w"'.-]+)\]=/],
  ['key', /^FROM \S+ (AS \w+)$/],
  ['key', /^(CMD|ENTRYPOINT|WORKDIR|HEALTHCHECK|(?:ENV|ARG) \w+|set(?= -[a-z]*e))\b/],
  ['assignment', /^(?:(?:export|local|readonly) +)?(\$?\w+) ?=/],
];
const PROSE: Rule[] = [
  ['section', /^(#{1,6} .+)/],
  ['key', /^\| *([^|]*[\p{L}\p{N}][^|]*?) *\|/u],
];
const RULES = { code: CODE, data: DATA, style: STYLE, script: SCRIPT, prose: PROSE };
const C_LIKE_FUNCTION = CODE.findLast(([kind]) => kind === 'function');
const C_LIKE_VARIABLE = CODE.findLast(([kind]) => kind === 'variable');
/** Languages in which a declaration never starts with its type. */
const TYPE_NEVER_LEADS = /^(?:[mc]?[jt]sx?|vue|svelte|html?|pyi?|rb|gradle|go|rs|kts?|swift|scala|lua)$/;
/** Languages in which `const` is part of a type. */
const CONST_TYPES = /^(?:c|h|cc|cpp|cxx|hpp|hh|ino|mm?|cs)$/;
const MACRO_WITH_BODY = /^(?:static )?[A-Z][A-Z\d_]+\([^():]*(?=[^;]*$)/;
const KEYWORD_FUNCTIONS = /^(?:pyi?|go|rs|rb|php|lua|exs?|kts?|swift|scala)$/;
const LONGEST_DECLARATION = 300;

/** `name(` also begins a call, so a declaration must show a body or a return type. */
function declaresFunction(row: Row, language: Language): boolean {
  if (KEYWORD_FUNCTIONS.test(language.name)) return /^(?:constructor|init)\b/.test(row.code);
  const hasReturnType =
    !TYPE_NEVER_LEADS.test(language.name) && /^[^(]*[\w>\]*&] +[*&]*[\w:~]+\(/.test(row.code);
  const hasBody = (text: string): boolean => /\)[^()]*\{(?: .*\}|\})?$|^\{$|^[^'"]*\): .*;$/.test(text);
  return hasReturnType || hasBody(row.code) || hasBody(row.closer?.code ?? '');
}

function readSubject(row: Row, language: Language): Subject | undefined {
  if (row.inside !== undefined || row.opener || row.code === '') return undefined;
  // A list of imports over several lines names its module last.
  const isOpenImport =
    row.closer !== undefined &&
    /^(?:import|export)\b[\w ,]*\{$/.test(row.code) &&
    row.closer.code.startsWith('} from ');
  let code = (isOpenImport ? row.code + row.closer!.code : row.code).slice(0, LONGEST_DECLARATION);
  if (CONST_TYPES.test(language.name)) {
    const macro = MACRO_WITH_BODY.exec(code)?.[0];
    if (macro && (row.last > row.index || code.endsWith('}'))) return { kind: 'section', name: macro.trim() };
    code = code.replace(/\bconst /g, '');
  }
  if (/^(?:else|try|finally|except):/.test(code)) return undefined;
  // Go fields and SQL columns are a name and a type, with no punctuation between.
  if (row.parent && (language.name === 'go' ? /\bstruct \{$/ : /^create table/i).test(row.parent.code)) {
    const name = /^(?!primary|foreign|unique|constraint|check)(\w+) +\S/i.exec(code)?.[1];
    return name === undefined ? undefined : { kind: 'key', name };
  }
  const constant = language.name === 'go' && /^(?!type |var |const )(\w+) +[\w.*[\]]+ *= /.exec(code);
  if (constant) return { kind: 'variable', name: constant[1]! };
  // An equation is known by all that stands left of its `=`.
  const equation = /^(?:hs|elm)$/.test(language.name) && /^(?:let )?([a-z].*?) =(?: |$)/.exec(code);
  if (equation) return { kind: 'variable', name: equation[1]! };
  // An arm that binds a name catches everything, as `_` does.
  if (language.name === 'rs' && /^(?!true|false)[a-z_]\w* => /.test(code))
    return { kind: 'section', name: '_' };
  for (const candidate of RULES[language.content]) {
    if (candidate === C_LIKE_VARIABLE && TYPE_NEVER_LEADS.test(language.name)) continue;
    const match = candidate[1].exec(code);
    if (!match || (candidate === C_LIKE_FUNCTION && !declaresFunction(row, language))) continue;
    // Items of a YAML list repeat their first key, so there the key alone names nothing.
    if (candidate === KEY && code.startsWith('- ')) return undefined;
    return { kind: candidate[0], name: match.slice(1).filter(Boolean).join(' ') };
  }
  return undefined;
}

export function subjectOf(row: Row, language: Language): Subject | undefined {
  if (row.subject === undefined) row.subject = readSubject(row, language) ?? null;
  return row.subject ?? undefined;
}

/** `x = 1`, `x: int = 1` and `const x = () => {}` may all be versions of one `x`, so the kind is mostly ignored. */
export function isSameSubject(a: Subject | undefined, b: Subject | undefined): boolean {
  if (a === undefined || b === undefined || a.name !== b.name) return false;
  return a.kind === b.kind || (a.kind !== 'import' && b.kind !== 'import');
}

const IMPORT_SYNTAX =
  /^from \S+|['"].*['"]|\w+(?:\.|::)|\w+ as |\b(?:import|from|type|typeof|use|static|const|require)\b/g;

/** The names that an import of one line brings in. An include or a wildcard does not say. */
export function importedNames(row: Row, language: Language): string[] {
  if (row.parent?.code === 'import (') return /(\w+)"$/.exec(row.code)?.slice(1) ?? [];
  const isNaming = /^(?:import|from|use|const) /.test(row.code) && row.last === row.index;
  if (!isNaming || subjectOf(row, language)?.kind !== 'import') return [];
  return row.code.replace(IMPORT_SYNTAX, '').match(/\b[a-z_][\w$]*|\$[\w$]*/gi) ?? [];
}

/** A named block that can stand anywhere among its siblings. */
export const isDefinition = (subject: Subject | undefined): subject is Subject =>
  subject?.kind === 'function' || subject?.kind === 'type' || subject?.kind === 'section';

/** Whether the rows directly under `parent` are members or entries, whose order carries little meaning. */
export function holdsMembers(parent: Row | undefined, language: Language): boolean {
  if (language.content === 'data' || language.content === 'style') return true;
  if (parent === undefined) return false;
  const head = headOf(parent);
  const kind = subjectOf(head, language)?.kind;
  if (
    kind === 'type' ||
    /^(?:import|const|var) \($|^(?:import|export)(?: type)? \{$|import \($/.test(head.code)
  )
    return true;
  return (
    kind !== 'function' &&
    kind !== 'section' &&
    /(?:[=(:,]|return|default) *(?:&?[\w.]+)?\{$/.test(parent.code)
  );
}

export const isTerminal = (row: Row): boolean =>
  /^(?:return|raise|throw)\b(?!.* (?:if|unless) (?!.* else ))/.test(row.code);

export const isLoop = (row: Row): boolean => /^(?:for|foreach|while)\b|\.(?:forEach|each)\b/.test(row.code);
