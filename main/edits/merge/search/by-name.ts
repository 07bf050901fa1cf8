// A statement that a block shows whole, and that the file has once under that name, is most simply its new version.
import { diffArrays } from 'diff';
import { headOf, type Row } from '../../../syntax/outline.ts';
import { isComplete } from '../block/snippet.ts';
import type { Scene } from '../scene.ts';
import { wordCount } from '../similarity.ts';
import { pairOf, type Pair } from './align.ts';

const LARGEST_CHANGE = 400;

function namesakeOf(row: Row, { source }: Scene): Row | undefined {
  const subject = source.subjectOf(row);
  if (!subject || subject.kind === 'return') return undefined;
  const all = source.withSubject(subject);
  const same = all.length > 1 ? all.filter(({ text }) => text === row.text) : all;
  const owner = row.parent && source.subjectOf(headOf(row.parent))?.name;
  const isOwn = ({ parent }: Row): boolean => !!parent && source.subjectOf(headOf(parent))?.name === owner;
  const [old, other] = same.length === 1 && !owner ? same : all.filter(isOwn);
  return other ? undefined : old;
}

/** The ends of the two statements, and the rows between that are the same and say something. */
function pairsOf(row: Row, old: Row, { snippet, source }: Scene): Pair[] {
  const shift = old.indent - row.indent;
  const [rows, olds] = [
    snippet.rows.slice(row.index + 1, row.last),
    source.rows.slice(old.index + 1, old.last),
  ];
  const comparator = (a: Row, b: Row): boolean =>
    a.text === b.text && a.indent === b.indent + shift && wordCount(a) > 0;
  const pairs = [pairOf(row, old, shift)];
  let [at, oldAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(olds, rows, {
    comparator,
    maxEditLength: LARGEST_CHANGE,
  }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.push(pairOf(rows[at + step]!, olds[oldAt + step]!, shift));
    if (!removed) at += count;
    if (!added) oldAt += count;
  }
  const hasEnds = row.last > row.index && old.last > old.index;
  return hasEnds ? [...pairs, pairOf(snippet.rows[row.last]!, source.rows[old.last]!, shift)] : pairs;
}

/** A reading with every such statement in place of its namesake, and those of the given pairs that fit around them. */
export function readByName(given: Pair[], scene: Scene): Pair[] {
  const { snippet } = scene;
  const spans: { row: Row; old: Row }[] = [];
  for (let at = 0; at < snippet.rows.length; at++) {
    const row = snippet.rows[at]!;
    const old = isComplete(row, snippet) ? namesakeOf(row, scene) : undefined;
    if (!old || (row.last === row.index && old.last === old.index)) continue;
    spans.push({ row, old });
    at = row.last;
  }
  const fits = (pair: Pair): boolean =>
    spans.every(
      ({ row, old }) =>
        (pair.row.index < row.index && pair.old.index < old.index) ||
        (pair.row.index > row.last && pair.old.index > old.last),
    );
  return [...given.filter(fits), ...spans.flatMap(({ row, old }) => pairsOf(row, old, scene))].sort(
    (a, b) => a.row.index - b.row.index,
  );
}
