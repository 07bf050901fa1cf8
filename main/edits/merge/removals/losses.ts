// What the gaps of a reading take out of the file for good, given all that the block adds elsewhere.
import { isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { collapses } from '../search/likeness.ts';
import { similarity, wordsIn } from '../similarity.ts';

export class Losses {
  readonly draft: Draft;
  readonly #addedTexts = new Set<string>();
  readonly #addedNames = new Set<string>();
  readonly changesBySegment = new Map<number, number>();
  readonly rewritten = new Set<Row>();
  readonly hasMarkers: boolean;

  /** The draft must know all removed rows by now. */
  constructor(draft: Draft) {
    this.draft = draft;
    const { snippet, source, pairs } = draft;
    this.hasMarkers = snippet.markers.length > 0;
    for (const row of snippet.rows) {
      const pair = pairs.get(row);
      if (pair?.kind === 'exact') continue;
      if (pair) this.rewritten.add(pair.old);
      this.#addedTexts.add(row.text);
      this.#addedNames.add(source.subjectOf(row)?.name ?? '');
      if (source.subjectOf(row.parent ?? row)?.kind === 'import')
        for (const word of wordsIn(row)) this.#addedNames.add(word);
      const segment = snippet.segments[row.index]!;
      this.changesBySegment.set(segment, (this.changesBySegment.get(segment) ?? 0) + 1);
    }
  }

  /** The rows that a gap loses for good. None, if they are only comments or the rest of a statement that became one line. */
  lostIn(gap: Gap): Row[] {
    const { snippet, source } = this.draft;
    const { row, old } = gap.above!;
    const lost = source.rows.slice(gap.from, gap.to).filter(({ text }) => !this.#addedTexts.has(text));
    const isCollapsed = gap.to <= old.last + 1 && collapses(row, old, snippet, source);
    return isCollapsed || lost.every(isComment) ? [] : lost;
  }

  /** The whole statements in a gap that declare something which the block does not declare again. */
  droppedIn(gap: Gap): Row[] {
    const { source } = this.draft;
    return statementsIn(source.rows, gap.from, gap.to).filter((row) => {
      const name = source.subjectOf(row)?.name;
      const body = source.rows.slice(row.index + 1, row.bodyEnd + 1);
      const valueOf = ({ code }: Row): string => code.slice(code.indexOf(':'));
      const isRenamed =
        body.length > 0
          ? body.every(({ text }) => this.#addedTexts.has(text))
          : source.language.content === 'style' &&
            gap.added.some((each) => valueOf(each) === valueOf(row) || similarity(each, row) >= 0.5);
      return row.last < gap.to && name !== undefined && !this.#addedNames.has(name) && !isRenamed;
    });
  }

  isUnusedImport(row: Row, gap: Gap): boolean {
    const { snippet, source, removed } = this.draft;
    const isImport = (each: Row | undefined): boolean =>
      each !== undefined && source.subjectOf(each)?.kind === 'import';
    if (!isImport(row)) return false;
    // Unchanged imports on both sides are quoted only to show what went from between them.
    const isQuoted = (pair: Pair | undefined): boolean => pair?.kind === 'exact' && isImport(pair.row);
    if (gap.to - gap.from === 1 && isQuoted(gap.below) && (isQuoted(gap.above) || isComment(gap.above!.row)))
      return true;
    // An include or a wildcard does not say what it brings in.
    if (/^(?:#|@|using|require)|\*/.test(row.code)) return gap.added.length === 0 && gap.to - gap.from === 1;
    const names = wordsIn({
      text: row.code.replace(
        /^from \S+|['"].*['"]|\w+(?:\.|::)|\b(?:import|from|as|type|use|const|require|static)\b/g,
        '',
      ),
    });
    const isUse = (use: Row): boolean => !isComment(use) && source.subjectOf(use)?.kind !== 'import';
    return (
      names.size > 0 &&
      [...names].every(
        (name) =>
          !source.withWord(name).some((use) => isUse(use) && !removed.has(use) && !this.rewritten.has(use)) &&
          !snippet.rows.some((use) => isUse(use) && wordsIn(use).has(name)),
      )
    );
  }
}
