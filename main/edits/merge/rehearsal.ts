// A first merge loads a grammar and compiles some hundreds of patterns. That can be done while the model thinks.
import { languageOf, type Language } from '../../syntax/languages.ts';
import { marginOf } from '../../syntax/outline.ts';
import { MARKER } from './block/markers.ts';
import { mergeSnippet } from './merge.ts';
import { splitLines } from './source.ts';

const MOST_LINES = 200;
const rehearsed = new Set<string>();

/** Blocks made of a file's own lines, which between them take most paths through the merger. */
function blocksFrom(lines: string[], { comment }: Language): string[] {
  const filled = lines.filter((line) => line.trim() !== '');
  const nested = filled.findIndex((line, at) => at > filled.length / 3 && /^\s+\w.*\w{3}/.test(line));
  const [above = '', line = '', below = '', next = ''] = filled.slice(Math.max(0, nested - 1));
  const changed = line.replace(/\w+(?=\W*$)/, 'changed');
  const added = line.replace(/\w{3,}/g, 'other$&');
  const remark = (words: string): string => `${marginOf(line)}${comment[0]} ${words} ${comment[1]}`;
  return [
    [MARKER, above, changed, below, MARKER],
    [MARKER, above, line, remark('A new step.'), added, remark('... existing steps ...')],
    [MARKER, changed, MARKER, added, MARKER],
    [above, below, next],
  ].map((rows) => rows.join('\n'));
}

/** Merges into the start of a file and drops the results, once for each language. */
export async function rehearse(path: string, text: string): Promise<void> {
  const language = languageOf(path);
  if (rehearsed.has(language.name)) return;
  rehearsed.add(language.name);
  const lines = splitLines(text).slice(0, MOST_LINES);
  for (const snippet of blocksFrom(lines, language)) {
    await new Promise(setImmediate);
    await mergeSnippet({ path, original: `${lines.join('\n')}\n`, snippet });
  }
}
