// A model cannot see whether the entry behind a marker ends in a comma, so commas at those seams are mended.
import { headOf, isCloser, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import type { Source } from '../source.ts';

const COLUMNS = /^(?:select(?: distinct)?|(?:group|order) by|set)$/i;

/** The line with or without a comma after its code, which may be followed by a comment. */
export function withComma(line: string, row: Row, wanted: boolean): string {
  const code = row.code.replace(/,$/, '');
  const end = line.indexOf(code) + code.length;
  if (end < code.length) return line;
  return line.slice(0, end) + (wanted ? ',' : '') + line.slice(end).replace(/^,/, '');
}

/** Whether commas separate the entries directly under `parent`. `last` ends an entry that is being added. */
export function isCommaList(parent: Row | undefined, last: Row, source: Source): boolean {
  if (!parent || last.code.endsWith(';')) return false;
  if (source.language.name === 'sql' && COLUMNS.test(parent.code)) return true;
  if (!/[{[(]$/.test(parent.code)) return false;
  const isSelector = source.language.content === 'style' && parent.code.endsWith('{');
  if (source.language.grammar === 'json' || (last.code.endsWith(',') && !isSelector)) return true;
  if (source.language.content === 'style' || /\bfn \w/.test(headOf(last).code)) return false;
  const { rows } = source;
  const entries = statementsIn(rows, parent.index + 1, parent.bodyEnd + 1).filter((row) => !isComment(row));
  if (entries.length > 1) return entries.slice(0, -1).every((row) => rows[row.last]!.code.endsWith(','));
  // Only a type has such members, and they need no commas.
  if (/^readonly |^[\w$]+\?: /.test(headOf(last).code)) return false;
  const isLiteral =
    /\[$|(?:[=(:,]|return|default) *\{$/.test(parent.code) &&
    !/^(?:export )?(?:declare )?type\b/.test(headOf(parent).code);
  return isLiteral && source.language.content === 'code' && !rows[parent.bodyEnd]!.code.endsWith(';');
}

/** Whether a list's last entry takes no comma. Settings files such as tsconfig.json may have one all the same. */
export const forbidsLastComma = ({ language, text }: Source): boolean =>
  language.grammar === 'json' && !/,\s*\n\s*[}\]]/.test(text);

/** Whether an entry follows at `rows[at]`, rather than the end of the list. */
export function entryFollows(rows: readonly Row[], at: number): boolean {
  let next = at;
  while (rows[next] && isComment(rows[next]!)) next++;
  return rows[next] !== undefined && !isCloser(rows[next]!);
}
