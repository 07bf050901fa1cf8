// Reads a block as rows of code with markers between them.
import {
  headOf,
  indentOf,
  isCloser,
  marginOf,
  outline,
  TAB_WIDTH,
  type Outline,
  type Row,
} from '../../../syntax/outline.ts';
import { matchIndentation } from './indentation.ts';
import {
  commentTextOf,
  elisionOf,
  endsSentence,
  hasRealDots,
  MARKER,
  namesOthers,
  splitInlineMarker,
  wordsOf,
  type Elision,
} from './markers.ts';
import { isRemovalNote, reportsRemoval } from './note-wording.ts';
import { saysKeptAbroad } from './marker-languages.ts';
import { markKeyPath } from './key-path.ts';
import { Refused } from '../result.ts';
import { runningBalance, splitLines, type Source } from '../source.ts';
import { joinWrappedMarkers } from './wrapped-markers.ts';

/** One or more marker lines with no code between them. */
export interface Marker {
  text: string;
  /** All its lines, but for removal notes. */
  wording: string;
  /** Of the first marker line. */
  indent: number;
  line: number;
  lastLine: number;
  /** Comments such as "remove debugDump()", which are about the code that the marker hides. */
  removalNotes: string[];
}

export interface Snippet extends Outline {
  /** `markers[i]` stands just above row `i`; one more may follow the last row. */
  markers: (Marker | undefined)[];
  /** For each row, how many markers lie above it. Rows that share the number form a segment. */
  segments: number[];
  /** `balances[i]` is the number of brackets that are open above row `i`. */
  balances: number[];
  /** Whether its indentation or braces were brought into the file's style. */
  isRestyled: boolean;
}

const MAY_HOLD_MARKER = /\.{3}|…|\/[/*]|#|--/;
const CONTROL = /^(?:\} )?(?:if|else|for|foreach|while|switch|catch)\b/;
const TRAILING_COMMENT = /^(.*?\S)\s+((?:\/\/|#|\/\*|<!--|--) ?.*)$/;

/** The lines of the file that `<form ...>` stands for. */
function openingTag(start: string, line: string, { rows, lines }: Source): string[] {
  const [old, twin] = rows.filter(({ code }) => code === start || code.startsWith(`${start} `));
  const end = old && !twin ? rows.slice(old.index).find(({ code }) => code.endsWith('>')) : undefined;
  if (!old || !end) throw new Refused('marker-left', line);
  return lines
    .slice(old.line, end.line + 1)
    .map((each) => marginOf(line) + each.slice(marginOf(lines[old.line]!).length));
}

/** Whether a brace on a line of its own is the file's habit with such a header. Functions may have their own habit. */
function keepsBracesApart(header: Row, { rows }: Source): boolean {
  const like = rows.filter(({ code }) => CONTROL.test(code) === CONTROL.test(header.code));
  const apart = like.filter(({ closer }) => closer?.code === '{');
  return apart.length >= like.filter(({ code }) => code.endsWith(') {')).length;
}

/** Puts a brace on a line of its own, if the file does so under the same header. */
function matchBrace(line: string, source: Source): string[] {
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

/** Gives a marker that shares a line with code a line of its own, or restores the line that it shortens. */
function expand(line: string, next: string, source: Source): string[] {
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
    if (old && old.last === old.index && !old.code.endsWith('{') && /^[})\]]+[;,]?$|^<\/\w+>$/.test(tail))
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

/** Words that the file itself holds are no marker, unless they are the very ones that models are told to use. */
const isFileText = ({ text }: Row, source: Source): boolean =>
  source.withText(text).length > 0 && /\p{L}/u.test(text) && !text.includes('existing code');

/** Whether a line that reads as a marker is really part of the code. */
function isLiteral(row: Row, elision: Elision, rows: Row[], source: Source): boolean {
  const [above, below] = [rows[row.index - 1], rows[row.index + 1]];
  const olds = source.withText(row.text);
  const hasSameNeighbour = (old: Row): boolean =>
    (above !== undefined && source.rows[old.index - 1]?.text === above.text) ||
    (below !== undefined && source.rows[old.index + 1]?.text === below.text);
  if (olds.some(hasSameNeighbour)) return true;

  if (elision === 'certain') return false;
  if (row.inside !== undefined && !row.text.startsWith('<!--'))
    return row.inside === 'string' || /\p{L}/u.test(row.text);

  const isNewBeside = (other: Row | undefined): boolean =>
    other?.indent === row.indent && source.withText(other.text).length === 0;
  // Sample output in a document is often cut short.
  if (source.language.content === 'prose' && row.indent >= TAB_WIDTH && [above, below].every(isNewBeside))
    return true;

  const { parent } = row;
  if (row.text === '...' && parent && source.language.grammar === 'python') {
    if (/^(?:for|while|if|elif|else|with|try)\b/.test(parent.code) && source.withText('...').length === 0)
      return false;
    const body = rows.slice(parent.index + 1, parent.bodyEnd + 1);
    if (!body.every((other) => other === row || other.inside || other.text.startsWith('"""'))) return false;
    const subject = source.subjectOf(parent.opener ?? parent);
    const versions = subject ? source.withSubject(subject) : source.withText(parent.text);
    return versions.every((old) => source.rows[old.last]!.text === '...');
  }
  // Plain words directly above new code are its title.
  const titlesNewCode = below?.line === row.line + 1 && below.indent === row.indent && !isCloser(below);
  const isPlain = !/\.{3}|…|existing|unchanged|same|rest of|before|other|\(keep|既存|その他|残り/i.test(
    row.text,
  );
  return (
    isPlain &&
    !saysKeptAbroad(wordsOf(commentTextOf(row.text) ?? '')) &&
    titlesNewCode &&
    source.withText(below.text).length === 0
  );
}

/** A removal note beside a marker is about hidden code. Above new code it is an ordinary comment. */
function isAboutHiddenCode(row: Row, rows: Row[], markerRows: Set<Row>, source: Source): boolean {
  if (row.code !== '' && !row.text.startsWith('{/*')) return false;
  if (row.inside || markerRows.has(row) || source.withText(row.text).length > 0 || !isRemovalNote(row.text))
    return false;
  const [above, below] = [rows[row.index - 1], rows[row.index + 1]];
  if (below === undefined || markerRows.has(below)) return true;
  const standsAlone =
    below.line > row.line + 1 ||
    isCloser(below) ||
    reportsRemoval(row.text) ||
    source.withText(below.text).length > 0;
  return standsAlone && (above === undefined || markerRows.has(above));
}

/** "Delete this method:" above quoted code does not say where the code to delete ends. */
function asksToRemoveNext(row: Row, next: Row | undefined, source: Source): boolean {
  if (
    !next ||
    (row.code !== '' && !row.text.startsWith('{/*')) ||
    source.withText(next.text).length === 0 ||
    source.withText(row.text).length > 0 ||
    !isRemovalNote(row.text)
  )
    return false;
  const name = source.subjectOf(next)?.name;
  return (
    /^\W*(?:remove|delete)(?:\W*$| (?:this|these|the following|from here)\b)|\bbelow\b|(?:これ|この|以下).*削除/i.test(
      row.text,
    ) ||
    (name !== undefined && row.text.split(/ (?:from|in|of) /)[0]!.includes(name))
  );
}

/** A diff, or a "before" and an "after" in one block, would be written into the file as if it were code. */
function refuseDiffs(lines: readonly string[], source: Source): void {
  const remarks = lines.filter(
    (line) => commentTextOf(line) && !/^\s*\* /.test(line) && source.withText(line.trim()).length === 0,
  );
  const titled = (title: RegExp): string | undefined =>
    remarks.find((line) => title.test(commentTextOf(line)!));
  const before =
    source.language.content !== 'prose' &&
    titled(/^(?:before|old(?: code| version)?|(?:replace|change|find) this(?: line)?|変更前|修正前)[:：]?$/i);
  if (
    before &&
    titled(/^(?:after|new(?: code| version)?|(?:replace )?(?:with|to)(?: this)?|変更後|修正後)[:：]?$/i)
  )
    throw new Refused('ambiguous', before);
  const choice =
    source.language.content !== 'prose' &&
    titled(
      /^\W*(?:(?:option|alternative|approach|variant|version|案|方法|パターン) ?(?:2|b|two)(?!\w|\.\d)|or\b[,:]|or(?: .*:)?$|alternatively\b|または)|\buse this instead:$/i,
    );
  if (choice) throw new Refused('ambiguous', choice);
  const hasAddition = lines.some((line) => line.startsWith('+'));
  const found = lines.find((line) => {
    if (!/^[-@<]/.test(line) || source.withText(line.trim()).length > 0) return false;
    if (source.language.content !== 'prose' && /^(?:@@ .*@@|<{7} )/.test(line)) return true;
    return hasAddition && line.startsWith('-') && source.withText(line.slice(1).trim()).length > 0;
  });
  if (found !== undefined) throw new Refused('no-anchor', found);
}

/** A first line that lost its indentation, while the others kept theirs. */
function restoreFirstIndent(lines: readonly string[], source: Source): readonly string[] {
  const [first = '', second = ''] = lines;
  const [old, ...twins] = source.withText(first);
  const child = old && old.bodyEnd > old.index ? source.rows[old.index + 1]! : undefined;
  if (!old || twins.length > 0 || old.indent === 0 || indentOf(second) !== child?.indent) return lines;
  const othersKept = lines.slice(1).every((line) => line.trim() === '' || indentOf(line) >= old.indent);
  const closesThere = old.closer && lines.some((line) => line === source.lines[old.closer!.line]);
  return othersKept && (closesThere || !old.closer) ? [source.lines[old.line]!, ...lines.slice(1)] : lines;
}

/** Indented code cannot follow on from an import, so something is left out between the two. */
function markAfterImports(lines: readonly string[], source: Source): readonly string[] {
  const at = lines.findIndex((line) => indentOf(line) > 0 && line.trim() !== '');
  if (at < 2 || lines[at - 1]!.trim() !== '' || source.language.content !== 'code') return lines;
  const above = outline(lines.slice(0, at), source.language).rows.at(-1);
  const isImport = above?.balance === 0 && source.subjectOf(above)?.kind === 'import';
  return isImport && !elisionOf(lines[at]!) ? lines.toSpliced(at, 0, MARKER) : lines;
}

/** `keepsStyle` takes the block's indentation and braces as they are, even if the file's style is another. */
export function readSnippet(text: string, source: Source, keepsStyle = false): Snippet {
  const written = joinWrappedMarkers(splitLines(text), source);
  refuseDiffs(written, source);
  const mended = restoreFirstIndent(markAfterImports(written, source), source);
  const styled = keepsStyle
    ? mended
    : matchIndentation(mended, source).flatMap((line) => matchBrace(line, source));
  const isRestyled = styled.some((line, at) => line !== mended[at] && line.trim() !== '');
  const lines = markKeyPath(styled, source).flatMap((line, at, all) =>
    expand(line, all[at + 1] ?? '', source),
  );
  const all = outline(lines, source.language).rows;
  const markerRows = new Set<Row>();
  for (const row of all) {
    if (isFileText(row, source)) continue;
    const above = (lines[row.line - 1] ?? '').trim();
    if (endsSentence(row.text, above) && source.withText(above).length === 0) continue;
    const isHeading = source.language.content === 'prose' && /^[#*]+ [^.…]*$/.test(row.text);
    const below = all[row.index + 1];
    const titlesCode = below?.line === row.line + 1 && below.indent === row.indent && !isCloser(below);
    const elision =
      isHeading || isRemovalNote(row.text)
        ? undefined
        : (elisionOf(row.text) ?? (!titlesCode && namesOthers(row.text) ? 'likely' : undefined));
    if (elision === undefined || isLiteral(row, elision, all, source)) continue;
    if (elision === 'instruction') throw new Refused('marker-left', row.text);
    markerRows.add(row);
  }
  const notes = new Set(all.filter((row) => isAboutHiddenCode(row, all, markerRows, source)));

  const request = all.find((row) => !notes.has(row) && asksToRemoveNext(row, all[row.index + 1], source));
  if (request) throw new Refused('ambiguous', request.text);

  const markers: Snippet['markers'] = [];
  const segments: number[] = [];
  let count = 0;
  for (const row of all) {
    if (markerRows.has(row) || notes.has(row)) {
      const { text, indent, line } = row;
      const marker = (markers[segments.length] ??= {
        text,
        wording: '',
        indent,
        line,
        lastLine: line,
        removalNotes: [],
      });
      marker.lastLine = line;
      if (notes.has(row)) marker.removalNotes.push(text);
      else marker.wording += `${text}\n`;
      lines[line] = '';
    } else {
      if (markers[segments.length]) count++;
      segments.push(count);
    }
  }
  const code = outline(lines, source.language, markers);
  return { ...code, markers, segments, balances: runningBalance(code.rows), isRestyled };
}

export const segmentsOf = ({ rows, segments }: Snippet): Row[][] => [
  ...Map.groupBy(rows, (row) => segments[row.index]).values(),
];

/** Whether the block shows a statement from its first row to its last, with nothing left out. */
export function isComplete(row: Row, { rows, markers, segments, balances }: Snippet): boolean {
  if (segments[row.last] !== segments[row.index] || balances[row.last + 1]! > balances[row.index]!)
    return false;
  const marker = markers[row.last + 1];
  return (
    marker === undefined ||
    marker.indent <= row.indent ||
    (row.last > row.index &&
      headOf(rows[row.last]!) === headOf(row) &&
      isCloser(rows[row.last]!) &&
      !rows[row.last]!.code.endsWith(':'))
  );
}
