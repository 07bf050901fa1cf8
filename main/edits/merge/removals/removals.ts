// Rows that a block skips between two quoted rows are deleted, unless it looks as if a marker was forgotten.
import { headOf, isCloser, isComment, statementsIn, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isSameSubject, isTerminal } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import { LARGEST_SILENT_REMOVAL } from '../search/costs.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { collapses } from '../search/likeness.ts';
import { hintsAtElision } from '../block/markers.ts';
import { coverage, similarity, wordsIn } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import { termsIn } from '../block/topics.ts';

const LONG_PASSAGE = 7;

/** Whether a comment says little but what some rows say, and is no mere copy of one. */
function describes({ text }: Row, rows: Row[]): boolean {
  const said = termsIn(text);
  const isCopy = rows.some(({ code }) => text.includes(code));
  return !isCopy && said.size > 0 && coverage(said, termsIn(rows.map(({ code }) => code).join(' '))) > 0.5;
}

/** Whether the comments that take the place of some code read as a marker in unknown words. */
function standsForCode({ added, below }: Gap, lost: Row[]): boolean {
  const isCommentedOut = lost.every(({ text }) =>
    added.some((row) => isComment(row) && row.text.endsWith(text)),
  );
  if (isCommentedOut) return false;
  const remarks = added.filter(
    (row) => isComment(row) && !row.inside && row.last === row.index && !/@ts-|lint/.test(row.text),
  );
  const isDescribed =
    remarks.length > 0 &&
    remarks.length === added.length &&
    remarks.length <= 2 &&
    !lost.some((old) => isComment(old) || remarks.some(({ text }) => text.includes(old.code)));
  const isNew = ({ text }: Row): boolean =>
    !lost.some((old) => isComment(old) && similarity(old, { text }) >= 0.5);
  const endsBlock = remarks.length > 0 && remarks.at(-1) === added.at(-1) && isCloser(below!.row);
  const opensLikeMarker = ({ text }: Row): boolean =>
    /^\W*(?:\.{3}|…|existing|rest of|既存|省略)/i.test(text);
  const namesLost = ({ text }: Row): boolean => {
    const said = termsIn(text).difference(termsIn(added.map(({ code }) => code).join(' ')));
    const named = lost.filter(({ code }) => !termsIn(code).isDisjointFrom(said));
    return named.length > 1 && named.length > lost.length / 2;
  };
  return (
    isDescribed ||
    (lost.length >= added.length && !lost.some(isComment) && remarks.some(namesLost)) ||
    (endsBlock && !lost.some(isComment)) ||
    remarks.some((row) => opensLikeMarker(row) && isNew(row)) ||
    (lost.length > added.length && remarks.some((row) => hintsAtElision(row.text) && isNew(row)))
  );
}

/** A `case` whose new end is also the end of the next one must not swallow that one. */
function joinsCases({ above, below, added }: Gap, lost: Row[]): boolean {
  const isCase = ({ code }: Row): boolean => code.startsWith('case ');
  const holdsEnd = (label: Row): boolean => isCase(label) && below!.old.index <= label.bodyEnd;
  return lost.some(holdsEnd) && below!.row.indent >= above!.row.indent && !added.some(isCase);
}

export class RemovalCheck {
  readonly #draft: Draft;
  readonly #addedTexts = new Set<string>();
  readonly #addedNames = new Set<string>();
  readonly #changesBySegment = new Map<number, number>();
  readonly #rewritten = new Set<Row>();
  readonly #hasMarkers: boolean;

  /** The draft must know all removed rows by now. */
  constructor(draft: Draft) {
    this.#draft = draft;
    const { snippet, source, pairs } = draft;
    this.#hasMarkers = snippet.markers.length > 0;
    for (const row of snippet.rows) {
      const pair = pairs.get(row);
      if (pair?.kind === 'exact') continue;
      if (pair) this.#rewritten.add(pair.old);
      this.#addedTexts.add(row.text);
      this.#addedNames.add(source.subjectOf(row)?.name ?? '');
      if (source.subjectOf(row.parent ?? row)?.kind === 'import')
        for (const word of wordsIn(row)) this.#addedNames.add(word);
      const segment = snippet.segments[row.index]!;
      this.#changesBySegment.set(segment, (this.#changesBySegment.get(segment) ?? 0) + 1);
    }
  }

  /** The rows that a gap loses for good. None, if they are only comments or the rest of a statement that became one line. */
  #lostIn(gap: Gap): Row[] {
    const { snippet, source } = this.#draft;
    const { row, old } = gap.above!;
    const lost = source.rows.slice(gap.from, gap.to).filter(({ text }) => !this.#addedTexts.has(text));
    const isCollapsed = gap.to <= old.last + 1 && collapses(row, old, snippet, source);
    return isCollapsed || lost.every(isComment) ? [] : lost;
  }

  /** What no odds would justify: a great loss, needed imports lost by a move, joined cases, or code given for a comment. */
  isForgotten(gap: Gap): boolean {
    const lost = this.#lostIn(gap);
    return (
      lost.length - gap.added.length > LARGEST_SILENT_REMOVAL ||
      (gap.added.length === 0 && lost.length < gap.to - gap.from && this.#neededImportsIn(gap).length > 1) ||
      this.#dropsUsedImports(gap) ||
      joinsCases(gap, lost) ||
      (lost.length > 0 && standsForCode(gap, lost) && !this.#isTooSmallToElide(gap, gap.below!, lost))
    );
  }

  /** `isSuspect` adds the weaker rules. */
  isUnusual(gap: Gap, isSuspect: boolean): boolean {
    const [above, below, lost] = [gap.above!, gap.below!, this.#lostIn(gap)];
    if (lost.length === 0) return false;
    return (
      this.#joinsDefinitions(gap) ||
      this.#lacksBounds(gap, above, below, lost) ||
      (isSuspect &&
        !this.#quotesSiblings(below, lost) &&
        (this.#emptiesBlock(gap, above, below, lost) ||
          this.#dropsUsedLocal(gap, below) ||
          this.#dropsDeclarations(gap, below, lost)))
    );
  }

  /** A model that has a marker, and copies a long passage, does not reach for other words to save a line or two. */
  #isTooSmallToElide({ added }: Gap, { row }: Pair, lost: Row[]): boolean {
    const { segments } = this.#draft.snippet;
    const length = segments.lastIndexOf(segments[row.index]!) - segments.indexOf(segments[row.index]!) + 1;
    return (
      this.#hasMarkers &&
      lost.length <= 2 &&
      length >= LONG_PASSAGE &&
      !added.some((each) => hintsAtElision(each.text) || (isComment(each) && describes(each, lost)))
    );
  }

  /**
   * A model that forgets markers shows only what it changes. One that marks its omissions, and in this segment
   * quotes unchanged statements beside the lost ones or further out, is copying the file line by line.
   */
  #quotesSiblings({ row, shift }: Pair, lost: Row[]): boolean {
    const { snippet, source, pairs } = this.#draft;
    if (!this.#hasMarkers) return false;
    const { rows, segments } = snippet;
    const [from, to] = [
      segments.indexOf(segments[row.index]!),
      segments.lastIndexOf(segments[row.index]!) + 1,
    ];
    const indent = Math.min(...lost.map((old) => old.indent)) - shift;
    const isQuoted = (each: Row): boolean => pairs.get(each)?.kind === 'exact';
    const outer = rows.slice(from, to).filter((each) => each.indent <= indent && isQuoted(each));
    return outer.some((each) => {
      const head = headOf(each);
      const isTorn = isCloser(head) || head.index < from;
      const shown = rows.slice(isTorn ? from : head.index, each.last + 1);
      const holdsGap = head.index < row.index && row.index <= each.last && !isTorn;
      return (
        (!isComment(each) || (each.last === to - 1 && snippet.markers[to] !== undefined)) &&
        !holdsGap &&
        source.subjectOf(head)?.kind !== 'import' &&
        shown.every(isQuoted) &&
        (isTorn
          ? each.index < row.index
          : each.last < to || pairs.get(each)!.old.last > pairs.get(each)!.old.index)
      );
    });
  }

  /** The end of one definition and the start of another, with neither on show, are lost by pairing with a twin. */
  #joinsDefinitions({ from, to }: Gap): boolean {
    const { source } = this.#draft;
    const lost = source.rows.slice(from, to);
    const isUnseen = (row: Row | undefined): boolean => row !== undefined && this.#draft.isHidden(row);
    return lost.some(
      (row) =>
        isDefinition(source.subjectOf(row)) &&
        isUnseen(row.closer) &&
        lost.some((each) => each.index < row.index && each.indent === row.indent && isUnseen(each.opener)),
    );
  }

  /** A changed row at the edge of a segment says where it belongs, not that the rows up to it should go. */
  #lacksBounds(gap: Gap, above: Pair, below: Pair, lost: Row[]): boolean {
    const { snippet, source, pairs } = this.#draft;
    const isEdge = ({ row, old, kind }: Pair, step: number): boolean =>
      kind === 'changed' &&
      !row.opener &&
      row.last === row.index &&
      !(step < 0 && row.index === 0 && old.index === 0 && !snippet.markers[0] && this.#hasMarkers) &&
      !snippet.rows.some(
        (each) =>
          (each.index - row.index) * step > 0 &&
          snippet.segments[each.index] === snippet.segments[row.index] &&
          pairs.has(each),
      );
    const endsFunction = source.subjectOf(below.row)?.kind === 'return';
    return lost.length > gap.added.length && (isEdge(above, -1) || (isEdge(below, 1) && !endsFunction));
  }

  /** A class, object or function that is shown with little but its change was not meant to lose the rest. */
  #emptiesBlock(gap: Gap, above: Pair, below: Pair, lost: Row[]): boolean {
    const { snippet, source, pairs } = this.#draft;
    const header = below.row.opener ?? below.row.parent;
    const old = header && pairs.get(header)?.old;
    if (!header || !old || snippet.segments[header.index] !== snippet.segments[below.row.index]) return false;
    const touchesEdge = above.row === header || below.row.opener === header;
    if (!touchesEdge || lost[0]!.parent !== old) return false;
    const shown = snippet.rows.slice(header.index + 1, header.bodyEnd + 1);
    const kept = shown.filter((row) => pairs.get(row)?.kind === 'exact' && !isCloser(row));
    const isChanged = shown.some((row) => pairs.get(row)?.kind !== 'exact');
    if (!holdsMembers(old, source.language)) {
      const isBare =
        kept.length === 0 &&
        /[{:]$|^def /.test(header.code) &&
        source.subjectOf(headOf(old))?.kind === 'function' &&
        !shown.some((row) => row.parent === header && (isTerminal(row) || this.#delegates(row, old)));
      return (
        isBare &&
        isComplete(headOf(header), snippet) &&
        (lost.length > 2 * shown.length + 2 ||
          lost.some((row) => row.parent === old && /^return \S/.test(row.code)))
      );
    }
    const isUnchanged = (row: Row): boolean =>
      snippet.rows
        .slice(row.index, row.last + 1)
        .every((each) => (pairs.get(each)?.kind ?? 'changed') !== 'changed');
    const quotesComment = isComment(below.row) && below.kind === 'exact' && lost.length <= 2;
    const members = statementsIn(snippet.rows, header.index + 1, header.bodyEnd + 1).filter(
      (row) => !isComment(row),
    );
    const dropped = this.#droppedIn(gap).length;
    if (
      !isChanged ||
      dropped === 0 ||
      quotesComment ||
      members.some(isUnchanged) ||
      (members.length > dropped + 1 && (this.#hasMarkers || gap.added.length >= lost.length))
    )
      return false;
    return (
      !this.#hasMarkers ||
      dropped > gap.added.filter((row) => row.parent === header).length ||
      (dropped > 1 &&
        source.language.content === 'data' &&
        gap.added.every((row) => !lost.some((each) => wordsIn(row).intersection(wordsIn(each)).size > 1)))
    );
  }

  /** A body that only calls another overload is short on purpose. */
  #delegates(row: Row, header: Row): boolean {
    return (
      row.code.startsWith('this(') ||
      row.code.startsWith(`${this.#draft.source.subjectOf(headOf(header))?.name}(`)
    );
  }

  /** The whole statements in a gap that declare something which the block does not declare again. */
  #droppedIn(gap: Gap): Row[] {
    const { source } = this.#draft;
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

  #dropsDeclarations(gap: Gap, below: Pair, lost: Row[]): boolean {
    const { snippet, source, removed } = this.#draft;
    const otherChanges =
      (this.#changesBySegment.get(snippet.segments[below.row.index]!) ?? 0) - gap.added.length;
    const dropped = this.#droppedIn(gap);
    const kindOf = (row: Row): string | undefined => source.subjectOf(row)?.kind;
    const isUnit = (row: Row): boolean =>
      row.last > row.index &&
      !row.parent?.code.endsWith('(') &&
      ['function', 'type', 'section'].includes(kindOf(row) ?? '');
    const isOverload = (row: Row): boolean =>
      source
        .withSubject(source.subjectOf(row)!)
        .some((old) => old.parent === row.parent && !removed.has(old));
    const losesItsUses = (row: Row): boolean => {
      const uses = source
        .withWord(source.subjectOf(row)!.name)
        .filter((use) => use.index < row.index || use.index > row.last);
      return uses.length > 0 && uses.every((use) => removed.has(use) || this.#rewritten.has(use));
    };
    const units = dropped.filter((row) => isUnit(row) && !losesItsUses(row) && !isOverload(row));
    const newUnits = gap.added.filter(
      (row) =>
        isDefinition(source.subjectOf(row)) ||
        (row.last > row.index && row.indent === below.row.indent && kindOf(row) === 'variable'),
    );
    if (units.length > newUnits.length && lost.length > gap.added.length * 1.2) {
      const isStillUsed = (row: Row): boolean =>
        source
          .withWord(source.subjectOf(row)!.name)
          .some(
            (use) =>
              !removed.has(use) &&
              !this.#rewritten.has(use) &&
              !isComment(use) &&
              !isSameSubject(source.subjectOf(use), source.subjectOf(row)),
          );
      const isEvident = !this.#hasMarkers || units.length > 2 || units.some(isStillUsed);
      if (this.#changedSides(gap) >= (isEvident ? 1 : 2)) return true;
    }
    if (
      !this.#hasMarkers &&
      lost[0]!.parent === undefined &&
      lost.length > gap.added.length &&
      otherChanges + gap.added.length > 0
    ) {
      if (
        dropped.some((row) => !losesItsUses(row) && !this.#isUnusedImport(row, gap)) ||
        (dropped.length === 0 && lost.some((row) => !isComment(row) && !isCloser(row) && !kindOf(row)))
      )
        return true;
    }
    return false;
  }

  /** A local variable that the block goes on to use cannot have been meant to go. */
  #dropsUsedLocal(gap: Gap, below: Pair): boolean {
    const { snippet, source } = this.#draft;
    const scopeStart = (row: Row): number => {
      let up = row.parent;
      while (up && source.subjectOf(headOf(up))?.kind !== 'function') up = up.parent;
      return up ? headOf(up).index : 0;
    };
    return this.#droppedIn(gap).some((row) => {
      const { kind, name } = source.subjectOf(row)!;
      const isLocal =
        (kind === 'variable' || kind === 'assignment') &&
        row.parent &&
        !row.parent.code.endsWith('(') &&
        !below.row.opener &&
        !holdsMembers(row.parent, source.language);
      if (
        !isLocal ||
        /^(?:const|let|var) [[{]/.test(row.code) ||
        source.withWord(name).find((use) => use.index >= scopeStart(row)) !== row ||
        snippet.rows
          .slice(0, below.row.index + 1)
          .some((each) => this.#draft.pairs.get(each)?.kind !== 'exact' && wordsIn(each).has(name))
      )
        return false;
      const declaration = new RegExp(`\\b(?:let|const|var|val|int|auto) ${RegExp.escape(name)}\\b`);
      const use = new RegExp(`(?<![.\\w])${RegExp.escape(name)}\\b`);
      return (
        snippet.rows
          .slice(below.row.index, (below.row.parent?.bodyEnd ?? below.row.index) + 1)
          .some((each) => use.test(each.code)) &&
        !snippet.rows.some(({ code }) => declaration.test(code) && source.withText(code).length === 0)
      );
    });
  }

  #neededImportsIn(gap: Gap): Row[] {
    return this.#droppedIn(gap).filter(
      (row) =>
        this.#draft.source.subjectOf(row)!.kind === 'import' &&
        !/^(?:#|@|using|require)|\*/.test(row.code) &&
        !this.#isUnusedImport(row, gap),
    );
  }

  /** A last import that was moved up would take all those between with it, though the code still needs them. */
  #dropsUsedImports(gap: Gap): boolean {
    const isLast = this.#draft.snippet.markers[gap.below!.row.index + 1] !== undefined;
    return gap.added.length === 0 && isLast && this.#neededImportsIn(gap).length > 3;
  }

  #isUnusedImport(row: Row, gap: Gap): boolean {
    const { snippet, source, removed } = this.#draft;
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
          !source
            .withWord(name)
            .some((use) => isUse(use) && !removed.has(use) && !this.#rewritten.has(use)) &&
          !snippet.rows.some((use) => isUse(use) && wordsIn(use).has(name)),
      )
    );
  }

  /** How many neighbours of the gap are shown for a change of their own, rather than as context for a deletion. */
  #changedSides({ above, below, added }: Gap): number {
    const { snippet, pairs } = this.#draft;
    const isChanged = (row: Row): boolean =>
      snippet.rows.slice(row.index, row.last + 1).some((each) => pairs.get(each)?.kind !== 'exact');
    let upper = above!.row;
    while (upper.parent && upper.indent > below!.row.indent) upper = upper.parent;
    const lower =
      snippet.rows.slice(below!.row.index).find((row) => !isComment(row) && !row.code.startsWith('@')) ??
      below!.row;
    const isHeader = upper === lower.parent;
    const isEnd = lower.opener !== undefined;
    const isWhole = (row: Row): boolean =>
      snippet.segments[row.index] === snippet.segments[row.last] && !isCloser(row);
    const upperChanged =
      added.length > 0 || (!isHeader && isWhole(headOf(upper)) && isChanged(headOf(upper)));
    const lowerChanged = !isEnd && isChanged(lower);
    const followsImports = this.#draft.source.subjectOf(headOf(upper))?.kind === 'import';
    return (
      Number(upperChanged || (lowerChanged && (isHeader || followsImports))) +
      Number(lowerChanged || (upperChanged && isEnd && added.length === 0))
    );
  }
}
