// Reads the model-written cases in fixtures/. Their format is described in fixtures/README.md.
import { readdirSync, readFileSync } from 'node:fs';
import type { MergeResult } from './result.ts';

export interface WrittenCase {
  title: string;
  path: string;
  original: string;
  snippet: string;
  /** The results that are right. None, if the block must be refused. */
  expected: string[];
  /** If a refusal is right or allowed, the reason that it must give, or ''. */
  refusal: string | undefined;
  /** The merger is known to get it wrong. */
  isMissed: boolean;
}

export const MISSED = ' (missed)';

export const folder = new URL('fixtures/', import.meta.url);

function applyHunks(original: string, hunks: string): string {
  let text = `\n${original}`;
  for (const hunk of hunks.split(/^@@\n/m).filter(Boolean)) {
    const side = (skipped: string): string =>
      `\n${hunk.replace(new RegExp(`^[${skipped}].*\n`, 'gm'), '').replace(/^./gm, '')}`;
    const parts = text.split(side('+'));
    if (parts.length !== 2) throw new Error(`This hunk fits ${parts.length - 1} places:\n${hunk}`);
    text = parts.join(side('-'));
  }
  return text.slice(1);
}

function sections(text: string, sign: string): { title: string; body: string }[] {
  const [, ...parts] = text.split(new RegExp(`^${sign} (.*)\n`, 'm'));
  return parts.flatMap((title, at) => (at % 2 === 0 ? [{ title, body: parts[at + 1]! }] : []));
}

export function casesIn(name: string): WrittenCase[] {
  const text = readFileSync(new URL(name, folder), 'utf8').replaceAll('\r', '');
  return sections(text, '####file').flatMap(({ title: path, body: file }) => {
    const original = file.split(/^====case /m)[0]!;
    return sections(file, '====case').map(({ title, body }): WrittenCase => {
      const [snippet = '', outcome, ...rest] = body.split(/^----(gives|allows|replaces|refused)\s/m);
      const details = rest.filter((_, at) => at % 2 === 0);
      const known = {
        title: `${name} ${path}: ${title}`,
        path,
        original,
        snippet,
        isMissed: title.endsWith(MISSED),
      };
      if (outcome === 'refused') return { ...known, expected: [], refusal: details[0]!.trim() };
      const expected =
        outcome === 'replaces' ? [snippet] : details.map((hunks) => applyHunks(original, hunks));
      return { ...known, expected, refusal: outcome === 'allows' ? '' : undefined };
    });
  });
}

export const fixtureNames = (): string[] => readdirSync(folder).filter((name) => name.endsWith('.txt'));

export const writtenCases = (): WrittenCase[] => fixtureNames().flatMap(casesIn);

export const withoutBlanks = (text: string): string => text.replace(/^\s*\n/gm, '').trimEnd();

/** The strongest label that a result earns, or undefined if it is wrong. */
export function labelOf(
  { expected }: WrittenCase,
  result: MergeResult,
): 'gives' | 'allows' | 'refused' | undefined {
  if (result.status === 'refused') return expected.length === 0 ? 'refused' : 'allows';
  if (expected.includes(result.text)) return 'gives';
  return expected.map(withoutBlanks).includes(withoutBlanks(result.text)) ? 'allows' : undefined;
}
