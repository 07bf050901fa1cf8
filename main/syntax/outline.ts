// Block structure from indentation. Unlike a grammar, it works for every language and for fragments.
import type { Language } from './languages.ts';
import { scan } from './scan.ts';
import type { Subject } from './statements.ts';

/** A line that is not blank. */
export interface Row {
  index: number;
  /** Its place among all lines, blank ones included, from 0. */
  line: number;
  /** Trimmed. */
  text: string;
  /** `text` without a comment at its end: '' for a comment line. A very long one lacks its middle. */
  code: string;
  /** In columns. */
  indent: number;
  /** Orders nesting: the indent, adjusted for headings and YAML lists. */
  depth: number;
  balance: number;
  inside: 'comment' | 'string' | undefined;
  parent: Row | undefined;
  /** The row that this one closes or continues: `}`, `end`, `} else {` and `except:` have one. */
  opener: Row | undefined;
  closer: Row | undefined;
  /** The index of the last row nested under this one, or its own. */
  bodyEnd: number;
  /** The index of the statement's last row, through all its closers. */
  last: number;
  /** Filled on first use. Fields are several times faster here than a WeakMap. `null` is a row with no subject. */
  subject: Subject | null | undefined;
  words: Set<string> | undefined;
  looseText: string | undefined;
}

export interface Outline {
  language: Language;
  lines: readonly string[];
  rows: Row[];
}

export const TAB_WIDTH = 4;
export const LONGEST_CODE = 600;
const CLOSER =
  /^(?:\|?[)\]}]|<\/|\/?>(?! [\w.#*&:[].*[{,]$)|(?:end|END|fi|done|esac)(?:$|[\s;,.)](?!\s*[=:]))|\{[/:]|(?:\{[%{]-?|<%|<\?php) end)/;
const CONTINUATION =
  /^(?:\{$|(?:else|elif|elsif|elseif|except|catch|finally|rescue|ensure)\b(?!\s*(?:[=.]|->)))/;
const CLAUSE =
  /^(?:\} ?@?|\{:)?(?:else|elif|elsif|elseif|except|catch|finally|rescue|ensure)\b(?!\s*(?:[=.]|->))/;
const OUT_OF_FLOW =
  /^(?:#\s*(?:if|el|endif|define|undef|pragma|region|endregion)|(?:public|private|protected):$)/;
const CASE = /^(?:case |default:)/;
const SWITCH = /\b(?:switch|select)\b.*\{$/;
const BELOW_HEADINGS = 10;
const [SPACE, TAB] = [32, 9];

export const isCloser = (row: Row): boolean => row.inside === undefined && CLOSER.test(row.code);
/** `else`, `} catch {` and the like, which carry a statement on. */
export const isClause = (row: Row): boolean => row.inside === undefined && CLAUSE.test(row.code);
export const isComment = (row: Row): boolean => row.code === '';
/** Whether a row starts some code. */
export const isStatement = (row: Row): boolean =>
  !isComment(row) && !isCloser(row) && !row.inside && !row.opener;
export const opensTag = (row: Row): boolean => /^<[^/](?!.*(?:<\/|\/>))/.test(row.code);
export const marginOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

export const linesOf = (text: string): string[] => text.split(text.includes('\r') ? /\r?\n/ : '\n');

/** Only a line's ends say what it is, and patterns would be slow on minified code. */
const shortened = (code: string): string =>
  code.length <= LONGEST_CODE ? code : code.slice(0, LONGEST_CODE / 2) + code.slice(-LONGEST_CODE / 2);

export function indentOf(line: string): number {
  let columns = 0;
  for (let at = 0; at < line.length; at++) {
    const code = line.charCodeAt(at);
    if (code !== SPACE && code !== TAB) break;
    columns += code === SPACE ? 1 : TAB_WIDTH;
  }
  return columns;
}

function depthOf(text: string, indent: number, { nesting, content, name }: Language): number {
  // Go always sets a `case` level with its `switch`, also where a fragment does not show that.
  if (name === 'go') return CASE.test(text) ? indent + 1 : indent;
  if (nesting !== 'headings')
    return text[0] === '-' && /^ya?ml$/.test(name) && /^-(?: |$)/.test(text) ? indent + 1 : indent;
  if (content === 'prose') return /^#{1,6}(?= )/.exec(text)?.[0].length ?? BELOW_HEADINGS + indent;
  return indent === 0 && /^\[.*\]$/.test(text) ? 0 : BELOW_HEADINGS + indent;
}

/** Code left out at an indent ends the deeper blocks above it, unless they are plainly still open. */
function closeAtElision(open: Row[], indent: number, next: Row): void {
  for (let top = open.at(-1); top && top.indent >= indent; top = open.at(-1)) {
    const awaitsBody =
      top.index === next.index - 1 && /(?::|\bdo|\bthen)$|^(?:def|class|module) /.test(top.code);
    if (top.balance > 0 || top.code.endsWith('{') || opensTag(top) || awaitsBody) return;
    open.pop();
  }
}

function link(rows: Row[], language: Language, elisions: readonly ({ indent: number } | undefined)[]): void {
  const open: Row[] = [];
  const hasClosers = language.content !== 'prose';
  let macro: Row | undefined;
  for (const row of rows) {
    const elision = elisions[row.index];
    if (elision && language.nesting !== 'headings') closeAtElision(open, elision.indent, row);
    const above = rows[row.index - 1];
    // The further lines of a macro are its own, and no part of the statement above it.
    macro = above?.code.endsWith('\\') ? (above.code.startsWith('#define') ? above : macro) : undefined;
    if (row.inside !== undefined) {
      row.parent = above?.inside === undefined ? above : above.parent;
    } else if (macro) {
      row.parent = macro;
    } else if (isComment(row) || (language.comment[0] === '//' && OUT_OF_FLOW.test(row.code))) {
      row.parent = isComment(row)
        ? open.findLast((other) => other.depth < row.depth)
        : open.findLast(
            (other) =>
              other.depth < row.depth ||
              (row.code.endsWith(':') && other.depth === row.depth && other.balance > 0),
          );
    } else {
      // Some styles set a `case` level with its `switch`.
      if (CASE.test(row.code) && open.some(({ code, depth }) => depth === row.depth && SWITCH.test(code)))
        row.depth++;
      const braced = row.code === '}' ? open.findLast(({ indent }) => indent <= row.indent) : undefined;
      if (braced?.indent === row.indent && braced.balance > 0 && CASE.test(braced.code))
        row.depth = braced.depth;
      let sibling: Row | undefined;
      while (open.length > 0 && open.at(-1)!.depth >= row.depth) sibling = open.pop();
      if (hasClosers && sibling?.depth === row.depth && continues(row, sibling)) {
        row.opener = sibling;
        sibling.closer = row;
      }
      row.parent = open.at(-1);
      open.push(row);
    }
  }
  for (let at = rows.length - 1; at >= 0; at--) {
    const row = rows[at]!;
    row.last = row.closer?.last ?? row.bodyEnd;
    if (row.parent) row.parent.bodyEnd = Math.max(row.parent.bodyEnd, row.bodyEnd);
  }
}

function continues(row: Row, sibling: Row): boolean {
  if (row.code === '{') return !/[,;{}[]$/.test(sibling.code);
  if (CONTINUATION.test(row.code)) return true;
  if (!CLOSER.test(row.code)) return false;
  const tag = /^<\/([\w.:-]+)/.exec(row.code)?.[1];
  if (tag !== undefined && sibling.code.startsWith('<')) return sibling.code.startsWith(`<${tag}`);
  if (tag !== undefined) return sibling.code.endsWith('>') || sibling.code.includes(`<${tag}`);
  // In a fragment, the row above at the same indent may be a whole statement whose block is not shown.
  return /^[)\]}]/.test(row.code)
    ? sibling.balance > 0 || !/[;})\],]$/.test(sibling.code)
    : !/^(?:end|fi|done|esac)$/.test(sibling.code);
}

/** `elisions[i]` says that code is left out just above row `i`. */
export function outline(
  lines: readonly string[],
  language: Language,
  elisions: readonly ({ indent: number } | undefined)[] = [],
): Outline {
  const rows: Row[] = [];
  scan(lines, language).forEach(({ balance, inside, commentAt }, line) => {
    const raw = lines[line]!;
    const text = raw.trim();
    if (text === '') return;
    const index = rows.length;
    const indent = indentOf(raw);
    rows.push({
      index,
      line,
      text,
      code: shortened(commentAt === -1 ? text : raw.slice(0, commentAt).trim()),
      indent,
      depth: depthOf(inside ? '' : text, indent, language),
      balance,
      inside,
      parent: undefined,
      opener: undefined,
      closer: undefined,
      bodyEnd: index,
      last: index,
      subject: undefined,
      words: undefined,
      looseText: undefined,
    });
  });
  link(rows, language, elisions);
  return { language, lines, rows };
}

/** The first row of the statement that a row closes or continues. */
export function headOf(row: Row): Row {
  let head = row;
  while (head.opener) head = head.opener;
  return head;
}

/** The statements that start in `rows[from..to)`, leaving out those nested in one another. */
export function statementsIn(rows: readonly Row[], from: number, to: number): Row[] {
  const statements: Row[] = [];
  for (let at = from; at < to; at = rows[at]!.last + 1) statements.push(rows[at]!);
  return statements;
}

const ANNOTATION = /^(?:@[\w.]+(?:\(.*(?<!;))?|#\[.*|\[[A-Z].*\])$/;
/** In C and C++, the type of a function or its template may have a line of its own. */
const START_OF_HEADER =
  /^(?:(?:static|extern|inline)(?: (?!class |struct |enum |const \w+$)\w+){1,3}(?: ?\*+)?|void|int|template ?<.*>)$/;

/** Whether a row belongs to the declaration below it. */
export const isAnnotation = ({ code }: Row): boolean => ANNOTATION.test(code) || START_OF_HEADER.test(code);

/** Whether a row only surrounds code: a header, a closer, a comment or an annotation. */
export const isFraming = (row: Row): boolean =>
  row.last > row.index || row.balance > 0 || !!row.opener || isComment(row) || isAnnotation(row);

/** The first of the comments and annotations that sit directly on top of a row, or the row itself. */
export function preambleOf(rows: readonly Row[], row: Row): Row {
  let first = row;
  for (let above = rows[first.index - 1]; above?.line === first.line - 1; above = rows[first.index - 1]) {
    const start = above.inside ? (above.parent ?? above) : headOf(above);
    if (start.indent !== row.indent || !(isComment(start) || isAnnotation(start))) break;
    first = start;
  }
  return first;
}

/** The first of some rows that is neither a comment nor an annotation. */
export const mainRowOf = (rows: Row[]): Row =>
  rows.find((row) => !isComment(row) && !isAnnotation(row)) ?? rows[0]!;
