// A model that forgets its markers shows a body with nothing in it, or with only its last line.
import { headOf, isComment, isStatement, type Row } from '../../../syntax/outline.ts';
import { holdsMembers } from '../../../syntax/statements.ts';
import { Refused } from '../result.ts';
import { hasWord } from '../similarity.ts';
import { isHurried, type Outcome } from './changes.ts';

const MOST_CHECKED = 100;
const STUB = /^(?:pass|<#.*#>|TODO\(\)|todo!\(\);?|:)$/;
const EMPTIED = /(?:\{ ?\}|\[\]| \/>|"<.*>")[,;]?$/;

/** Whether a merge takes out a header's whole body, with nothing or a stub in its place. */
function isHollowed(header: Row, { gone, lines, snippet, source }: Outcome): boolean {
  const body = source.rows.slice(header.index + 1, header.bodyEnd + 1);
  if (!body.every((row) => gone.has(row) || isComment(row))) return false;
  const head = headOf(header);
  const start = head.code.replace(/ ?[{[>:]?$/, '');
  const isFolded = ({ text }: { text: string }): boolean =>
    text.startsWith(start) &&
    /^:? ?$/.test(text.slice(start.length).replace(EMPTIED, '')) &&
    EMPTIED.test(text);
  if (gone.has(head)) return lines.some(isFolded);
  const own =
    source.withText(head.text).length === 1 ? snippet.rows.find(({ text }) => text === head.text) : undefined;
  const opener = header === head ? own : own?.closer;
  const end = opener?.bodyEnd ?? -1;
  const isCommentedOut = body.every((old) => lines.some(({ text }) => text.endsWith(old.text)));
  return (
    opener?.text === header.text &&
    opener.closer?.code !== '{' &&
    !isCommentedOut &&
    snippet.segments[opener.index] === snippet.segments[Math.min(end + 1, snippet.rows.length - 1)] &&
    (end + 1 < snippet.rows.length ||
      (source.rows.length === header.bodyEnd + 1 && !snippet.markers[end + 1])) &&
    snippet.rows
      .slice(opener.index + 1, opener.bodyEnd + 1)
      .every((row) => isComment(row) || STUB.test(row.code))
  );
}

/** Empty bodies beside another change only show where that goes. */
export function refuseHollowedBodies(outcome: Outcome): void {
  const { lines, olds } = outcome;
  const headers = isHurried(outcome) ? olds.filter(isStatement).flatMap(({ parent }) => parent ?? []) : [];
  const [first, second] = [...new Set(headers)]
    .slice(0, MOST_CHECKED)
    .filter((header) => isHollowed(header, outcome));
  if (!first) return;
  // A case with no body falls through to the next.
  const addsMore =
    !first.code.startsWith('case ') &&
    lines.some(({ text }) => /^[^/#]*\w/.test(text) && !STUB.test(text) && !EMPTIED.test(text));
  // A block that has markers would have used one more.
  if (second || (addsMore && outcome.snippet.markers.length === 0))
    throw new Refused('unaccounted-removal', headOf(first).text);
}

/** A variable that the block goes on to read cannot have been meant to go. */
export function refuseLostLocals(outcome: Outcome): void {
  const { olds, snippet, source } = outcome;
  const mayHaveSkipped = isHurried(outcome) && source.language.content === 'code';
  for (const old of mayHaveSkipped ? olds.slice(0, MOST_CHECKED) : []) {
    const name = old.parent && /^(?:let|const|val|var) (?:mut )?(\w+)(?:: \S+)? = /.exec(old.code)?.[1];
    if (!name || holdsMembers(old.parent, source.language)) continue;
    const uses = snippet.rows.filter(({ code }) => hasWord(code, name));
    const reads = new RegExp(`(?: = |^return ).*(?<![.\\w'"])${name}\\b(?![:'"])`);
    const onlyReads = ({ code }: Row): boolean =>
      reads.test(code) && !/=>|->|\|/.test(code) && !hasWord(code.split(/ = |^return /)[0]!, name);
    if (uses.length > 0 && uses.every(onlyReads) && source.withWord(name)[0] === old)
      throw new Refused('unaccounted-removal', uses[0]!.text);
  }
}
