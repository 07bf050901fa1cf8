// Where the block's text meets hidden text with no quotation between: is it new, or a new version of what is there?
import {
  headOf,
  isCloser,
  isComment,
  isStatement,
  mainRowOf,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers, isSameSubject, isTerminal, type Subject } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, PlacedInsertion } from '../planning/draft.ts';
import { closeness, closestPair, exchangedWords, hiddenFrom, hiddenLike } from '../seams/neighbours.ts';
import { standsAlone } from '../search/rewording.ts';
import { coverage, stemsOf, wordsIn } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import type { Source } from '../source.ts';
import type { Signs } from './forest.ts';
import { namesOf } from './names.ts';
import { resemblance, sortOf } from './resemblance.ts';
import { holdOn, isQuoted, markerSigns, quotationFrom, upToFew } from './surroundings.ts';

const REACH = 60;
const FAR = 300;
const MOST_ROWS = 6;

const EXIT = /^(?:break|continue|return|raise|throw|exit)\b/i;
const SAYS_ADDED = /\b(?:new|add(?:ed|ition)?|also|too|extra)\b|追加/i;
const SAYS_CHANGED =
  /\b(?:was|now|instead|rather|no longer|(?:chang|replac|updat|fix|renam|switch)\w*)\b|変更|修正/i;

const textOf = (rows: readonly Row[]): string => rows.map(({ text }) => text).join(' ');

/** The share of a block's body that quotes the file, or -1 if it shows none. */
function keptShare(header: Row, { snippet, pairs }: Draft): number {
  const body = snippet.rows.slice(header.index + 1, header.bodyEnd + 1).filter((row) => !isCloser(row));
  return body.length > 0 ? body.filter((row) => isQuoted(pairs.get(row))).length / body.length : -1;
}

const namesakesNear = ({ index }: Row, subject: Subject, source: Source): number =>
  source.rows
    .slice(Math.max(0, index - FAR), index + FAR)
    .filter(({ text }) => text.includes(subject.name))
    .filter((old) => isSameSubject(subject, source.subjectOf(old))).length;

/** What the block's own comments say beside a row, and just above it. */
function remarkOn(row: Row, { snippet, pairs }: Draft): string {
  const above = snippet.rows[row.index - 1];
  return `${above && isComment(above) && !pairs.has(above) ? above.text : ''} ${row.text.slice(row.code.length)}`;
}

/** What lies on one side of a row of the block: a quotation, a marker, or its end. */
function sideSigns(row: Row, step: 1 | -1, olds: Row[], draft: Draft): Signs {
  const { rows, markers } = draft.snippet;
  const marker = markers[row.index + Number(step > 0)];
  const next = marker ? undefined : rows[row.index + step];
  const pair = next && draft.pairs.get(next);
  return {
    marker: markerSigns(marker, row, olds),
    endsBlock: !marker && !next,
    quotes: quotationFrom(next, step, draft).length,
    isChanged: pair?.kind === 'changed',
    isNew: next !== undefined && !pair,
    isFrame: next !== undefined && (next === row.parent || next.opener === (row.parent ?? row)),
    sort: next ? sortOf(next, draft.source) : -1,
    blanks: next ? Math.abs(next.line - row.line) - 1 : -1,
    closeness: next && closeness(row, next),
    hidden: olds.length,
    hiddenSort: olds[0] ? sortOf(olds[0], draft.source) : -1,
    hiddenCloseness: olds[0] && closeness(row, olds[0]),
  };
}

/** How many other changed rows lose a word that `old` would, or gain one that `row` would. */
function exchangesLike(row: Row, old: Row, { pairs }: Draft): Signs {
  const [lost, gained] = [wordsIn(old).difference(wordsIn(row)), wordsIn(row).difference(wordsIn(old))];
  const others = [...pairs.values()].filter((pair) => pair.row !== row && !isQuoted(pair)).slice(0, REACH);
  const count = (words: Set<string>, from: 'row' | 'old', to: 'row' | 'old'): number =>
    others.filter((pair) => !wordsIn(pair[from]).intersection(words).isSubsetOf(wordsIn(pair[to]))).length;
  return { lost: count(lost, 'old', 'row'), gained: count(gained, 'row', 'old') };
}

function placeSigns(parent: Row | undefined, draft: Draft): Signs {
  const { source } = draft;
  const siblings = parent ? statementsIn(source.rows, parent.index + 1, parent.bodyEnd + 1) : [];
  return {
    parentSort: parent ? sortOf(headOf(parent), source) : -1,
    parentShown: parent !== undefined && !draft.isHidden(parent),
    amongMembers: holdsMembers(parent, source.language),
    inList: /[[(]$/.test(parent?.code ?? ''),
    hiddenSiblings: upToFew(siblings.filter((old) => draft.isHidden(old)).length),
  };
}

export function insertionSigns(
  { rows, at, shift, gap, parent, described }: PlacedInsertion,
  draft: Draft,
): Signs {
  const { snippet, source, novelty } = draft;
  const [first, last, main] = [rows[0]!, rows.at(-1)!, mainRowOf(rows)];
  const statements = statementsIn(snippet.rows, first.index, last.index + 1);
  const compared = rows.filter((row) => !isCloser(row));
  const ends =
    compared.length > MOST_ROWS ? statements.slice(0, MOST_ROWS) : compared.length > 0 ? compared : rows;
  const [above, below] = [hiddenFrom(at, -1, draft), hiddenFrom(at, 1, draft)];
  const near = closestPair(ends, [...above, ...below]);
  const far = closestPair(ends, hiddenLike(ends, at, draft));
  const stems = stemsOf(textOf(rows));
  const keptOf = (old: Row | undefined): number =>
    old
      ? coverage(
          stemsOf(textOf(source.rows.slice(old.index, Math.min(old.last, old.index + REACH) + 1))),
          stems,
        )
      : -1;
  const { lost, gained } = exchangedWords(draft);
  const name = /[\w$]+$/.exec(source.subjectOf(main)?.name ?? '')?.[0];
  const isOutside = ({ index }: Row): boolean => index < first.index || index > last.index;
  const names = statements.flatMap((row) => source.subjectOf(row)?.name ?? []);
  const ledger = namesOf(draft);
  const isRepeated = (row: Row): boolean => isOutside(row) && row.text === main.text;
  return {
    upper: ledger.hiddenSigns(above.find(isStatement), rows),
    lower: ledger.hiddenSigns(below.find(isStatement), rows),
    distant: far && ledger.hiddenSigns(far.old, rows),
    besideOrphan: [...above, ...below].some((old) => ledger.isOrphan(old)),
    repeated: snippet.rows.some(isRepeated),
    nearExchange: near && exchangesLike(near.row, near.old, draft),
    farExchange: far && exchangesLike(far.row, far.old, draft),
    place: placeSigns(parent, draft),
    described: described && {
      weight: described.above + described.below,
      bothSides: described.above * described.below > 0,
      onePlace: described.from === described.to,
      isOneMore: described.isOneMore,
    },
    above: sideSigns(first, -1, above, draft),
    below: sideSigns(last, 1, below, draft),
    near: near ? resemblance(near.row, near.old, draft) : undefined,
    nearDistance: near ? Math.max(above.indexOf(near.old), below.indexOf(near.old)) : -1,
    nearIsAbove: near && above.includes(near.old),
    nearRunnerUp: near?.runnerUp,
    nearIndent: near && Math.sign(near.row.indent + shift - near.old.indent),
    far: far && far.old !== near?.old ? resemblance(far.row, far.old, draft) : undefined,
    farCloseness: far?.closeness,
    farLead: far && far.closeness - far.runnerUp,
    farInGap: far && far.old.index >= gap.from && far.old.index < gap.to,
    farIsSibling: far && far.old.parent === parent,
    keptAbove: keptOf(above[0]),
    keptBelow: keptOf(below[0]),
    length: rows.length,
    statements: statements.length,
    sort: sortOf(main, source),
    lastSort: sortOf(statements.at(-1)!, source),
    saysAdded: SAYS_ADDED.test(remarkOn(main, draft)),
    saysChanged: SAYS_CHANGED.test(remarkOn(main, draft)),
    keptMost: Math.max(-1, ...[...above, ...below].map(keptOf)),
    commented: isComment(first),
    fresh: novelty.fresh.has(main),
    twinShare: novelty.twins.get(main)?.share,
    standsAlone: standsAlone(main, snippet, source),
    balance: snippet.balances[last.index + 1]! - snippet.balances[first.index]!,
    known: compared.filter(({ text }) => source.withText(text).length > 0).length / rows.length,
    namedTwice: new Set(names).size < names.length,
    nameUsedInBlock:
      name !== undefined && snippet.rows.some((row) => isOutside(row) && wordsIn(row).has(name)),
    nameInFile: name === undefined ? -1 : source.withWord(name).length,
    usesGained: rows.some((row) => !wordsIn(row).isDisjointFrom(gained)),
    neighbourUsesLost: [above[0], below[0]].some((old) => old && !wordsIn(old).isDisjointFrom(lost)),
    nearUsesLost: near && !wordsIn(near.old).isDisjointFrom(lost),
    farUsesLost: far && !wordsIn(far.old).isDisjointFrom(lost),
    afterExit: above[0] !== undefined && isTerminal(above[0]),
    hiddenAbove: upToFew(at - gap.from),
    hiddenBelow: upToFew(gap.to - at),
    indentAbove: Math.sign(first.indent + shift - (source.rows[at - 1]?.indent ?? 0)),
    indentBelow: Math.sign(last.indent + shift - (source.rows[at]?.indent ?? 0)),
    inRemark: source.rows[at]?.inside !== undefined || (at > 0 && isComment(source.rows[at - 1]!)),
  };
}

export function overwriteSigns({ row, old, isDoubtful }: Pair, draft: Draft): Signs {
  const { snippet, source, pairs, novelty } = draft;
  const [above, below] = [hiddenFrom(old.index, -1, draft), hiddenFrom(old.last + 1, 1, draft)];
  const rival = closestPair([row], hiddenLike([row], old.index, draft));
  const body = snippet.rows.slice(row.index + 1, row.bodyEnd + 1).filter((each) => !isCloser(each));
  const stems = stemsOf(row.text).difference(stemsOf(old.text));
  const subject = source.subjectOf(row);
  const { lost, gained } = exchangedWords(draft);
  const isLeftBehind = (word: string): boolean =>
    lost.has(word) && source.withWord(word).some((use) => draft.isHidden(use));
  const ledger = namesOf(draft);
  const rows = snippet.rows.slice(row.index, row.last + 1).filter((each) => !isQuoted(pairs.get(each)));
  const olds = source.rows
    .slice(old.index, old.last + 1)
    .filter((each) => each === old || draft.removed.has(each));
  return {
    restated: ledger.restatementSigns(olds, rows),
    upper: ledger.hiddenSigns(above.find(isStatement), rows),
    lower: ledger.hiddenSigns(below.find(isStatement), rows),
    exchange: exchangesLike(row, old, draft),
    place: placeSigns(old.parent, draft),
    above: sideSigns(row, -1, above, draft),
    below: sideSigns(row, 1, below, draft),
    old: resemblance(row, old, draft),
    named: markerSigns(snippet.markers[row.index] ?? snippet.markers[row.last + 1], row, [old]),
    isDoubtful,
    startsFile: row.index === 0 && old.index === 0 && !snippet.markers[0],
    endsFile: row === snippet.rows.at(-1) && old === source.rows.at(-1) && !snippet.markers[row.index + 1],
    heldAbove: holdOn(row, -1, draft),
    heldBelow: holdOn(row, 1, draft),
    parentCopies: row.parent ? source.withText(row.parent.text).length : -1,
    parentWhole: row.parent !== undefined && isComplete(row.parent, snippet),
    siblingsKept: row.parent && keptShare(row.parent, draft),
    remark: row.code !== '' && row.code !== row.text && !old.text.endsWith(row.text.slice(row.code.length)),
    saysAdded: SAYS_ADDED.test(remarkOn(row, draft)),
    saysChanged: SAYS_CHANGED.test(remarkOn(row, draft)),
    exitOnlyQuoted:
      body.length > 0 && body.every((each) => !isQuoted(pairs.get(each)) || EXIT.test(each.code)),
    renamed: novelty.renamed.has(row),
    standsAlone: standsAlone(row, snippet, source),
    whole: isComplete(row, snippet),
    bodyQuoted: keptShare(row, draft),
    rivalCloseness: rival?.closeness,
    overRival: closeness(row, old) - (rival?.closeness ?? 0),
    namesakes: subject ? namesakesNear(old, subject, source) : -1,
    known: source.withText(row.text).length,
    copies: source.withText(old.text).length,
    underOwnHeader: row.parent
      ? pairs.has(row.parent)
        ? Number(pairs.get(row.parent)!.old === old.parent)
        : -1
      : -2,
    indent: Math.sign(old.indent - row.indent),
    opensBody: (old.parent?.index ?? -1) === old.index - 1,
    endsBody: (old.parent?.bodyEnd ?? source.rows.length - 1) === old.last,
    absorbsAbove: above[0] && coverage(stemsOf(above[0].text), stems),
    absorbsBelow: below[0] && coverage(stemsOf(below[0].text), stems),
    gainedElsewhere: snippet.rows.some(
      (each) => each !== row && !wordsIn(each).intersection(wordsIn(row)).isDisjointFrom(gained),
    ),
    leftBehind: [...wordsIn(old)].slice(0, REACH).filter(isLeftBehind).length,
  };
}
