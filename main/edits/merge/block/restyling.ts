// A block's indentation is brought into the file's style, unless the other style may be the very change that is meant.
import { isCloser, type Row } from '../../../syntax/outline.ts';
import { Refused } from '../result.ts';
import { segmentsOf, type Snippet } from './snippet.ts';
import { isMakefile, type Source } from '../source.ts';

/** A file keeps to tabs if it has a few lines with tabs, and this many more for each line with spaces. */
const TABS_PER_STRAY = 6;
const FEW = 3;

const needsTabs = ({ language }: Source): boolean => isMakefile(language) || language.name === 'go';

/** Whether a block is the whole file over again, with nothing new but its style. */
export function isOnlyRestyled({ rows, markers, isRestyled }: Snippet, source: Source): boolean {
  return (
    isRestyled &&
    !needsTabs(source) &&
    markers.length === 0 &&
    rows.length === source.rows.length &&
    rows.every((row) => row.text === source.rows[row.index]!.text)
  );
}

/** Spaces for tabs are a slip if the block's context has them too, or if the rest of the file keeps to tabs. */
export function refuseMeantSpaces(snippet: Snippet, source: Source): void {
  if (!snippet.isRestyled || !source.usesTabs || needsTabs(source)) return;
  const hasTab = ({ line }: Row): boolean => source.lines[line]!.startsWith('\t');
  const isInContext = segmentsOf(snippet)
    .flatMap((rows) => [rows[0]!, rows.at(-1)!])
    .some((row) => !isCloser(row) && source.withText(row.text).some(hasTab));
  const shown = new Set(snippet.rows.map(({ text }) => text));
  const others = source.rows.filter((row) => row.indent > 1 && !row.inside && !shown.has(row.text));
  const tabs = others.filter(hasTab).length;
  if (isInContext || tabs >= FEW + TABS_PER_STRAY * (others.length - tabs)) return;
  const respaced = snippet.rows.filter(({ line }) => snippet.lines[line]!.startsWith('\t'));
  if (respaced.length > FEW) throw new Refused('ambiguous', respaced[0]!.text);
}
