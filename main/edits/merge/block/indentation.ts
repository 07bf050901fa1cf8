// Brings a block's indentation into the file's style: tabs or spaces, and their number.
import { indentOf, marginOf, TAB_WIDTH, type Row } from '../../../syntax/outline.ts';
import { scan } from '../../../syntax/scan.ts';
import { elisionOf } from './markers.ts';
import { isMakefile, type Source } from '../source.ts';

const LONG_BLOCK = 15;
const MANY_TABS = 10;

/** How far the line after each block opener is indented, most common first. */
function stepsOf(lines: readonly string[]): number[] {
  const counts = new Map<number, number>();
  let above = '';
  for (const line of lines) {
    if (line.trim() === '') continue;
    const step = indentOf(line) - indentOf(above);
    if (
      step > 1 &&
      !/^\s*[:.?] ?\w+\(/.test(line) &&
      /(?:[{[:>)]|\bdo|\bthen|^create table .*\()\s*$/i.test(above) &&
      !/^\s*(?:- |\*|\/[/*]|# |<!--)/.test(above)
    ) {
      counts.set(step, (counts.get(step) ?? 0) + 1);
    }
    above = line;
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([step]) => step);
}

/** What the block's indents must be multiplied by. Lines that it quotes from the file are the best evidence. */
function scaleOf(lines: readonly string[], source: Source, changesCharacter: boolean): number {
  let previous: Row | undefined;
  const quoted = lines.flatMap((line) => {
    const rows = source.withText(line.trim());
    const follows = previous && source.rows[previous.index + 1];
    previous = rows.length === 1 ? rows[0] : follows?.text === line.trim() ? follows : undefined;
    return previous && !previous.inside ? [{ own: indentOf(line), file: previous.indent }] : [];
  });
  if (!changesCharacter && quoted.some(({ own, file }) => own > 0 && own === file)) return 1;
  const ratios = quoted
    .slice(1)
    .map(({ own, file }, at) => (file - quoted[at]!.file) / (own - quoted[at]!.own))
    .filter((ratio) => ratio > 0 && Number.isFinite(ratio));
  const unscaled = ratios.filter((ratio) => ratio === 1).length;
  const own = stepsOf(lines);
  // Half a tab is no indent at all, whatever lines that moved in or out suggest.
  if (changesCharacter && source.usesTabs && own[0] === TAB_WIDTH / 2) return 2;
  if (unscaled > (changesCharacter ? ratios.length / 2 : 0)) return 1;
  const smallest = lines
    .filter((line) => /^\s+[^\s*]/.test(line))
    .reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const step = own[0] ?? (changesCharacter && smallest <= TAB_WIDTH ? smallest : undefined);
  const file = step === undefined ? [] : stepsOf(source.lines);
  const fileStep = changesCharacter && source.usesTabs ? TAB_WIDTH : file[0];
  if (step === undefined || fileStep === undefined) return 1;
  const scale = fileStep / step;
  return changesCharacter || ratios.includes(scale) || !file.includes(step) ? scale : 1;
}

/** Whole top-level statements in another indent width are a reformatting when they are long, or change their quotes too. */
function isReformatting(lines: readonly string[], source: Source): boolean {
  const filled = lines.filter((line) => line.trim() !== '');
  const indented = filled.filter((line) => indentOf(line) > 0).map((line) => line.trim());
  const firstCode = filled.find((line) => elisionOf(line) === undefined) ?? '';
  const isRequoted = (text: string): boolean =>
    source.withText(text).length === 0 &&
    [text.replaceAll('"', "'"), text.replaceAll("'", '"')].some((each) => source.withText(each).length > 0);
  const isLong = indented.length >= LONG_BLOCK;
  const requoted = indented.filter(isRequoted).length;
  if (requoted >= 3) return true;
  if (!isLong && requoted < 2) return false;
  const hidesInside = filled
    .slice(0, -1)
    .some((line, at) => indentOf(filled[at + 1]!) > 0 && elisionOf(line) !== undefined);
  return indentOf(firstCode) === 0 && !hidesInside && !indented.some((text) => elisionOf(text) !== undefined);
}

/** Whether a line of a makefile sets a variable, or continues one that does. */
function isSetting(lines: readonly string[], at: number): boolean {
  let start = at;
  while (lines[start - 1]?.endsWith('\\')) start--;
  return /^ *\w+ +[:?+]?= /.test(lines[start]!);
}

/** Which lines are text in a string that is to stay as it is written. */
function textLinesOf(lines: readonly string[], source: Source): boolean[] {
  if (!lines.some((line) => /`|"""|'''/.test(line))) return [];
  const isText = scan(lines, source.language).map(({ inside }) => inside === 'string');
  const isInPlace = (line: string): boolean =>
    source
      .withText(line.trim())
      .some((row) => row.inside === 'string' && row.indent > 0 && source.lines[row.line] === line);
  const hasTabs = ({ inside, line }: Row): boolean =>
    inside === 'string' && source.lines[line]!.startsWith('\t');
  const keepsSpaces = source.usesTabs && !source.rows.some(hasTabs);
  return keepsSpaces || lines.some((line, at) => isText[at] && isInPlace(line)) ? isText : [];
}

/** Whether lines with spaces among lines with tabs were written so on purpose, and are not just the model's own. */
const meansSpaces = (lines: readonly string[], source: Source): boolean =>
  lines.length > LONG_BLOCK ||
  source.rows.some(({ inside, line }) => !inside && /^\t* {2}/.test(source.lines[line]!));

export function matchIndentation(lines: readonly string[], source: Source): readonly string[] {
  if (source.language.content === 'prose' || !source.isIndented) return lines;
  const tabs = source.usesTabs;
  const isText = textLinesOf(lines, source);
  const code = lines.filter((_, at) => !isText[at]);
  const isQuotedExactly = (line: string): boolean =>
    /^\s+\w|^\t+ *\S.*\w/.test(line) &&
    source.withText(line.trim()).some((row) => source.lines[row.line] === line);
  const hasTabs = code.some((line) => line.startsWith('\t'));
  const isMixed = tabs && hasTabs && code.some((line) => /^ {2,}\w/.test(line));
  if (isMixed && !meansSpaces(lines, source) && code.every((line) => indentOf(line) % TAB_WIDTH === 0))
    return lines.map((line, at) => (isText[at] ? line : margin(indentOf(line), true) + line.trimStart()));
  if (tabs && hasTabs && code.some((line) => /^ {2}\w/.test(line))) return lines;
  const changesCharacter = tabs !== hasTabs && !code.some(isQuotedExactly);
  // Models write spaces for tabs by habit, but many tabs for spaces only on purpose.
  if (changesCharacter && hasTabs && code.filter((line) => line.startsWith('\t')).length >= MANY_TABS)
    return lines;
  const scale = scaleOf(code, source, changesCharacter);
  if (!changesCharacter && (scale === 1 || isReformatting(lines, source))) return lines;
  return lines.map((line, at) => {
    if (isText[at]) return line;
    // In a makefile, a tab would turn a setting into a command.
    const continues =
      lines[at - 1]?.endsWith('\\') && source.text.includes('\\\n\t') && !source.text.includes('\\\n ');
    if (isMakefile(source.language) && isSetting(lines, at) && !continues) return line;
    const columns = indentOf(line);
    // The star of a block comment is aligned by one space, which is no level of indentation.
    const alignment = /^\s* \*/.test(line) && columns % 2 === 1 ? 1 : 0;
    return margin(Math.round((columns - alignment) * scale) + alignment, tabs) + line.trimStart();
  });
}

function margin(columns: number, tabs: boolean): string {
  if (!tabs) return ' '.repeat(columns);
  return '\t'.repeat(Math.floor(columns / TAB_WIDTH)) + ' '.repeat(columns % TAB_WIDTH);
}

/** Moves a line right, or left for a negative number of columns. */
export function shifted(line: string, columns: number, tabs: boolean): string {
  if (line.trim() === '') return '';
  if (columns === 0) return line;
  if (!tabs && columns > 0 && line.startsWith(' ')) return margin(columns, tabs) + line;
  // Spaces after tabs align the line, and stay spaces.
  if (tabs && columns > 0 && columns % TAB_WIDTH === 0 && line.startsWith('\t'))
    return margin(columns, tabs) + line;
  return margin(Math.max(0, indentOf(line) + columns), tabs) + line.slice(marginOf(line).length);
}
