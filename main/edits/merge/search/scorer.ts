// Says how much each step of a reading speaks for it or against it.
import { headOf, isClause, isCloser, type Row } from '../../../syntax/outline.ts';
import { isDefinition, isTerminal } from '../../../syntax/statements.ts';
import { landmarksOf, weightsOf } from '../doubts/context.ts';
import {
  COST,
  LARGEST_SILENT_REMOVAL,
  MARKED_END_GAIN,
  OWN_CLOSER_GAIN,
  SAME_END_GAIN,
  SAME_START_GAIN,
  TELLING_GAIN,
} from './costs.ts';
import { collapses, MARGIN, type Likeness } from './likeness.ts';
import type { Reading, Scope } from './reading.ts';
import { codeOf, stemsOf, wordCount } from '../similarity.ts';
import { isComplete, type Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

/** A row of the block and a row of the file that might be paired. */
export interface Step {
  row: Row;
  old: Row;
  likeness: Likeness;
  isContext: boolean;
  /** No reading may leave it out. */
  isPinned: boolean;
}

const CONTROL = /^(?:if|elif|except|for|while|with)\b/;
const BARE_EXIT = /^(?:break|continue|return(?: \w+)?);?$/;
const NEAR_HEADER = 3;

const clauseOf = (row: Row): Row => (CONTROL.test(row.code) ? row : headOf(row));

const mix = (hash: number, value: number): number =>
  Math.imul(hash ^ (value + 1), 0x01000193) ^ (hash >>> 15);

export class Scorer {
  readonly #snippet: Snippet;
  readonly #source: Source;
  readonly #balance: number[];
  readonly #oldBalance: number[];
  /** For each row, the index of the first row after its segment. */
  readonly #segmentEnd: number[];
  readonly #isDedented: boolean;
  readonly #landmarks: Set<Row>;
  readonly #segmentsWithNews: Set<number>;
  readonly weights: number[];

  constructor(snippet: Snippet, source: Source) {
    this.#snippet = snippet;
    this.#source = source;
    this.#segmentEnd = snippet.rows.map(() => 0);
    this.weights = weightsOf(snippet, source);
    this.#landmarks = landmarksOf(snippet, source);
    this.#segmentsWithNews = new Set(
      snippet.segments.filter((_, at) => source.withText(snippet.rows[at]!.text).length === 0),
    );
    this.#balance = snippet.balances;
    this.#oldBalance = source.balances;
    this.#isDedented = snippet.rows.some((row) => row.indent === 0);
    for (let at = snippet.rows.length - 1; at >= 0; at--) {
      this.#segmentEnd[at] = snippet.markers[at + 1] ? at + 1 : (this.#segmentEnd[at + 1] ?? at + 1);
    }
  }

  /** The reading that goes on from `from` by this step, if that makes sense. */
  extend(from: Reading, step: Step): Reading | undefined {
    const { row, old, likeness, isContext } = step;
    const { segments, markers } = this.#snippet;
    const [at, oldAt] = [from.row?.index ?? -1, from.old?.index ?? -1];
    const continues = at >= 0 && segments[at] === segments[row.index];
    const skips = old.index > oldAt + 1;
    const isChanged = likeness.kind === 'changed';
    const weight = isContext ? 1 : this.weights[row.index]!;

    let cost = continues ? this.#removalCost(from, step, weight) : this.#markerCost(from, step);
    if (cost === Infinity) return undefined;
    const nesting = this.#nest(continues ? from.scope : this.#asLocators(from), step);
    let { scope } = nesting;
    let gain = this.#gainOf(step, nesting.opener, continues);
    if (gain === undefined) return undefined;
    if (scope && segments[scope.row.index] === segments[row.index]) gain *= scope.likeness.trust;
    cost += nesting.cost;

    // Under a new header, a row of the file is either being wrapped, or merely repeated in new code.
    let shift = row.inside ? from.shift : old.indent - row.indent;
    const wrapper = this.#newWrapper(row, scope);
    if (wrapper) {
      const isWrapped = !from.row || old.indent - wrapper.indent === from.shift || at > wrapper.index;
      const isClosed = isComplete(wrapper, this.#snippet);
      // Every guard ends alike, so a new one's `return` is no reason to remove the lines above an old one.
      if (isClosed && !step.isPinned && (isChanged || (continues && skips && BARE_EXIT.test(row.code))))
        return undefined;
      if (isClosed && !(continues && this.#isUnderNewHeader(step, oldAt)))
        gain *= isWrapped && !(continues && skips) ? 0.6 : 0.2;
      if (isWrapped) shift = from.row ? from.shift : old.indent - wrapper.indent;
    }
    if (shift !== from.shift) {
      const mayBeDedented = !from.row && this.#isDedented;
      if (isChanged && !mayBeDedented && !isDefinition(this.#source.subjectOf(row))) return undefined;
      cost += mayBeDedented && shift > 0 && !isBare(row) ? COST.dedent : weight * COST.shift;
    }

    const isEdge =
      segments[row.index - 1] !== segments[row.index] || this.#segmentEnd[row.index] === row.index + 1;
    if (isContext && gain >= TELLING_GAIN && this.#landmarks.has(row)) gain += COST.unquotedLandmark;
    if (isEdge && likeness.kind === 'exact' && gain >= 3) gain += COST.unquotedEdge;

    const hadChange = continues
      ? from.hasChange || skips || row.index > at + 1
      : row.index > 0 && !markers[row.index];
    const hasChange = hadChange || likeness.kind !== 'exact' || (continues && shift !== from.shift);
    if (row.last > row.index) {
      scope = { row, old, likeness, escapeCost: hadChange ? COST.escapeContext : COST.escape, outer: scope };
    }
    const isWhole =
      isChanged &&
      this.#segmentEnd[row.index] === row.index + 1 &&
      collapses(row, old, this.#snippet, this.#source);
    const opened = this.#balance[row.index]! - this.#balance[at + 1]!;
    const removed = continues ? this.#oldBalance[old.index]! - this.#oldBalance[oldAt + 1]! : 0;
    return {
      row,
      old,
      kind: likeness.kind,
      isDoubtful: isChanged && likeness.gain < MARGIN,
      previous: from,
      score: from.score + weight * gain - cost,
      shift,
      imbalance:
        from.imbalance +
        opened -
        removed +
        (likeness.kind === 'exact' || isWhole ? 0 : row.balance - old.balance),
      hasChange,
      isIdle: from.isIdle && !hasChange && !wrapper && row.index === at + 1,
      scope,
      signature: continues
        ? from.signature
        : mix(mix(mix(mix(from.signature, at), oldAt), row.index), old.index),
    };
  }

  /** The score of a reading that pairs no further rows. */
  finish(reading: Reading): number {
    const { rows, markers } = this.#snippet;
    const at = reading.row?.index ?? -1;
    const imbalance = reading.imbalance + this.#balance[rows.length]! - this.#balance[at + 1]!;
    const isBalanced = imbalance === 0 || imbalance === -this.#oldBalance.at(-1)!;
    let score = reading.score - this.#segmentEndCost(reading) - (isBalanced ? 0 : COST.unbalancedResult);
    for (let scope = this.#asLocators(reading); scope; scope = scope.outer)
      score -= this.#unpairedCost(scope);
    if (reading.isIdle && at === rows.length - 1) score -= COST.idleSegment;
    if (reading.old?.index === this.#source.rows.length - 1) {
      if (markers[rows.length]) score -= COST.emptyMarker;
      else if (reading.kind === 'changed' && at === rows.length - 1 && !markers[at]) {
        const { row, old } = reading.previous!;
        const followsOn = markers.length > 0 && row?.index === at - 1 && old?.index === reading.old.index - 1;
        score += followsOn ? MARKED_END_GAIN : SAME_END_GAIN;
      }
    }
    return score;
  }

  /** Within a segment, the file's rows between two pairs are removed. */
  #removalCost(from: Reading, { row, old, likeness }: Step, weight: number): number {
    const skipped = old.index - from.old!.index - 1;
    if (skipped === 0) return 0;
    const leavesBlock = row.parent === from.row!.parent && old.parent !== from.old!.parent;
    if (likeness.kind === 'changed' && !row.opener && (likeness.gain < 3 || leavesBlock)) return Infinity;
    const added = row.index - from.row!.index - 1;
    const own =
      from.row === row.parent ? from.old : from.row!.parent === row.parent ? from.old!.parent : undefined;
    // Skipping from one comment into the next removes a member; only leaving the block around both is a join.
    const block = row.inside ? own?.parent : own;
    const joins =
      block &&
      block.last < old.index &&
      !isCloser(row) &&
      old.indent > block.indent &&
      (old.parent?.index ?? -1) > block.last;
    const { markers, segments } = this.#snippet;
    const repeatsCloser =
      added === 0 &&
      markers[from.row!.index] !== undefined &&
      isCloser(from.row!) &&
      this.#source.rows[old.index - 1]!.text === from.row!.text &&
      this.#segmentsWithNews.has(segments[row.index]!);
    return (
      (repeatsCloser ? COST.repeatedCloser : 0) +
      weight * COST.removal +
      Math.min(skipped, COST.mostRemovedRows) * COST.removedRow +
      (skipped - added > LARGEST_SILENT_REMOVAL ? COST.implausibleRemoval : 0) +
      (joins ? weight * COST.joinedBlocks : 0)
    );
  }

  /** Between segments, and above the first, the file's rows stay. */
  #markerCost(from: Reading, { row, old, likeness }: Step): number {
    const { rows, segments } = this.#snippet;
    if (!from.row && segments[row.index] === 0) {
      return likeness.kind === 'changed' && row.index === old.index ? -SAME_START_GAIN : 0;
    }
    const cost = this.#segmentEndCost(from) + (this.#skipsHeader(from, row) ? COST.escapeLocator : 0);
    if (old.index > (from.old?.index ?? -1) + 1) return cost;
    const isQuoted = (each: Row): boolean =>
      this.#source.withText(each.text).length === 1 && wordCount(each) > 1;
    const unpaired = rows.slice((from.row?.index ?? -1) + 1, row.index);
    if (unpaired.some(isQuoted)) return cost + COST.misplacedMarker;
    const replacesAllHidden =
      likeness.kind === 'changed' &&
      from.row === row.parent &&
      from.row !== undefined &&
      (likeness.gain < MARGIN || row.code.includes('(')) &&
      !this.#source.subjectOf(row) &&
      row.last === row.index;
    const replacedAllHidden =
      from.isDoubtful &&
      row.opener !== undefined &&
      from.previous?.row === row.opener &&
      from.row!.index === row.opener.index + 1 &&
      from.row!.index === row.index - 1 &&
      from.old!.index === from.previous.old!.index + 1;
    return cost + (replacesAllHidden || replacedAllHidden ? COST.pointlessMarker : COST.emptyMarker);
  }

  /** A definition of the file that the block opens above a marker is where the rows under it belong. */
  #skipsHeader(from: Reading, row: Row): boolean {
    const { segments } = this.#snippet;
    for (let up = row.parent; up && up.index > (from.row?.index ?? -1); up = up.parent) {
      const isKnown = this.#source.withText(up.text).length > 0 && isDefinition(this.#source.subjectOf(up));
      if (isKnown && segments[up.index] !== segments[row.index] && up.indent < row.indent) return true;
    }
    return false;
  }

  /** Leaves the scopes that end before this step, in the block or in the file. `opener` is one that it closes. */
  #nest(
    innermost: Scope | undefined,
    { row, old }: Step,
  ): { scope: Scope | undefined; opener: Scope | undefined; cost: number } {
    let [scope, cost, escape] = [innermost, 0, 0];
    let opener: Scope | undefined;
    for (; scope && row.index > scope.row.bodyEnd && !opener; scope = scope.outer) {
      const goesOn = scope.row.last === row.index || (isClause(row) && headOf(row) === headOf(scope.row));
      const endsNewClause = goesOn && scope.old.closer === old && row.opener !== undefined;
      if (scope.row.closer === row || endsNewClause) opener = scope;
      else if (scope.row.closer && row.index < scope.row.closer.index) break;
      else cost += this.#unpairedCost(scope);
    }
    for (; scope && old.index > scope.old.last; scope = scope.outer)
      escape = Math.max(escape, scope.escapeCost);
    if (opener && opener.old.closer !== old) {
      const hasPurpose = this.#segmentsWithNews.has(this.#snippet.segments[row.index]!);
      escape = Math.max(escape, opener.escapeCost, hasPurpose ? 0 : COST.idleEscape);
    }
    return { scope, opener, cost: cost + escape };
  }

  /** Closers all look alike, so theirs depends on what became of the row that they close. */
  #gainOf({ row, old, likeness }: Step, opener: Scope | undefined, continues: boolean): number | undefined {
    const { segments } = this.#snippet;
    const isChanged = likeness.kind === 'changed';
    // A chain of clauses that starts behind a marker is the file's, and so is the row that carries it on.
    const hasOpenerNearby =
      row.opener !== undefined &&
      segments[row.opener.index] === segments[row.index] &&
      !(isClause(headOf(row)) && this.#snippet.markers[headOf(row).index]);
    if (opener?.old.closer === old) {
      // A closer that had to come says nothing more about a header that is in doubt.
      const isInDoubt = opener.likeness.kind === 'changed' || (isChanged && row.last > row.index);
      return isInDoubt && hasOpenerNearby ? 0.1 : Math.max(likeness.gain, 3) + OWN_CLOSER_GAIN;
    }
    if (isChanged && isCloser(row) && likeness.gain < MARGIN) return undefined;
    if (hasOpenerNearby && isBare(row)) return continues ? 0.1 : -3;
    return likeness.gain;
  }

  #segmentEndCost({ row, imbalance, hasChange, scope }: Reading): number {
    if (!row) return 0;
    const end = this.#segmentEnd[row.index]!;
    const isUnbalanced = imbalance + this.#balance[end]! - this.#balance[row.index + 1]! !== 0;
    const isIdle =
      !hasChange && end === row.index + 1 && !isCloser(row) && scope?.row !== row && row.parent !== undefined;
    return (isUnbalanced ? COST.unbalancedSegment : 0) + (isIdle ? COST.idleSegment : 0);
  }

  #unpairedCost({ row, old, escapeCost }: Scope): number {
    const { segments, markers } = this.#snippet;
    if (!row.closer || !old.closer || !isCloser(row.closer) || !isCloser(old.closer)) return 0;
    if (markers[row.closer.index] && row.closer.last === row.closer.index) return COST.surplusCloser;
    const isSure = escapeCost === COST.escapeLocator || segments[row.index] === segments[row.closer.index];
    return isSure ? COST.unpairedCloser : 0;
  }

  /** Headers in a segment that changes nothing but themselves are there to say where the next change is. */
  #asLocators({ row, scope, hasChange, kind }: Reading): Scope | undefined {
    const { segments, markers, language } = this.#snippet;
    if (!row || !scope || this.#segmentEnd[row.index] !== row.index + 1) return scope;
    if (hasChange && !(kind === 'changed' && scope.row === row && scope.escapeCost === COST.escape))
      return scope;
    const marker = markers[row.index + 1];
    const isTable = language.nesting === 'headings' && language.content === 'data';
    const promote = (each: Scope | undefined): Scope | undefined => {
      if (!each || segments[each.row.index] !== segments[row.index]) return each;
      const isInside =
        marker === undefined || isTable || marker.indent > each.row.indent || each.row.closer !== undefined;
      return {
        ...each,
        escapeCost: isInside ? COST.escapeLocator : each.escapeCost,
        outer: promote(each.outer),
      };
    };
    return promote(scope);
  }

  /** Whether the first row of a body is quoted under a rewritten `if` or loop. A guard's body says too little. */
  #isUnderNewHeader({ row, old }: Step, oldAt: number): boolean {
    const [header, oldHeader] = [clauseOf(row.parent!), old.parent && clauseOf(old.parent)];
    return (
      oldHeader !== undefined &&
      oldHeader.index > oldAt &&
      oldHeader.index <= oldAt + NEAR_HEADER &&
      CONTROL.test(header.code) &&
      CONTROL.exec(header.code)![0] === CONTROL.exec(oldHeader.code)?.[0] &&
      this.#source.withText(old.text).length === 1 &&
      wordCount(old) > 1 &&
      !stemsOf(header.code).isDisjointFrom(stemsOf(codeOf(oldHeader, this.#source.rows, old.index))) &&
      (!isTerminal(old) || (row.last === row.index && this.#snippet.rows[row.index + 1]?.opener !== header))
    );
  }

  /** The outermost header above `row` in its segment that pairs with nothing. */
  #newWrapper(row: Row, scope: Scope | undefined): Row | undefined {
    const { segments, language } = this.#snippet;
    let wrapper: Row | undefined;
    if (language.nesting === 'headings') return undefined;
    for (let up = row.parent; up && up.index > (scope?.row.index ?? -1); up = up.parent) {
      if (segments[up.index] === segments[row.index] && !row.inside) wrapper = up;
    }
    return wrapper;
  }
}

/** A closer that says nothing of its own, unlike `} else if (ready) {`. */
const isBare = (row: Row): boolean =>
  row.code === '{' || (isCloser(row) && wordCount({ text: row.code }) < 2);
