// Valid code that a grammar reports as an error. A fault on such a line counts only if brackets do not balance.
import type { Grammar } from './parsers.ts';

const TYPESCRIPT =
  /^export type \* |(?:<|, |^\s*)(?:in|out) [A-Z]|^import defer |\bimport\(.*\)[.>]|^export .* with \{|\w<.*>`/;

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
  python: /^\s*(?:async def|def|class|type) \w+\[.*=/,
  rust: /^\s*unsafe extern |\bsafe (?:fn|static) /,
  tsx: TYPESCRIPT,
  typescript: TYPESCRIPT,
};

export const isBeyondGrammar = (line: string, grammar: Grammar): boolean =>
  UNKNOWN[grammar]?.test(line) ?? false;
