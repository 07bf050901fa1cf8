import type { Node, Parser } from 'web-tree-sitter';
import { parseAllDocuments } from 'yaml';
import { isBeyondGrammar } from './beyond-grammar.ts';
import { languageOf, type Language } from './languages.ts';
import { linesOf, outline, type Outline } from './outline.ts';
import { parserFor } from './parsers.ts';
import { changedRows, skeleton } from './region.ts';
import { scan } from './scan.ts';

/** These grammars stumble over macros, Flow types and newer syntax, so one more error there proves nothing. */
const UNRELIABLE = new Set(['cpp', 'css', 'javascript', 'bash', 'powershell']);
/** A file with this many errors is more likely beyond its grammar than broken. */
const MANY_ERRORS = 4;
const TEMPLATE = /(?<!\$)\{\{|[{<]%/;
const JSON_COMMENT = /("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[^]*?\*\//g;
const JSON_TRAILING_COMMA = /("(?:\\.|[^"\\\n])*")|,(?=\s*[}\]])/g;
const ALLOWS_JSON_COMMENTS = /\.jsonc$|[jt]sconfig[\w.-]*\.json$|\.vscode[\\/]|devcontainer\.json$|rc\.json$/;

function collectErrors(node: Node, lines: number[]): number[] {
  const broken = node.children.filter((child) => child.hasError);
  if (broken.length === 0) lines.push(node.startPosition.row);
  for (const child of broken) collectErrors(child, lines);
  return lines;
}

/** The line of each syntax error, from 0. */
function errorsIn(parser: Parser, text: string): number[] {
  const tree = parser.parse(text)!;
  try {
    return tree.rootNode.hasError ? collectErrors(tree.rootNode, []) : [];
  } finally {
    tree.delete();
  }
}

function isJson(text: string, isLenient: boolean): boolean {
  try {
    JSON.parse(isLenient ? text.replace(JSON_COMMENT, '$1').replace(JSON_TRAILING_COMMA, '$1') : text);
    return true;
  } catch {
    return false;
  }
}

function breaksJson(path: string, before: string, after: string): boolean {
  if (isJson(after, false)) return false;
  const wasValid = before.trim() === '' || isJson(before, false);
  if (wasValid) return !(ALLOWS_JSON_COMMENTS.test(path) && isJson(after, true));
  return isJson(before, true) && !isJson(after, true);
}

const isYaml = ({ name }: Language): boolean => /^ya?ml$/.test(name);

/** The line of each error, from 0. */
function yamlErrorsIn(text: string): number[] {
  return parseAllDocuments(text).flatMap(({ errors }) =>
    errors.map(({ linePos }) => (linePos?.[0].line ?? 1) - 1),
  );
}

/** A template is not YAML until it is filled in, so it is not judged. */
function newYamlError(before: string, after: string): string | undefined {
  const [line] = TEMPLATE.test(after) ? [] : yamlErrorsIn(after);
  return line === undefined || yamlErrorsIn(before).length > 0 ? undefined : (linesOf(after)[line] ?? '');
}

const sumOfBalances = (lines: readonly { balance: number }[]): number =>
  lines.reduce((sum, line) => sum + line.balance, 0);

function unbalances(before: string[], after: Outline, language: Language): boolean {
  const balance = sumOfBalances(after.rows);
  return balance !== 0 && Math.abs(balance) > Math.abs(sumOfBalances(scan(before, language)));
}

/** Python's grammar accepts a header with no body, and an indent that nothing opened. Python does not. */
function misindented({ rows }: Outline): string[] {
  const faults: string[] = [];
  const levels = [0];
  let [brackets, above] = [0, ''];
  for (const row of rows) {
    if (row.code === '') continue;
    if (brackets <= 0 && !row.inside && !above.endsWith('\\')) {
      const isDeeper = row.indent > levels.at(-1)!;
      if (isDeeper) levels.push(row.indent);
      while (row.indent < levels.at(-1)!) levels.pop();
      if (isDeeper !== above.endsWith(':') || row.indent !== levels.at(-1)) faults.push(row.text);
    }
    brackets += row.balance;
    above = row.code;
  }
  return above.endsWith(':') ? [...faults, above] : faults;
}

const isFlow = (grammar: string, text: string): boolean => grammar === 'javascript' && text.includes('@flow');

function parses(parser: Parser, lines: string[], { grammar }: Language): boolean {
  const tree = parser.parse(`${grammar === 'php' ? '<?php\n' : ''}${lines.join('\n')}\n`)!;
  const { hasError } = tree.rootNode;
  tree.delete();
  return !hasError;
}

/** Whether lines cut from `text` by `skeleton` have no fault at all. If they do, only `newSyntaxError` can say more. */
export async function isSound(lines: string[], language: Language, text: string): Promise<boolean> {
  const { grammar } = language;
  if (language.content === 'prose') return true;
  if (grammar === 'json') return isJson(text, false);
  if (isYaml(language)) return yamlErrorsIn(lines.join('\n')).length === 0;
  if (sumOfBalances(scan(lines, language)) !== 0) return false;
  if (grammar === undefined || isFlow(grammar, text)) return true;
  if (grammar === 'python' && misindented(outline(lines, language)).length > 0) return false;
  return parses(await parserFor(grammar), lines, language);
}

/** The line of a syntax error that `after` has and `before` lacks, or '' when its line is unknown. */
export async function newSyntaxError(
  path: string,
  before: string,
  after: string,
): Promise<string | undefined> {
  const language = languageOf(path);
  const { grammar } = language;
  if (before === after || language.content === 'prose') return undefined;
  if (grammar === 'json') return breaksJson(path, before, after) ? '' : undefined;
  if (isYaml(language)) return newYamlError(before, after);

  const oldLines = linesOf(before);
  const result = outline(linesOf(after), language);
  const isUnbalanced = unbalances(oldLines, result, language);
  if (grammar === undefined || isFlow(grammar, after)) return isUnbalanced ? '' : undefined;
  if (grammar === 'python') {
    const faults = misindented(result);
    if (faults.length > 0 && faults.length > misindented(outline(oldLines, language)).length)
      return faults[0];
  }

  const parser = await parserFor(grammar);
  const changed = changedRows(oldLines, result);
  const excerpt = skeleton(result, changed).map((row) => result.lines[row.line]!);
  if (!isUnbalanced && parses(parser, excerpt, language)) return undefined;
  const oldErrors = before.trim() === '' ? [] : errorsIn(parser, before);
  const isReliable =
    (!UNRELIABLE.has(grammar) && oldErrors.length < MANY_ERRORS) ||
    (oldErrors.length === 0 && (before.trim() !== '' || grammar === 'javascript'));
  if (!isReliable && !isUnbalanced) return undefined;
  const errors = errorsIn(parser, after);
  if (errors.length <= oldErrors.length && !(isUnbalanced && errors.length > 0)) return undefined;
  const changedLines = new Set(changed.map((row) => row.line));
  const line = result.lines[errors.find((each) => changedLines.has(each)) ?? errors[0]!] ?? '';
  return isBeyondGrammar(line, grammar) && !isUnbalanced ? undefined : line;
}
