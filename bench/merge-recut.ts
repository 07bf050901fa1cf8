// More blocks for a known change or file, in forms that the given cases seldom have.
import { diffArrays } from 'diff';
import { elisionOf } from '../main/edits/merge/block/markers.ts';
import { languageOf } from '../main/syntax/languages.ts';
import {
  headOf,
  isCloser,
  isComment,
  isStatement,
  marginOf,
  outline,
  preambleOf,
  type Outline,
  type Row,
} from '../main/syntax/outline.ts';
import type { KnownCase } from './merge-fitting.ts';

const LARGEST_FILE = 16_000;
const LARGEST_CHANGE = 40;
const LONGEST_STATEMENT = 16;
const FEWEST_SIBLINGS = 3;
/** A row that starts or ends so cannot be parted from its neighbour. */
const CARRIES_ON = /^[@.?:|&+]|[\\=+&|?.]$/;

const outlineOf = (path: string, text: string): Outline => outline(text.split('\n'), languageOf(path));
const isPlain = (text: string): boolean => text.length <= LARGEST_FILE && !text.includes('\r');

/** The rows that are shown, with comments whole, and a marker for each run of the others. */
function blockOf({ rows, lines, language }: Outline, shown: boolean[]): string | undefined {
  for (const row of rows) {
    const head = row.inside ? row.parent : isComment(row) ? row : undefined;
    if (head && shown[row.index]) shown.fill(true, head.index, head.last + 1);
  }
  if (!shown.includes(false) || rows.some(({ index, text }) => shown[index] && elisionOf(text)))
    return undefined;
  const marker = `${language.comment[0] || '//'} ...existing code... ${language.comment[1]}`.trim();
  const block = rows.flatMap((row, at) => {
    const above = shown[at - 1] ? rows[at - 1] : undefined;
    if (shown[at]) return [...(above && row.line > above.line + 1 ? [''] : []), lines[row.line]!];
    return at === 0 || above ? marginOf(lines[(above && isCloser(row) ? above : row).line]!) + marker : [];
  });
  return `${block.join('\n')}\n`;
}

/** The change with so many lines on each side, as from a model that does not check whether they fit one place. */
export function withContext(known: KnownCase, context: number): KnownCase[] {
  const { path, original, expected } = known;
  if (expected[0] === undefined || !isPlain(original)) return [];
  const [before, after] = [outlineOf(path, original), outlineOf(path, expected[0])];
  const linesOf = ({ rows, lines }: Outline): string[] => rows.map(({ line }) => lines[line]!);
  const changes = diffArrays(linesOf(before), linesOf(after), { maxEditLength: LARGEST_CHANGE }) ?? [];
  const shown = after.rows.map(() => false);
  let at = 0;
  for (const { added, removed, count } of changes) {
    if (added || removed) shown.fill(true, Math.max(0, at - context), at + (added ? count : 0) + context);
    if (!removed) at += count;
  }
  const snippet = shown.includes(true) ? blockOf(after, shown) : undefined;
  return snippet === undefined ? [] : [{ ...known, snippet, expected: [expected[0]] }];
}

/** The ways to say where the rows from `top` to the end of `row` go: by a neighbour, or by the block that they open or end. */
function hintsFor(top: Row, row: Row, rows: Row[]): Row[][] {
  const isTelling = (each: Row): boolean =>
    /\w{3}/.test(each.text) && rows.filter(({ text }) => text === each.text).length === 1;
  const [above, below, { parent }] = [rows[top.index - 1]!, rows[row.last + 1], row];
  const frame = parent?.closer && isTelling(headOf(parent)) ? [headOf(parent), parent, parent.closer] : [];
  return [
    isTelling(above) && above.last === above.index ? [above] : [],
    below && isTelling(below) && !below.opener ? [below] : [],
    above === parent || below === parent?.closer ? frame : [],
  ].filter((hint) => hint.length > 0);
}

/** A block that puts back a statement which was taken out of a file. Its neighbours are often much like it. */
export function putBack({ path, original: whole }: KnownCase, random: () => number): KnownCase[] {
  const pick = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const file = isPlain(whole) ? outlineOf(path, whole) : undefined;
  if (!file || file.language.content === 'prose') return [];
  const { rows, lines } = file;
  const families = [...Map.groupBy(rows.filter(isStatement), ({ parent }) => parent).values()];
  const row = pick(families.flatMap((own) => (own.length >= FEWEST_SIBLINGS ? own : [])));
  const top = row && preambleOf(rows, row);
  const above = top && rows[top.index - 1];
  if (!row || !top || !above || row.last - top.index >= LONGEST_STATEMENT) return [];
  const end = rows[row.last]!;
  const isWhole = rows.slice(top.index, row.last + 1).reduce((sum, { balance }) => sum + balance, 0) === 0;
  // A line that the file has elsewhere could as well be the context.
  const hasTwin = top === end && rows.some((each) => each !== end && each.text === end.text);
  const isLastEntry = above.code.endsWith(',') && !end.code.endsWith(',');
  if (!isWhole || hasTwin || isLastEntry || [above, row, end].some(({ code }) => CARRIES_ON.test(code)))
    return [];
  const hint = pick(hintsFor(top, row, rows));
  const shown = rows.map(
    (each) => (each.index >= top.index && each.index <= row.last) || !!hint?.includes(each),
  );
  const snippet = hint && blockOf(file, shown);
  const original = lines.toSpliced(top.line, end.line - top.line + 1).join('\n');
  return snippet === undefined ? [] : [{ path, original, snippet, expected: [whole] }];
}
