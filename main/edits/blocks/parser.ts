import { barePathIn, isMarkdown, labelledPathIn, pathAbove, readInfo } from './target.ts';

export interface CodeBlock {
  /** Offsets in the whole reply, covering the fence lines. */
  start: number;
  end: number;
  language: string;
  /** As the model wrote it, with backslashes turned to slashes. It may be absolute. */
  path: string | undefined;
  /** Without the path line and the fence's indentation. */
  code: string;
  /** False when the reply was cut off inside the block. */
  closed: boolean;
}

interface OpenBlock {
  start: number;
  fence: string;
  indent: number;
  quoteDepth: number;
  language: string;
  path: string | undefined;
  lineAbove: string;
  lines: string[];
  /** The last line of `lines` that is not blank. */
  lastFilled: string;
  /** How many lines that are not blank have been read, the path line included. */
  filledCount: number;
  /** A fence that the content opened and has yet to close. */
  innerFence: string | undefined;
  backticks: number;
}

const OPENING = /^((?: {0,3}>(?: {0,4}>)* ?)?)([ \t]*(?:(?:[-*+]|\d{1,3}[.)]) +)?)(`{3,}|~{3,})(.*)$/;
const FENCE = /^([ \t]*)(`{3,}|~{3,})(.*)$/;
const PROLOGUE = /^(?:#!|<\?php|<\?xml|<!doctype)/i;

const closes = (fence: string, opening: string): boolean => fence.startsWith(opening);

/** Finds fenced code blocks in a reply as it streams. It decides line by line, so chunking cannot matter. */
export class BlockParser {
  #partialLine = '';
  #lineStart = 0;
  #lineAbove = '';
  #block: OpenBlock | undefined;

  /** Returns the blocks that closed in this chunk. */
  push(chunk: string): CodeBlock[] {
    const blocks: CodeBlock[] = [];
    let from = 0;
    for (let at = chunk.indexOf('\n'); at !== -1; at = chunk.indexOf('\n', from)) {
      blocks.push(...this.#readLine(this.#partialLine + chunk.slice(from, at + 1)));
      this.#partialLine = '';
      from = at + 1;
    }
    this.#partialLine += chunk.slice(from);
    return blocks;
  }

  /** Returns a block closed by a last line with no newline, or one that never closed. */
  end(): CodeBlock[] {
    const blocks = this.#partialLine === '' ? [] : this.#readLine(this.#partialLine);
    if (this.#block) blocks.push(finish(this.#block, this.#lineStart, false));
    this.#partialLine = '';
    this.#block = undefined;
    return blocks;
  }

  #readLine(line: string): CodeBlock[] {
    const start = this.#lineStart;
    this.#lineStart += line.length;
    const block = this.#block;
    if (!block) {
      this.#readProse(line.trimEnd(), start);
      return [];
    }
    const content = withoutMargin(line, block);
    if (isClosingFence(content.trimEnd(), block)) {
      this.#block = undefined;
      return [finish(block, this.#lineStart, true)];
    }
    const nextPath = pathOfNextFile(content, block);
    if (nextPath !== undefined) {
      this.#block = { ...block, start, path: nextPath, lines: [], lastFilled: '', filledCount: 1 };
      return [finish(block, start, true)];
    }
    addLine(content, block);
    return [];
  }

  #readProse(line: string, start: number): void {
    const [, quotes = '', margin = '', fence, info = ''] = OPENING.exec(line) ?? [];
    if (fence === undefined || (fence.startsWith('`') && info.includes('`'))) {
      if (line !== '') this.#lineAbove = line;
      return;
    }
    this.#block = {
      ...readInfo(info),
      start,
      fence,
      indent: margin.length,
      quoteDepth: quotes.split('>').length - 1,
      lineAbove: this.#lineAbove,
      lines: [],
      lastFilled: '',
      filledCount: 0,
      innerFence: undefined,
      backticks: 0,
    };
    this.#lineAbove = '';
  }
}

function withoutMargin(line: string, block: OpenBlock): string {
  let text = line;
  for (let depth = 0; depth < block.quoteDepth; depth++) text = text.replace(/^ {0,3}> ?/, '');
  let at = 0;
  while (at < block.indent && (text[at] === ' ' || text[at] === '\t')) at++;
  return text.slice(at);
}

/** Models often nest fences of equal length, which CommonMark forbids, so inner ones are paired up here. */
function isClosingFence(line: string, block: OpenBlock): boolean {
  const [, indent = '', fence, info = ''] = FENCE.exec(line) ?? [];
  if (fence === undefined || !closes(fence, block.fence) || info.includes('`')) return false;
  if (block.innerFence !== undefined) {
    if (info === '' && closes(fence, block.innerFence)) block.innerFence = undefined;
    return false;
  }
  if (info === '' && (indent.length >= 4 || indent.includes('\t'))) return false;
  if (info === '' && !opensExample(block)) return true;
  block.innerFence = fence;
  return false;
}

/** A Markdown file does not end on a colon or a blank line, but its examples start after one. */
function opensExample(block: OpenBlock): boolean {
  if (block.fence.length > 3 || !isMarkdown(block.language, block.path) || block.lastFilled === '')
    return false;
  const afterBlank = block.lines.at(-1)!.trim() === '' && !block.lastFilled.endsWith('-->');
  return afterBlank || /[:：]$/.test(block.lastFilled);
}

/** Some models put several files in one fence, each under its own `filepath:` line. */
function pathOfNextFile(line: string, block: OpenBlock): string | undefined {
  const inString = block.innerFence !== undefined || block.backticks % 2 === 1;
  if (block.path === undefined || block.lastFilled === '' || inString) return undefined;
  if (block.lines.at(-1)!.trim() !== '' || !/^\S{1,4} ?filepath:/.test(line)) return undefined;
  return isMarkdown(block.language, block.path) ? undefined : labelledPathIn(line);
}

function addLine(line: string, block: OpenBlock): void {
  const text = line.trim();
  if (text !== '') {
    const path = pathOnLine(text, block);
    block.filledCount++;
    if (path !== undefined) {
      block.path = path;
      return;
    }
    block.lastFilled = text;
    block.backticks += text.split('`').length - 1;
  }
  block.lines.push(line);
}

function pathOnLine(text: string, block: OpenBlock): string | undefined {
  const isFirst = block.filledCount === 0;
  if (!isFirst && !(block.filledCount === 1 && PROLOGUE.test(block.lastFilled))) return undefined;
  const labelled = labelledPathIn(text);
  if (labelled !== undefined || !isFirst) return labelled;
  const bare = barePathIn(text, block.language);
  return block.path === undefined || block.path === bare ? bare : undefined;
}

function finish(block: OpenBlock, end: number, closed: boolean): CodeBlock {
  const { start, language } = block;
  const path = block.path ?? pathAbove(block.lineAbove, language);
  return { start, end, language, path, code: block.lines.join(''), closed };
}
