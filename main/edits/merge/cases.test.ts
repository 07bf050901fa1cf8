// Runs the model-written cases in fixtures/. Their format is described in fixtures/README.md.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { mergeSnippet } from './merge.ts';

const folder = new URL('fixtures/', import.meta.url);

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

for (const name of readdirSync(folder).filter((file) => file.endsWith('.txt'))) {
  for (const file of sections(readFileSync(new URL(name, folder), 'utf8').replaceAll('\r', ''), '####file')) {
    const original = file.body.split(/^====case /m)[0]!;
    describe(`${name} ${file.title}`, () => {
      it.each(sections(file.body, '====case'))('$title', async ({ body }) => {
        const [snippet = '', outcome, ...rest] = body.split(/^----(gives|allows|replaces|refused)\s/m);
        const details = rest.filter((_, at) => at % 2 === 0);
        const result = await mergeSnippet({ path: file.title, original, snippet });
        const isDeclined = outcome === 'allows' && result.status === 'refused';
        const texts = (): string[] =>
          outcome === 'replaces' ? [snippet] : details.map((hunks) => applyHunks(original, hunks));
        expect(result).toMatchObject(
          outcome === 'refused' || isDeclined
            ? {
                status: 'refused',
                reason: expect.stringMatching((outcome === 'refused' && details[0]!.trim()) || /./),
              }
            : { status: 'merged', text: expect.toBeOneOf(texts()) },
        );
      });
    });
  }
}
