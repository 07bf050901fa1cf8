// A marker under a new header, as in `try { ...existing code... }`, moves the rows that it hides to the right.
import { isComment, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { Refused } from '../result.ts';

/** The header of `last`'s segment that pairs with nothing and holds the marker below `last`. */
function newHeaderAround({ snippet, pairs }: Draft, last: Row | undefined): Row | undefined {
  const marker = last && snippet.markers[last.index + 1];
  if (!marker) return undefined;
  const hasEnded = (row: Row): boolean =>
    snippet.language.nesting === 'brackets' &&
    row !== last &&
    /[;,]$/.test(last.code) &&
    snippet.balances[last.index + 1]! <= snippet.balances[row.index]!;
  const encloses = (row: Row): boolean =>
    !isComment(row) &&
    !hasEnded(row) &&
    (row.balance > 0 || row.last > row.index || row.code.endsWith(':')) &&
    (row.indent < marker.indent || (row.closer !== undefined && row.closer.index > last.index));
  let header: Row | undefined = last;
  while (header && !encloses(header)) header = header.parent;
  const endsSignature =
    /^[)>]|^\}[^(]*\)/.test(header?.code ?? '') && header?.opener !== undefined && pairs.has(header.opener);
  const isNew =
    header &&
    !pairs.has(header) &&
    !endsSignature &&
    snippet.segments[header.index] === snippet.segments[last.index];
  return isNew ? header : undefined;
}

/** The rows at `indent` or deeper that the gap begins with, if it is clear where they end. */
function wrappedRows({ source }: Draft, gap: Gap, indent: number): Row[] {
  const hidden = source.rows.slice(gap.from, gap.to);
  const end = hidden.findIndex((row) => !row.inside && !isComment(row) && row.indent < indent);
  if (end !== -1) return source.language.nesting === 'indentation' ? hidden.slice(0, end) : [];
  return gap.below || gap.above?.old.bodyEnd === gap.to - 1 ? hidden : [];
}

const reindentOf = ({ row, old, shift }: Pair): number => row.indent + shift - old.indent;

/** When a block is indented anew, the part of its body behind a marker goes with it. */
function moveWithHeader(draft: Draft, { above, below, added, from, to }: Gap): boolean {
  const columns = above && !above.row.inside ? reindentOf(above) : 0;
  if (!above || columns === 0 || from === to) return false;
  // A tag may end on the line of its last attribute.
  const header = above.old.bodyEnd < from && above.old.code.endsWith('>') ? above.old.parent : above.old;
  if (!header || header.bodyEnd < from || (header !== above.old && below?.old !== header.closer))
    return false;
  const { snippet, source } = draft;
  const [first, last] = [added[0], added.at(-1)];
  // Without closers, it is the wrapper's next clause that ends the body.
  const isEndedByClause =
    source.language.nesting === 'indentation' &&
    first?.opener === above.row.parent &&
    first?.index === above.row.index + 1 &&
    snippet.segments[first.index] === snippet.segments[last!.index] &&
    above.old.last < to;
  const isEndedByQuote =
    below && added.length === 0 && reindentOf(below) === columns && below.old.index <= header.last;
  if (!isEndedByClause && !isEndedByQuote) throw new Refused('ambiguous', above.row.text);
  for (const row of source.rows.slice(from, isEndedByClause ? above.old.last + 1 : to)) {
    if (row.inside !== 'string') draft.rewrite(row, draft.shift(source.lines[row.line]!, columns));
  }
  if (isEndedByClause) {
    const line = source.rows[above.old.last]!.line + 1;
    draft.edits.push({
      from: line,
      to: line,
      lines: draft.blockLines(first.line, last!.line + 1, above.shift),
    });
  }
  return true;
}

const keywordOf = (row: Row): string | undefined => row.code.split(/\W/)[0];

/** `runs` are the gap's new rows, split at its markers. Returns whether the gap was such a wrapping. */
export function wrapHidden(draft: Draft, gap: Gap, runs: Row[][]): boolean {
  const { snippet, source } = draft;
  const { above } = gap;
  const [opening = [], closing = [], ...further] = runs;
  if (source.language.nesting === 'headings') return false;
  const stray = runs
    .slice(1)
    .map((run) => newHeaderAround(draft, run.at(-1)))
    .find(Boolean);
  if (stray) throw new Refused('no-anchor', stray.text);
  const last = opening.at(-1) ?? above?.row;
  const header = newHeaderAround(draft, last);
  if (!header) return moveWithHeader(draft, gap);
  if (!above) throw new Refused('no-anchor', header.text);

  const quotesBody = above.row.index > header.index;
  const columns = quotesBody
    ? above.row.indent + above.shift - above.old.indent
    : snippet.markers[last!.index + 1]!.indent - header.indent;
  // A header that is spread over lines keeps its closer, and wraps nothing new.
  const isSpread = !!header.closer && draft.pairs.get(header.closer)?.old.opener === above.old;
  if (quotesBody && (columns === 0 || isSpread)) return false;
  const indent = header.indent + above.shift;
  const rows = wrappedRows(draft, gap, indent);
  const [first, end] = [rows[0], rows.at(-1)];
  const isWrapper =
    columns > 0 && further.length === 0 && !source.subjectOf(header) && !first?.code.startsWith('"""');
  if (!isWrapper || !first || !end || (!quotesBody && first.indent !== indent))
    throw new Refused('no-anchor', header.text);
  // One hidden block of the same sort may as well be the block itself, with its header changed.
  if (!quotesBody && first.last === end.index && keywordOf(first) === keywordOf(header))
    throw new Refused('ambiguous', header.text);

  const add = (run: Row[], line: number): void => {
    if (run.length === 0) return;
    draft.edits.push({
      from: line,
      to: line,
      lines: draft.blockLines(run[0]!.line, run.at(-1)!.line + 1, above.shift),
    });
  };
  if (opening.length > 0)
    draft.insertions.push({
      rows: opening,
      at: gap.from,
      shift: above.shift,
      side: 'above',
      gap,
      parent: first.parent,
    });
  add(opening, above.old.line + 1);
  for (const row of rows) {
    if (row.inside !== 'string') draft.rewrite(row, draft.shift(source.lines[row.line]!, columns));
  }
  add(closing, end.line + 1);
  return true;
}
