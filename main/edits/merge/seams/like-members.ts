// A new member between two markers goes beside the members that are most like it, where the file shows an order.
import { mainRowOf, preambleOf, statementsIn, type Row } from '../../../syntax/outline.ts';
import type { Draft } from '../planning/draft.ts';
import { namesList } from '../block/markers.ts';
import type { Source } from '../source.ts';

const keysUnder = (row: Row, rows: readonly Row[], source: Source): Set<string> =>
  new Set(
    statementsIn(rows, row.index + 1, row.bodyEnd + 1).flatMap((each) => {
      const subject = source.subjectOf(each);
      return subject?.kind === 'key' || subject?.kind === 'assignment' ? subject.name : [];
    }),
  );

const firstWordOf = ({ code }: Row): string => code.split(' ')[0]!;

/** Imports and dependencies are mostly kept in alphabetical order. */
function placeInOrder(main: Row, siblings: Row[], { rows }: Source): number | undefined {
  const sortKey = ({ code }: Row): string => code.toLowerCase();
  const isSorted = siblings.every((row, at) => at === 0 || sortKey(siblings[at - 1]!) < sortKey(row));
  const next = isSorted ? siblings.slice(1).find((row) => sortKey(main) < sortKey(row)) : undefined;
  return next && sortKey(siblings[0]!) < sortKey(main) ? preambleOf(rows, next).index : undefined;
}

/** Undefined if nothing speaks against the usual place for its kind. */
export function placeAmongLike({ snippet, source }: Draft, rows: Row[], siblings: Row[]): number | undefined {
  const main = mainRowOf(rows);
  const subject = source.subjectOf(main);
  const afterLast = (isAlike: (row: Row) => boolean): number | undefined => {
    const last = siblings.findLast(isAlike);
    return last && last.last + 1;
  };
  if (main.code.startsWith('import static '))
    return afterLast(({ code }) => code.startsWith('import static '));

  if (source.language.grammar === 'python' && subject?.kind === 'import' && !main.code.startsWith('from .'))
    return afterLast((row) => source.subjectOf(row)?.kind === 'import' && !row.code.startsWith('from .'));

  const below = snippet.markers[rows.at(-1)!.index + 1]!;
  if (below.indent !== main.indent || subject?.kind === 'import') return undefined;
  if (/^import \($|[dD]ependencies": \{$/.test(main.parent?.code ?? ''))
    return placeInOrder(main, siblings, source);

  const base = /(?: extends|\) :) \w+$/.exec(main.code)?.[0];
  if (base) return afterLast(({ code }) => code.endsWith(base));
  // Not among the computed properties of Swift and Kotlin, nor outside the namespace that holds a file's constants.
  if (
    subject?.kind === 'variable' &&
    main.last === main.index &&
    /^(?:swift|kt|cpp|cc)$/.test(source.language.name)
  )
    return afterLast(
      (row) =>
        row.last === row.index &&
        source.subjectOf(row)?.kind === 'variable' &&
        (row.parent !== undefined || firstWordOf(row) === firstWordOf(main)),
    );

  const keys = subject?.kind === 'function' ? new Set() : keysUnder(main, snippet.rows, source);
  if (keys.size > 1 && source.language.content !== 'style')
    return afterLast((row) => keysUnder(row, source.rows, source).intersection(keys).size > keys.size / 2);

  // "...other methods..." below a new method says that it is not the last.
  const verbOf = (row: Row): string | undefined => /^[a-z]{3,}/.exec(source.subjectOf(row)?.name ?? '')?.[0];
  return subject?.kind === 'function' && verbOf(main) && namesList(below.text)
    ? afterLast((row) => row !== siblings.at(-1) && verbOf(row) === verbOf(main))
    : undefined;
}
