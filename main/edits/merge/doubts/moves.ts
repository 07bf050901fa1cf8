// A block that moves or sorts statements shows each in its new place, and may break off just above their old places.
import { headOf, isAnnotation, type Row } from '../../../syntax/outline.ts';
import { isSameSubject } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import { bySegment, type Draft } from '../planning/draft.ts';
import { Refused } from '../result.ts';
import { wordCount } from '../similarity.ts';
import { segmentsOf } from '../block/snippet.ts';

const NEAR_END = 4;
const OPEN_IMPORT = /^import (?:type )?\{$/;

export function removeMovedImports(draft: Draft): void {
  const { snippet, source, pairs, removed } = draft;
  const isImport = (row: Row | undefined): boolean =>
    row?.indent === 0 && (source.subjectOf(row)?.kind === 'import' || OPEN_IMPORT.test(row.code));
  const moved = snippet.rows.filter(
    (row) =>
      !pairs.has(row) && source.withText(row.text).length > 0 && (isImport(row) || isImport(row.parent)),
  );
  if (moved.length === 0) return;
  const paired = new Set([...pairs.values()].map(({ old }) => old));

  const isCopy = (row: Row, old: Row): boolean =>
    old.parent === (row.parent && pairs.get(row.parent)?.old) &&
    old.last - old.index === row.last - row.index &&
    snippet.balances[row.last + 1] === snippet.balances[row.index] &&
    source.rows
      .slice(old.index, old.last + 1)
      .every(
        (each, at) =>
          each.text === snippet.rows[row.index + at]!.text && !paired.has(each) && !removed.has(each),
      );

  const starts = bySegment([...pairs.values()], snippet).map((own) => own.at(-1)!.old.index + 1);
  for (const start of snippet.markers[0] ? starts : [0, ...starts]) {
    for (let old = source.rows[start]; old; old = source.rows[old.last + 1]) {
      const copy = old;
      const row = moved.find((each) => isCopy(each, copy));
      if (!row) break;
      // A marker that opens a list says that its first entry stays.
      if (old.parent?.index === start - 1) throw new Refused('ambiguous', row.text);
      for (const each of source.rows.slice(old.index, old.last + 1)) removed.add(each);
      draft.edits.push({ from: old.line, to: source.rows[old.last]!.line + 1, lines: [] });
    }
  }
  // A block that reorders imports shows them all, so any that it leaves out above itself may be meant to go.
  const firstShown = pairs.values().next().value?.old;
  const startsFile = !snippet.markers[0] && removed.has(source.rows[0]!);
  if (startsFile && source.rows.slice(0, firstShown?.index).some((old) => !removed.has(old)))
    throw new Refused('ambiguous', moved[0]!.text);
}

/** Any other statement that is added beside a quoted line, while its only copy stays hidden on the far side, may have been moved. */
export function doubtHiddenCopies(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const own of bySegment(pairs, snippet)) {
    for (const [pair, step] of [
      [own[0]!, -1],
      [own.at(-1)!, 1],
    ] as const) {
      const [row, old] = [snippet.rows[pair.row.index - step], source.rows[pair.old.index + step]];
      if (!row || !old || row.text !== old.text || draft.pairs.has(row) || !draft.isHidden(old)) continue;
      const isSole = source.withText(old.text).length === 1 && wordCount(old) > 1 && old.last === old.index;
      if (isSole && old.parent === pair.old.parent && !draft.novelty.fresh.has(row))
        draft.doubt('moved', row);
    }
  }
}

/** Rows that a segment adds, and that the hidden rows just past its open end repeat, were moved rather than copied. */
export function doubtRepeatsBelow(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  const segments = segmentsOf(snippet);
  for (const own of bySegment(pairs, snippet)) {
    const last = own.at(-1)!;
    // Sorting can bring any import to the end, so there a quotation does not show where the segment stops.
    if (draft.isFramed(last.row) && source.subjectOf(headOf(last.old))?.kind !== 'import') continue;
    const added = segments[snippet.segments[last.row.index]! - snippet.segments[0]!]!.filter(
      (row) => !draft.pairs.has(row),
    );
    const isBeside = (row: Row, old: Row): boolean =>
      row.parent
        ? old.parent !== undefined && draft.pairs.get(row.parent)?.old === old.parent
        : row.indent + last.shift === old.indent && (old.parent?.index ?? -1) <= last.old.index;
    for (const old of source.rows.slice(last.old.index + 1, last.old.index + 1 + NEAR_END)) {
      if (!draft.isHidden(old)) continue;
      const subject = old.last > old.index ? source.subjectOf(old) : undefined;
      const regrouped =
        subject?.kind === 'import' &&
        added.find((row) => isSameSubject(subject, source.subjectOf(row)) && row.text === old.text);
      if (regrouped) draft.doubt('moved', regrouped);
      if (source.withText(old.text).length > 1) continue;
      const copy = added.find(
        (row) => row.text === old.text && !draft.novelty.fresh.has(row) && isBeside(row, old),
      );
      if (copy && wordCount(old) > 1 && !isAnnotation(old)) draft.doubt('moved', copy);
    }
  }
}
