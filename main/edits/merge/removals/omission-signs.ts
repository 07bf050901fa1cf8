// What speaks for rows between two quoted ones having been passed over, rather than deleted. omission-weights.ts explains each sign.
import {
  headOf,
  isAnnotation,
  isCloser,
  isComment,
  preambleOf,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isTerminal } from '../../../syntax/statements.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import type { OmissionSigns } from './omission-weights.ts';
import { coverage, wordsIn } from '../similarity.ts';
import { isComplete, segmentsOf } from '../block/snippet.ts';
import { firstAfter } from '../source.ts';

const MOST_NAMES = 8;
const LONGEST_CONTEXT = 8;
const DOCSTRING = /^r?"""/;
const TASK = /\b(?:TODO|FIXME|XXX|HACK|noqa)\b|@ts-|lint|FlowFixMe|type: ignore/;
const IMPORT_WORDS =
  /^from \S+|['"<].*['">]|\w+(?:\.|::|\\)|\b(?:import|from|as|type|use|const|require|static|using|include)\b/g;

const wordsOf = (rows: Row[]): Set<string> => wordsIn({ text: rows.map(({ text }) => text).join(' ') });

export class OmissionReader {
  readonly #draft: Draft;
  readonly #news: Row[];
  readonly #newWords: Set<string>;
  readonly #words: Set<string>;
  readonly #declared: Set<string>;
  readonly #rewritten: Set<Row>;
  readonly #ofBlock: OmissionSigns;

  constructor(draft: Draft, gaps: Gap[]) {
    const { snippet, source, pairs } = draft;
    this.#draft = draft;
    this.#news = snippet.rows.filter((row) => !this.#isQuoted(row));
    this.#newWords = wordsOf(this.#news);
    this.#words = wordsOf(snippet.rows.filter((row) => !isComment(row)));
    this.#declared = new Set(this.#news.flatMap((row) => this.#namesIn([row])));
    this.#rewritten = new Set(this.#news.flatMap((row) => pairs.get(row)?.old ?? []));
    const olds = [...pairs.values()].map(({ old }) => old);
    const skipsComments = ({ from, to }: Gap): boolean => source.rows.slice(from, to).some(isComment);
    this.#ofBlock = {
      is: true,
      ...this.#endSigns(),
      hasNews: this.#news.length > 0,
      news: Math.log1p(this.#news.length),
      quotes: Math.log1p(snippet.rows.length - this.#news.length),
      quotedComments: Math.log1p(olds.filter(isComment).length),
      bareGaps: Math.log1p(gaps.filter(({ added }) => added.length === 0).length),
      commentGaps: Math.log1p(gaps.filter(skipsComments).length),
      unmarked: snippet.markers.length === 0,
      unmarkedStart: !snippet.markers[0] && olds[0]!.index > 0,
      unmarkedEnd: !snippet.markers[snippet.rows.length] && olds.at(-1)!.index < source.rows.length - 1,
    };
  }

  #isQuoted(row: Row): boolean {
    return (this.#draft.pairs.get(row)?.kind ?? 'changed') !== 'changed';
  }

  #endSigns(): OmissionSigns {
    const { snippet } = this.#draft;
    let [cut, context, changed] = [0, 0, 0];
    for (const rows of segmentsOf(snippet)) {
      const [first, last] = [rows[0]!, rows.at(-1)!];
      const isCutAbove =
        !headOf(first).parent &&
        rows.some((row) => row.indent < first.indent && headOf(row).index >= first.index && !row.parent);
      const isCutBelow =
        isComment(last) || isAnnotation(last) || (last.last === last.index && last.balance > 0);
      cut += Number(isCutAbove) + Number(isCutBelow);
      for (const end of [first, last]) {
        if (!this.#isQuoted(end)) changed++;
        else if (
          !this.#hasPurpose(headOf(end)) &&
          !isCloser(end) &&
          this.#draft.pairs.get(end)!.old.index > 0
        )
          context++;
      }
    }
    return { cutEnds: Math.log1p(cut), contextEnds: Math.log1p(context), changedEnds: Math.log1p(changed) };
  }

  /** Whether a statement is shown for a reason of its own: a change in it. */
  #hasPurpose(head: Row): boolean {
    return (this.#news[firstAfter(this.#news, head.index - 1)]?.index ?? Infinity) <= head.last;
  }

  /** How many unchanged rows, other than the frame around the gap, lead from it towards an end of its segment. */
  #contextFrom(start: Row, step: 1 | -1): { length: number; reachesEnd: boolean } {
    const { rows, segments } = this.#draft.snippet;
    let [at, length] = [start.index, 0];
    for (; segments[at] === segments[start.index] && this.#isQuoted(rows[at]!); at += step)
      if (length < LONGEST_CONTEXT && !isCloser(rows[at]!) && rows[at]!.last === at) length++;
    return { length, reachesEnd: segments[at] !== segments[start.index] };
  }

  #namesIn(statements: Row[]): string[] {
    const { source } = this.#draft;
    const names = statements.slice(0, MOST_NAMES).flatMap((row) => {
      const subject = source.subjectOf(row);
      if (subject?.kind === 'import') return [...wordsIn({ text: row.code.replace(IMPORT_WORDS, ' ') })];
      return subject && subject.kind !== 'return' && subject.kind !== 'section'
        ? (/[\w$]+$/.exec(subject.name) ?? [])
        : [];
    });
    return names.slice(0, MOST_NAMES);
  }

  #usesOf(statements: Row[]): OmissionSigns {
    const { source, removed } = this.#draft;
    const names = this.#namesIn(statements).filter((name) => !this.#declared.has(name));
    const isNeeded = (row: Row): boolean => /^(?:import|variable)$/.test(source.subjectOf(row)?.kind ?? '');
    const usesOf = (name: string): Row[] => source.withWord(name).filter((use) => !isComment(use));
    const isGone = (use: Row): boolean => removed.has(use) || this.#rewritten.has(use);
    return {
      usedInBlock: names.some((name) => this.#words.has(name)),
      overloads: statements.slice(0, MOST_NAMES).some((row) => {
        const subject = source.subjectOf(row);
        return (
          subject?.kind === 'function' &&
          source.withSubject(subject).some((old) => old.parent === row.parent && !removed.has(old))
        );
      }),
      neededInBlock: this.#namesIn(statements.filter(isNeeded)).some(
        (name) => names.includes(name) && this.#words.has(name),
      ),
      usedInFile: Math.log1p(names.filter((name) => !usesOf(name).every(isGone)).length),
      usesRemoved: names.some((name) => usesOf(name).length > 1 && usesOf(name).every(isGone)),
    };
  }

  signsOf({ above, below, added, from, to }: Gap): OmissionSigns {
    const { snippet, source } = this.#draft;
    const lost = source.rows.slice(from, to);
    const statements = statementsIn(source.rows, from, to).filter((row) => !isComment(row));
    const [top, bottom] = [above!.row, below!.row];
    let upper = top;
    while (upper.parent && upper.indent > bottom.indent && !isCloser(bottom)) upper = upper.parent;
    const opens = top === bottom.parent || top === bottom.opener || top === added[0]?.parent;
    const closes = bottom.opener !== undefined;
    let lower = bottom;
    while ((isComment(lower) || isAnnotation(lower)) && snippet.rows[lower.index + 1])
      lower = snippet.rows[lower.index + 1]!;
    const hasAbove = !opens && this.#hasPurpose(headOf(upper));
    const hasBelow = !closes && this.#hasPurpose(lower);
    const [before, after] = [this.#contextFrom(top, -1), this.#contextFrom(bottom, 1)];
    const isRemark = lost.every((row) => isComment(row) || row.inside || DOCSTRING.test(row.code));
    const { parent } = lost[0]!;
    const isInBody = parent !== undefined && !isRemark && !holdsMembers(parent, source.language);
    const kinds = statements.map((row) => source.subjectOf(row));
    return {
      ...this.#ofBlock,
      ...this.#usesOf(statements),
      lost: Math.log1p(lost.length),
      replaced: isInBody && added.length > 0 && added.length * 3 >= lost.length,
      endReplaced:
        (lost.some(isTerminal) && (added.some(isTerminal) || isTerminal(bottom))) ||
        (isTerminal(bottom) && !this.#isQuoted(bottom) && !isRemark),
      restated: coverage(wordsOf(lost), this.#newWords),
      restatedHere: coverage(wordsOf(lost), wordsOf(added)),
      torn:
        statements.some((row) => row.last >= to || row.opener !== undefined || isCloser(row)) ||
        lost[0]!.inside !== undefined,
      remark: isRemark,
      remarkOnPurpose: isRemark && hasBelow,
      remarkReplaced: isRemark && added.some(isComment),
      task: lost.some((row) => isComment(row) && TASK.test(row.text)),
      documentation:
        !added.some((row) => isComment(row) || row.inside || DOCSTRING.test(row.code)) &&
        (DOCSTRING.test(lost[0]!.code) || (isComment(lost.at(-1)!) && isDefinition(source.subjectOf(lower)))),
      annotation: isAnnotation(lost.at(-1)!) && !added.some(isAnnotation),
      heading:
        isComment(lost.at(-1)!) && preambleOf(source.rows, below!.old).index < to && !added.some(isComment),
      imports: kinds.some((kind) => kind?.kind === 'import'),
      definitions: Math.log1p(kinds.filter(isDefinition).length),
      opens,
      closes,
      startsFile: above!.old.index === 0,
      purposeAbove: hasAbove,
      purposeBelow: hasBelow,
      partBelow: hasBelow && !isComplete(lower, snippet),
      changedAbove: !this.#isQuoted(top),
      changedBelow: !this.#isQuoted(bottom),
      contextAbove: Math.log1p(before.length),
      contextBelow: Math.log1p(after.length),
      quotedAbove: !opens && !hasAbove && !isComment(top) && above!.old.index > 0,
      quotedBelow: !closes && !hasBelow,
      endBelow: after.reachesEnd,
      idleSegment: before.reachesEnd && after.reachesEnd && added.length === 0,
    };
  }
}
