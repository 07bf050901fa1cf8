// Where no grammar checks a merge, its shape must be no worse than the file's: brackets line up, and tags and `#if`s nest.
import { newSyntaxError } from '../../../syntax/errors.ts';
import { linesOf, outline, type Row } from '../../../syntax/outline.ts';
import type { Source } from '../source.ts';

const EMBEDDED = /<(script|style)\b([^<>]*)>([^]*?)<\/\1>/g;
const NOT_MARKUP = /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<[?%][^]*?[?%]>/g;
/** Attribute values and template expressions may hold `<` and `>`. */
const TAG = /<(\/?)([a-z][\w:.-]*)(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|[^<>"'{])*>/gi;
const NEEDS_NO_END =
  /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr|p|li|d[dt]|t[dhr]|option)$/;
const PART_OF_TAG = /^\s*(?:<[a-z]|\/?>\s*$|[\w:@.-]+=["{].*["}]\s*\/?>?\s*$)/i;

/** A header may be out of line with its whole statement. Then the closer still stands left of all that it closes. */
const endsBody = (closer: Row, opener: Row, rows: Row[]): boolean =>
  closer.index > opener.index + 1 &&
  rows.slice(opener.index + 1, closer.index).every(({ indent }) => indent > closer.indent);

/** The closers that stand further right than the row which opens their bracket, and so were meant for another. */
function strayClosers(rows: Row[]): string[] {
  const open: Row[] = [];
  const strays: string[] = [];
  for (const row of rows) {
    const opener = open.at(-1);
    const isRight = !row.inside && row.code.startsWith('}') && row.indent > (opener?.indent ?? -1);
    if (isRight && !(opener && endsBody(row, opener, rows))) strays.push(row.text);
    for (let count = 0; count < Math.abs(row.balance); count++) {
      if (row.balance > 0) open.push(row);
      else open.pop();
    }
  }
  return strays;
}

/** The tags that lack their other half, and the lines that are left of a torn tag. */
function strayTags(text: string, isXml: boolean): string[] {
  const open: { name: string; tag: string }[] = [];
  const strays: string[] = [];
  const rest = text
    .replace(NOT_MARKUP, '')
    .replace(EMBEDDED, '')
    .replace(TAG, (tag: string, slash: string, name: string) => {
      if (tag.endsWith('/>') || (!isXml && NEEDS_NO_END.test(name))) return '';
      const at = open.findLastIndex((each) => each.name === name);
      if (!slash) open.push({ name, tag });
      else if (at === -1) strays.push(tag);
      else for (const unclosed of open.splice(at).slice(1)) strays.push(unclosed.tag);
      return '';
    });
  return [
    ...strays,
    ...open.map(({ tag }) => tag),
    ...linesOf(rest).filter((line) => PART_OF_TAG.test(line)),
  ];
}

const openConditions = (text: string): number =>
  (text.match(/^[ \t]*# *(?:if|endif)/gm) ?? []).reduce(
    (open, line) => open + (line.endsWith('endif') ? -1 : 1),
    0,
  );

/** The first fault that the file lacked, if there are more than it had. */
function addedFault(after: string[], before: () => string[]): string | undefined {
  const known = after.length > 0 ? before() : [];
  return after.length > known.length ? (after.find((each) => !known.includes(each)) ?? '') : undefined;
}

function embeddedIn(text: string, element: string): string {
  const parts = [...text.matchAll(EMBEDDED)].filter(
    ([, name, attributes]) =>
      name === element && !/type="(?!module|text\/(?:css|javascript))/.test(attributes!),
  );
  return parts.map((part) => part[3]).join('\n');
}

/** The line at which a merged text has lost its shape, or '' when that line is unknown. */
export async function lostShape(
  { language, rows, text }: Source,
  after: string,
): Promise<string | undefined> {
  if (
    language.comment[0] === '//' &&
    after.includes('#if') &&
    openConditions(after) !== openConditions(text) &&
    openConditions(after) !== 0
  )
    return '#endif';
  if (language.grammar !== undefined) return undefined;
  if (language.nesting === 'brackets')
    return addedFault(strayClosers(outline(linesOf(after), language).rows), () => strayClosers(rows));
  if (language.nesting !== 'tags') return undefined;
  const isXml = language.content === 'data';
  return (
    addedFault(strayTags(after, isXml), () => strayTags(text, isXml))?.split('\n')[0] ??
    (await newSyntaxError('script.ts', embeddedIn(text, 'script'), embeddedIn(after, 'script'))) ??
    (await newSyntaxError('style.scss', embeddedIn(text, 'style'), embeddedIn(after, 'style')))
  );
}
