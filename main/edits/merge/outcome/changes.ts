// What a merge's edits come to, line by line.
import { diffLines } from '../../../review/line-diff.ts';
import type { Row } from '../../../syntax/outline.ts';
import { inOrder, type LineEdit } from '../render.ts';
import type { Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

/** A line that an edit writes. */
export interface Written {
  /** Trimmed. */
  text: string;
  edit: LineEdit;
  /** Its place among the edit's lines. */
  at: number;
}

/** Rows that go and lines that come. */
export interface Difference {
  olds: Row[];
  lines: Written[];
}

/** A difference in one place. */
export interface Change extends Difference {
  /** How many of the file's rows lie above it. */
  at: number;
}

/** The changes of a merge, and all their rows and lines together. */
export interface Outcome extends Difference {
  changes: Change[];
  gone: Set<Row>;
  snippet: Snippet;
  source: Source;
}

const LONGEST_HURRIED = 26;

/** A model that uses markers and copies more than a little does not leave code out by mistake. */
export const isHurried = ({ snippet }: Outcome): boolean =>
  snippet.rows.length <= LONGEST_HURRIED || snippet.markers.length === 0;

const textsOf = (rows: { text: string }[]): string[] => rows.map(({ text }) => text);

/** Takes out what both sides have, and cuts the rest into the places between. */
function narrowed({ at, olds, lines }: Change): Change[] {
  const [before, after] = [textsOf(olds), textsOf(lines)];
  if (new Set(before).isDisjointFrom(new Set(after))) return [{ at, olds, lines }];
  return diffLines(before, after).map(({ from, to, start, end }) => ({
    at: at + from,
    olds: olds.slice(from, to),
    lines: lines.slice(start, end),
  }));
}

/** Changes with no row between them as one. */
function joined(changes: Change[]): Change[] {
  const result: Change[] = [];
  for (const change of changes) {
    const last = result.at(-1);
    if (last && last.at + last.olds.length === change.at) {
      for (const old of change.olds) last.olds.push(old);
      for (const line of change.lines) last.lines.push(line);
    } else if (change.olds.length + change.lines.length > 0) result.push(change);
  }
  return result;
}

export function outcomeOf(edits: LineEdit[], snippet: Snippet, source: Source): Outcome {
  const changeBy = (edit: LineEdit): Change => {
    const at = source.rowsAbove(edit.from);
    const lines = edit.lines.flatMap((line, place) =>
      line.trim() ? { text: line.trim(), edit, at: place } : [],
    );
    return { at, olds: source.rows.slice(at, source.rowsAbove(edit.to)), lines };
  };
  const changes = joined(inOrder(edits).map(changeBy)).flatMap(narrowed);
  const [olds, lines] = [changes.flatMap((each) => each.olds), changes.flatMap((each) => each.lines)];
  return { changes, olds, lines, gone: new Set(olds), snippet, source };
}
