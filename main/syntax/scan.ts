// A forgiving lexer for any language and for fragments: it only tells code from comments and strings.
import type { Language } from './languages.ts';

export interface ScannedLine {
  /** Brackets opened minus brackets closed. */
  balance: number;
  /** What the line begins inside of. */
  inside: 'comment' | 'string' | undefined;
  /** Where the comment that ends the line starts, or -1. */
  commentAt: number;
}

type Span = readonly [open: string, close: string, kind: 'comment' | 'string'];

const BLOCK_COMMENT: Span = ['/*', '*/', 'comment'];
const TAG_COMMENT: Span = ['<!--', '-->', 'comment'];
const TRIPLE_QUOTES: Span[] = [
  ['"""', '"""', 'string'],
  ["'''", "'''", 'string'],
];
const ECMASCRIPT = /^(?:[mc]?[jt]sx?|vue|svelte|astro|html?)$/;
const NOTABLE = /[()[\]{}"'`/#<;\\-]/g;
const STRINGS: Record<string, RegExp> = { '"': /"(?:\\.|[^"\\])*"/y, "'": /'(?:\\.|[^'\\])*'/y };
const CHARACTER = /'(?:\\[^']+|\\'|[^'\\])'/uy;
const REGEX = /(?<=(?:^|[=(,:!&|?;>]|return) ?)\/(?![/*>])(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+\//y;
const LONGEST_SCANNED_LINE = 5000;
/** Shared by most lines, so that a long file leaves the garbage collector little to move. */
const PLAIN_LINES: ScannedLine[] = [-1, 0, 1].map((balance) => ({
  balance,
  inside: undefined,
  commentAt: -1,
}));

function spansOf({ name, nesting, comment }: Language): Span[] {
  const spans = [...TRIPLE_QUOTES];
  if (comment[0] !== '#' || name === 'tf') spans.push(BLOCK_COMMENT);
  if (nesting === 'tags') spans.push(TAG_COMMENT);
  if (ECMASCRIPT.test(name) || name === 'go') spans.push(['`', '`', 'string']);
  return spans;
}

function endOfSpan(line: string, from: number, [, close, kind]: Span): number {
  let at = line.indexOf(close, from);
  while (kind === 'string' && at > 0 && line[at - 1] === '\\' && line[at - 2] !== '\\') {
    at = line.indexOf(close, at + 1);
  }
  return at === -1 ? -1 : at + close.length;
}

function lengthAt(pattern: RegExp, line: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(line) ? pattern.lastIndex - at : 1;
}

function scanProse(lines: readonly string[]): ScannedLine[] {
  let fence: string | undefined;
  return lines.map((line) => {
    const inside = fence === undefined ? undefined : 'string';
    const found = /^\s*(`{3,}|~{3,})([^`]*)$/.exec(line);
    if (found && fence === undefined) fence = found[1];
    else if (found && found[1]!.startsWith(fence!) && found[2]!.trim() === '') fence = undefined;
    return { balance: 0, inside, commentAt: !inside && /^\s*<!--/.test(line) ? line.indexOf('<') : -1 };
  });
}

export function scan(lines: readonly string[], language: Language): ScannedLine[] {
  if (language.content === 'prose') return scanProse(lines);
  const { name, comment } = language;
  const isEcmascript = ECMASCRIPT.test(name);
  const lineComment = comment[1] === '' ? comment[0] : name === 'css' ? undefined : '//';
  const hasBrackets = language.nesting !== 'tags' && !/^(?:ya?ml|sh|bash|zsh|)$/.test(name);
  const scanned: ScannedLine[] = [];
  let spans = spansOf(language);
  let open: Span | undefined;

  /** A span that never closes is a stray character, and would swallow the rest of the text. */
  function closesLater(span: Span): boolean {
    for (let at = scanned.length + 1; at < lines.length; at++) if (lines[at]!.includes(span[1])) return true;
    spans = spans.filter((other) => other !== span);
    return false;
  }

  /** Reads the token at `at` and returns where it ends. */
  function readToken(line: string, at: number, result: ScannedLine): number {
    const character = line[at]!;
    if ('([{)]}'.includes(character)) {
      if (hasBrackets) result.balance += '([{'.includes(character) ? 1 : -1;
      return at + 1;
    }
    if (character === '\\') return at + 2;
    if (lineComment && line.startsWith(lineComment, at)) {
      const isComment = lineComment === '#' ? at === 0 || /\s/.test(line[at - 1]!) : line[at - 1] !== ':';
      if (!isComment) return at + lineComment.length;
      result.commentAt = at;
      return line.length;
    }
    if (name === 'php' && character === '#' && line[at + 1] === ' ' && line.slice(0, at).trim() === '') {
      result.commentAt = at;
      return line.length;
    }
    for (const span of spans) {
      if (span[0][0] !== character || !line.startsWith(span[0], at)) continue;
      const end = endOfSpan(line, at + span[0].length, span);
      if (end === -1 && !closesLater(span)) return at + span[0].length;
      if (span[2] === 'comment' && (end === -1 || line.slice(end).trim() === '')) result.commentAt = at;
      if (end === -1) open = span;
      return end === -1 ? line.length : end;
    }
    if (character === '/') return at + (isEcmascript ? lengthAt(REGEX, line, at) : 1);
    const string = character === "'" && name === 'rs' ? CHARACTER : STRINGS[character];
    return at + (string ? lengthAt(string, line, at) : 1);
  }

  for (const line of lines) {
    const result: ScannedLine = { balance: 0, inside: open?.[2], commentAt: -1 };
    let at = 0;
    if (open) {
      at = endOfSpan(line, 0, open);
      if (open[2] === 'comment' && (at === -1 || line.slice(at).trim() === '')) result.commentAt = 0;
      if (at !== -1) open = undefined;
    }
    while (at !== -1 && line.length <= LONGEST_SCANNED_LINE) {
      NOTABLE.lastIndex = at;
      at = NOTABLE.test(line) ? readToken(line, NOTABLE.lastIndex - 1, result) : -1;
    }
    const isPlain = result.inside === undefined && result.commentAt === -1;
    scanned.push((isPlain && PLAIN_LINES[result.balance + 1]) || result);
  }
  return scanned;
}
