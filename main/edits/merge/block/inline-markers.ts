// A marker may share its line with code, as in `run() { ... }` or `<form ...>`.
import { indentOf, marginOf, outline, type Row } from '../../../syntax/outline.ts';
import { Refused } from '../result.ts';
import type { Source } from '../source.ts';
import { matchBrace } from './braces.ts';
import { commentTextOf, elisionOf, hasRealDots, MARKER, splitInlineMarker } from './markers.ts';

const MAY_HOLD_MARKER = /\.{3}|…|\/[/*]|#|--/;
const TRAILING_COMMENT = /^(.*?\S)\s+((?:\/\/|#|\/\*|<!--|--) ?.*)$/;

const linesOfFile = (first: Row, last: Row, margin: string, { lines }: Source): string[] =>
  lines
    .slice(first.line, last.line + 1)
    .map((each) => margin + each.slice(marginOf(lines[first.line]!).length));

/** The lines of the file that `<form ...>` stands for. */
function openingTag(start: string, line: string, source: Source): string[] {
  const { rows } = source;
  const [old, twin] = rows.filter(({ code }) => code === start || code.startsWith(`${start} `));
  const end = old && !twin ? rows.slice(old.index).find(({ code }) => code.endsWith('>')) : undefined;
  if (!old || !end) throw new Refused('marker-left', line);
  return linesOfFile(old, end, marginOf(line), source);
}

/** Gives a marker that shares a line with code a line of its own, or restores the line that it shortens. */
export function expand(line: string, next: string, source: Source): string[] {
  if (
    !MAY_HOLD_MARKER.test(line) ||
    source.withText(line.trim()).length > 0 ||
    source.language.content === 'prose' ||
    elisionOf(line) === 'certain'
  )
    return [line];
  const margin = marginOf(line);
  const marker = `${margin}    ${MARKER}`;
  const isKnown = (head: string): boolean => {
    const [row] = outline([head], source.language).rows;
    const subject = row && source.subjectOf(row);
    return subject !== undefined && source.withSubject(subject).some((old) => old.last > old.index);
  };

  const tag = /^\s*(<[\w:.-]+) (?:\.{3}|…) ?\/?>$/.exec(line)?.[1];
  if (tag !== undefined) return openingTag(tag, line, source);

  const inline = splitInlineMarker(line);
  if (inline && !hasRealDots(line, source.text)) {
    const { head, tail, elision } = inline;
    const olds = source.rows.filter((row) => row.text.startsWith(head.trim().replace(/\s*\{$/, '')));
    const [old] = olds.length === 1 ? olds : [];
    if (
      old &&
      head.endsWith('(') &&
      old.balance === Number(tail.endsWith('{')) &&
      (old.text.endsWith(tail) || /^\) ?[{:]$/.test(tail))
    )
      return [margin + old.text];
    const isSignature = head.endsWith('(') && old?.code.endsWith('(') && /[{:]$/.test(tail);
    if (isSignature && (old!.closer?.text === tail || (/^\) ?[{:]$/.test(tail) && old!.closer)))
      return linesOfFile(old!, old!.closer!, margin, source);
    // A call may end on the line of its last argument.
    const end = old && !old.closer && old.balance > 0 && head.endsWith('(') && source.rows[old.last];
    if (end && end.code.endsWith(tail) && source.balances[end.index + 1] === source.balances[old.index])
      return linesOfFile(old, end, margin, source);
    // A body may stand for an expression, but an object does not stand for another kind of value.
    const isOneLine = old && old.last === old.index && (!head.endsWith(': {') || old.code.includes('{'));
    if (isOneLine && !old.code.endsWith('{') && /^[})\]]+[;,]?$|^<\/\w+>$/.test(tail))
      return [margin + old.text];
    if (old?.closer?.code === '{') return [margin + old.text, `${margin}{`, marker, margin + tail];
    // A closure's parameters follow its brace, and are left out with its body.
    if (old && head.endsWith('{') && /\{ .*(?: in|->|\|)$/.test(old.code))
      return [margin + old.text, marker, margin + tail];
    const isBody = head.endsWith('{') || elision === 'certain' || old?.closer !== undefined;
    return isBody ? [...matchBrace(head, source), marker, ...expand(margin + tail, next, source)] : [line];
  }
  const stub = /^(\s*(?:async def|def|class) .*:)\s+\.{3}(?:\s+#.*)?$/.exec(line)?.[1];
  if (stub !== undefined && isKnown(stub)) return [stub, marker];

  const [, code, comment = ''] = (commentTextOf(line) === undefined && TRAILING_COMMENT.exec(line)) || [];
  if (code === undefined || elisionOf(line) !== undefined) return [line];
  const elision = elisionOf(comment);
  const olds = source.withText(code.trim());
  const opensBlock = /[{[(:]$/.test(code) && indentOf(next) <= indentOf(line);
  if (opensBlock && (elision === 'certain' || elision === 'likely')) return [code, marker];
  const saysKept = elision === 'certain' || /^\W*existing(?: line)?\W*$/i.test(comment);
  return saysKept && olds.length > 0 ? [code] : [line];
}
