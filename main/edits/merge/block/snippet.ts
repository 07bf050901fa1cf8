// Reads a block as rows of code with markers between them.
import {
  headOf,
  indentOf,
  isCloser,
  outline,
  TAB_WIDTH,
  type Outline,
  type Row,
} from '../../../syntax/outline.ts';
import { matchBrace } from './braces.ts';
import { refuseDiffs } from './diffs.ts';
import { expand } from './inline-markers.ts';
import { matchIndentation } from './indentation.ts';
import {
  commentTextOf,
  elisionOf,
  endsSentence,
  MARKER,
  namesOthers,
  wordsOf,
  type Elision,
} from './markers.ts';
import { isRemovalNote, reportsRemoval } from './note-wording.ts';
import { saysKeptAbroad } from './marker-languages.ts';
import { markKeyPath } from './key-path.ts';
import { Refused } from '../result.ts';
import { ALIKE, similarity } from '../similarity.ts';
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

/** Words that the file itself holds are no marker, unless they are the very ones that models are told to use. */
const isFileText = ({ text }: Row, source: Source): boolean =>
  source.withText(text).length > 0 && /\p{L}/u.test(text) && !text.includes('existing code');

/** Dots on a line of their own in a docstring that the file has, other than in one of its examples. */
function shortensDocstring({ inside, parent, text }: Row, rows: Row[], source: Source): boolean {
  if (inside !== 'string' || !parent?.text.startsWith('"""') || /\w/.test(text)) return false;
  const own = rows.slice(parent.index, parent.last + 1);
  const isQuoted = (row: Row): boolean => /\w/.test(row.text) && source.withText(row.text).length > 0;
  return own.some(isQuoted) && !own.some((row) => row.text.startsWith('>>>'));
}

/** Whether a line that reads as a marker is really part of the code. */
function isLiteral(row: Row, elision: Elision, rows: Row[], source: Source): boolean {
  const [above, below] = [rows[row.index - 1], rows[row.index + 1]];
  const olds = source.withText(row.text);
  const hasSameNeighbour = (old: Row): boolean =>
    (above !== undefined && source.rows[old.index - 1]?.text === above.text) ||
    (below !== undefined && source.rows[old.index + 1]?.text === below.text);
  if (olds.some(hasSameNeighbour)) return true;

  if (elision === 'certain') return false;
  if (shortensDocstring(row, rows, source)) return false;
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
  const carriesOn = above?.line === row.line - 1 && above.code === '' && !markerRows.has(above);
  if (carriesOn && !isRemovalNote(above.text) && source.withText(above.text).length === 0) return false;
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
  const isReworded = ({ index }: Row): boolean =>
    index > 0 && similarity(row, source.rows[index - 1]!) >= ALIKE;
  if (source.withText(next.text).some(isReworded)) return false;
  const name = source.subjectOf(next)?.name;
  return (
    /^\W*(?:remove|delete)(?:\W*$| (?:this|these|the following|from here)\b)|\bbelow\b|(?:これ|この|以下).*削除/i.test(
      row.text,
    ) ||
    (name !== undefined && row.text.split(/ (?:from|in|of) /)[0]!.includes(name))
  );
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
