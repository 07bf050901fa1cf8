// Whether a segment stands for the right part of the file.
import { headOf, isAnnotation, isCloser, isComment, isStatement, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isSameSubject, isTerminal } from '../../../syntax/statements.ts';
import { recursNearby } from '../doubts/context.ts';
import { additionsOf } from '../search/additions.ts';
import type { Pair } from '../search/align.ts';
import { isIdle, type Draft } from '../planning/draft.ts';
import { namesOf } from './names.ts';
import { closeness, closestPair, hiddenFrom, hiddenLike } from '../seams/neighbours.ts';
import { End, isWordy } from '../placing/quotations.ts';
import { coverage, stemsOf } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';
import type { Signs } from './forest.ts';
import { sortOf } from './resemblance.ts';
import { isQuoted, quotationFrom, upToFew } from './surroundings.ts';

const NEAR = 25;
const MOST_COMPARED = 12;
const MOST_ADDED = 40;
const KINDS = ['exact', 'loose', 'changed'];

/** How the row sits in the block that the code around it opens: 1 if in its own, -1 if in another, 0 if unknown. */
function nestingOf({ row, old }: Pair, { pairs }: Draft): number {
  const header = row.opener ?? row.parent;
  const placed = header && pairs.get(header)?.old;
  if (!placed) return 0;
  return headOf(placed) === headOf((row.opener ? old.opener : old.parent) ?? old) ? 1 : -1;
}

/** `step` leads inwards. `bounds` are the file's rows that the neighbouring segments take. */
function endSigns(rows: Row[], own: Pair[], step: 1 | -1, bounds: [number, number], draft: Draft): Signs {
  const { source, snippet, pairs, novelty } = draft;
  const [outermost, pair] = step > 0 ? [rows[0]!, own[0]!] : [rows.at(-1)!, own.at(-1)!];
  const { row, old } = pair;
  const run = quotationFrom(row, step, draft);
  const inner = step > 0 ? rows.slice(rows.indexOf(row)) : rows.slice(0, rows.indexOf(row) + 1);
  const quotation = { rows: run, olds: run.map((each) => pairs.get(each)!.old) };
  const end = new End(inner, step, source);
  const rivals = end.rivalsOf(quotation, bounds[0], bounds[1] - 1);
  const near = end.rivalsOf(
    quotation,
    Math.max(bounds[0], old.index - NEAR),
    Math.min(bounds[1] - 1, old.index + NEAR),
  );
  const hidden =
    step > 0
      ? source.rows.slice(Math.max(bounds[0] + 1, old.index - NEAR), old.index).reverse()
      : source.rows.slice(old.index + 1, Math.min(bounds[1], old.index + 1 + NEAR));
  const unpaired = rows.filter((each) => !pairs.has(each) && isWordy(each));
  const texts = new Set(unpaired.map(({ text }) => text));
  const repeats = hidden.filter((each) => texts.has(each.text) && draft.isHidden(each));
  const marker = snippet.markers[outermost.index + Number(step < 0)];
  const outer = step > 0 ? unpaired.slice(0, MOST_COMPARED) : unpaired.slice(-MOST_COMPARED);
  const next = hiddenFrom(old.index + Number(step < 0), step > 0 ? -1 : 1, draft).find(isStatement);
  const news = rows.filter((each) => !isQuoted(pairs.get(each)));
  return {
    next: news.length > 0 ? namesOf(draft).hiddenSigns(next, news) : undefined,
    kind: KINDS.indexOf(pair.kind),
    sort: sortOf(row, source),
    beyond: Math.abs(outermost.index - row.index),
    knownBeyond: rows.filter(
      (each) => (each.index - row.index) * step < 0 && source.withText(each.text).length > 0,
    ).length,
    outermostKnown: outermost === row ? -1 : source.withText(outermost.text).length,
    length: run.length,
    words: run.filter(isWordy).length,
    rarest: Math.min(NEAR, ...run.map(({ text }) => source.withText(text).length)),
    onlyRemarks: run.length > 0 && run.every((each) => isComment(each) || isAnnotation(each)),
    equalled: rivals.equal,
    bettered: rivals.better,
    equalledNearby: near.equal + near.better,
    recursBeyond: recursNearby(old, step > 0 ? -1 : 1, source),
    nesting: nestingOf(pair, draft),
    underNew:
      headOf(row) !== row ? !pairs.has(headOf(row)) : row.parent !== undefined && !pairs.has(row.parent),
    sameHeader: (row.opener ?? row.parent)?.text === (row.opener ? old.opener : old.parent)?.text,
    fresh: novelty.fresh.has(row),
    opens: old.last > old.index,
    whole: isComplete(headOf(row), snippet),
    closer: isCloser(row),
    hidden: upToFew(hidden.length),
    hiddenIndent: hidden[0] ? Math.sign(hidden[0].indent - old.indent) : -2,
    hiddenSort: hidden[0] ? sortOf(hidden[0], source) : -1,
    markerIndent: marker ? Math.sign(marker.indent - outermost.indent) : -2,
    markerOverHidden: marker && hidden[0] ? Math.sign(marker.indent + pair.shift - hidden[0].indent) : -2,
    // A model that copies keeps the blank line, or the lack of one, between a quotation and what it leaves out.
    spaced:
      (snippet.lines[outermost.line - step]?.trim() === '' ? 2 : 0) +
      Number(source.lines[old.line - step]?.trim() === ''),
    edgeOfFile: old.index === (step > 0 ? 0 : source.rows.length - 1),
    repeats: repeats.length,
    soleRepeats: repeats.filter(({ text }) => source.withText(text).length === 1).length,
    firstRepeat: repeats[0] ? hidden.indexOf(repeats[0]) : NEAR,
    nextCloseness: closestPair(
      outer,
      hidden.slice(0, 2).filter((each) => draft.isHidden(each)),
    )?.closeness,
  };
}

/** The rows past a segment's last pair that go, as the end of a body that the segment shows anew. */
function tailSigns(rows: Row[], last: Pair, { source, snippet, removed }: Draft): Signs {
  const lost: Row[] = [];
  for (let old = source.rows[last.old.index + 1]; old && removed.has(old); old = source.rows[old.index + 1])
    lost.push(old);
  if (lost.length === 0) return {};
  const added = rows.filter(({ index }) => index >= last.row.index);
  const stems = (some: Row[]): Set<string> => stemsOf(some.map(({ code }) => code).join(' '));
  return {
    lost: lost.length,
    growth: added.length - lost.length,
    restated: coverage(stems(lost), stems(rows)),
    losesExit: lost.some(isTerminal),
    exits: isTerminal(rows.at(-1)!),
    setOff: snippet.lines[rows.at(-1)!.line + 1] === '',
  };
}

/** What the hidden rows beside a segment hold already, of all that it adds. */
function siblingSigns(added: Row[], { old: end, shift }: Pair, draft: Draft): Signs {
  const { source, pairs } = draft;
  const [copies, namesakes]: [Row[], Row[]] = [[], []];
  for (const row of added.filter(isWordy).slice(-MOST_ADDED)) {
    const parent = row.parent && pairs.get(row.parent)?.old;
    if (isComment(row) || row.opener || (row.parent && !parent)) continue;
    const isSibling = (old: Row): boolean =>
      old.indent === row.indent + shift &&
      draft.isHidden(old) &&
      (parent
        ? old.parent === parent
        : !old.parent || (old.parent.index <= end.index && end.index <= old.parent.last));
    const bare = row.text.replace(/,$/, '');
    const copy = [bare, `${bare},`]
      .flatMap((text) => source.withText(text).slice(0, MOST_ADDED))
      .find(isSibling);
    const subject = source.subjectOf(row);
    if (copy && copy.last === copy.index) copies.push(copy);
    else if (subject && subject.kind !== 'return' && subject.kind !== 'import') {
      const near = source.rows.slice(Math.max(0, end.index - NEAR), end.index + NEAR);
      const old = near.find((each) => isSibling(each) && isSameSubject(subject, source.subjectOf(each)));
      if (old) namesakes.push(old);
    }
  }
  const all = [...copies, ...namesakes];
  return {
    copies: copies.length,
    namesakes: namesakes.length,
    amongMembers: all.filter(({ parent }) => !parent || holdsMembers(parent, source.language)).length,
    nearest: Math.min(NEAR, ...all.map(({ index }) => Math.abs(index - end.index))),
  };
}

/** By how much the most telling of the first changed rows is more like its old version than like any hidden row. */
function leadOver(changed: Pair[], draft: Draft): number {
  const leads = changed.slice(0, 2).map(({ row, old }) => {
    const rival = closestPair([row], hiddenLike([row], old.index, draft, Infinity));
    return closeness(row, old) - (rival?.closeness ?? 0);
  });
  return Math.max(-1, ...leads);
}

/** How well the segment would fit elsewhere as a mere addition. */
function additionSigns(rows: Row[], own: Pair[], draft: Draft): Signs | undefined {
  const others = additionsOf(rows, draft);
  const [best] = others;
  if (!best) return undefined;
  const isSole = ({ row }: Pair): boolean => isWordy(row) && draft.source.withText(row.text).length === 1;
  return {
    places: others.length,
    length: best.length,
    words: best.filter(({ row }) => isWordy(row)).length,
    lead: best.length - own.filter(isQuoted).length,
    soleLead: best.filter(isSole).length - own.filter(isSole).length,
    sharesEnd: best[0]!.old === own[0]!.old || best.at(-1)!.old === own.at(-1)!.old,
    endsFile: best.at(-1)!.old === draft.source.rows.at(-1),
  };
}

export function spanSigns(rows: Row[], draft: Draft): Signs {
  const { snippet, source, pairs } = draft;
  const own = rows.flatMap((row) => pairs.get(row) ?? []);
  const isKnown = (row: Row): boolean =>
    isWordy(row) && source.withText(row.text).some((old) => draft.isHidden(old));
  const unpaired = rows.filter((row) => !pairs.has(row));
  const balance = snippet.balances[rows.at(-1)!.index + 1]! - snippet.balances[rows[0]!.index]!;
  const added = {
    known: unpaired.filter(isKnown).length,
    sole: unpaired.filter((row) => isKnown(row) && source.withText(row.text).length === 1).length,
  };
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last) return { added, balance };
  const all = [...pairs.values()];
  const [above, below] = [all[all.indexOf(first) - 1], all[all.indexOf(last) + 1]];
  const bounds: [number, number] = [above?.old.index ?? -1, below?.old.index ?? source.rows.length];
  const changed = own.filter((pair) => !isQuoted(pair)).slice(0, MOST_COMPARED);
  const moved = own.filter(({ row, old, shift }) => row.indent + shift !== old.indent);
  return {
    added,
    balance,
    top: endSigns(rows, own, 1, bounds, draft),
    bottom: endSigns(rows, own, -1, bounds, draft),
    imbalance: Math.abs(balance - source.balances[last.old.index + 1]! + source.balances[first.old.index]!),
    shift: Math.sign(first.shift),
    shiftChange: above ? Math.sign(first.shift - above.shift) : 0,
    siblings: siblingSigns(unpaired, last, draft),
    addition: additionSigns(rows, own, draft),
    idle: isIdle(own, snippet),
    // Changed rows can tell a place that its quotations do not.
    leastAlike: Math.min(1, ...changed.map(({ row, old }) => closeness(row, old))),
    alikeLead: leadOver(changed, draft),
    rowForRow: last.old.index - first.old.index + 1 === rows.length,
    tail: tailSigns(rows, last, draft),
    reindented: moved.length,
    reindentedEnd: moved.includes(last),
    misplaced: own.filter((pair) => isQuoted(pair) && nestingOf(pair, draft) < 0).length,
    loose: own.filter(({ kind }) => kind === 'loose').length,
    misquoted: own.filter((pair) => draft.misquoted.has(pair)).length,
  };
}
