// Valid code that a grammar reports as an error. A fault on such a line counts only if brackets do not balance.
import type { Grammar } from './parsers.ts';

/** Attributes that are named like keywords, such as a transition's `in`. */
const JSX = /(?:^|\s)(?:in|default|for|class|instanceof)=["{]/;
/** Call signatures with no semicolon between them, and members or types that are named like keywords. */
const TYPE_MEMBERS = /^\s*(?:<[A-Z].*>)?\(.*\): |^\s*\)(?::| =>) |\babstract\??: |\btype extends /;
const NEWER_TYPESCRIPT =
  /^export type \* |(?:<|, |^\s*)(?:in|out|in out) [A-Z]|^import defer |\bimport\(.*\)[.>]|^export .* with \{|\w<.*>`/;
const TYPESCRIPT = new RegExp([NEWER_TYPESCRIPT, TYPE_MEMBERS, JSX].map(({ source }) => source).join('|'));

const UNKNOWN: Partial<Record<Grammar, RegExp>> = {
  // Extended globs, number bases and named descriptors.
  bash: /[@?*+!]\(.*\)|\d#\$|\{\w+\}[<>]/,
  // Collection expressions, `params` spans and assignment through `?.`.
  'c-sharp': /(?:[=(,?:>]|\breturn) ?\[\]|\bparams \w+<|\?\.\w+ [+-]?= /,
  // Macros, and default arguments in braces.
  cpp: /\b__\w|\b[A-Z]+_[A-Z_]+\b|^\s*[#@]|\w = \{.*\}[,)]|\bif consteval\b/,
  // At-rules, nesting, custom properties, attribute flags and fractional keyframes.
  css: /^\s*@|&.*[{,]|^\s*--|["'] [is]\]|\d\.\d+%.*\{/,
  go: /\bnew\(/,
  java: /\b(?:super|this)\(|\b(?:instanceof|case) \w+\.[\w.]+\(/,
  javascript: JSX,
  python: /^\s*(?:async def|def|class|type) \w+\[.*=/,
  rust: /^\s*unsafe extern |\bsafe (?:fn|static) /,
  tsx: TYPESCRIPT,
  typescript: TYPESCRIPT,
};

export const isBeyondGrammar = (line: string, grammar: Grammar): boolean =>
  UNKNOWN[grammar]?.test(line) ?? false;
