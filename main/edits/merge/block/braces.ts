// A block that sets its braces otherwise than the file does is brought into line.
import { marginOf, type Row } from '../../../syntax/outline.ts';
import type { Source } from '../source.ts';

const CONTROL = /^(?:\} )?(?:if|else|for|foreach|while|switch|catch)\b/;

/** Whether a brace on a line of its own is the file's habit with such a header. Functions may have their own habit. */
function keepsBracesApart(header: Row, { rows }: Source): boolean {
  const like = rows.filter(({ code }) => CONTROL.test(code) === CONTROL.test(header.code));
  const apart = like.filter(({ closer }) => closer?.code === '{');
  return apart.length >= like.filter(({ code }) => code.endsWith(') {')).length;
}

/** Puts a brace on a line of its own, if the file does so under the same header. */
export function matchBrace(line: string, source: Source): string[] {
  const headers =
    line.endsWith(' {') && source.withText(line.trim()).length === 0
      ? source.withText(line.slice(0, -1).trim())
      : [];
  const isApart =
    source.language.content !== 'prose' &&
    headers.length > 0 &&
    headers.every(({ closer }) => closer?.code === '{') &&
    keepsBracesApart(headers[0]!, source);
  return isApart ? [line.slice(0, -2), `${marginOf(line)}{`] : [line];
}
