// What a merge's edits come to, line by line.
import { diffArrays } from 'diff';
import type { Row } from '../../../syntax/outline.ts';
import type { LineEdit } from '../render.ts';
import type { Snippet } from '../snippet.ts';
import type { Source } from '../source.ts';

/** A line that an edit writes. */
export interface Written {
  /** Trimmed. */
  text: string;
  edit: LineEdit;
  /** Its place among the edit's lines. */
  at: number;
}

/** Rows that go and lines that come in one place. */
export interface Change {
  olds: Row[];
  lines: Written[];
}

/** The changes of a merge, and all their rows and lines together. */
export interface Outcome extends Change {
  changes: Change[];
  snippet: Snippet;
  source: Source;
}

const LARGEST_DIFF = 60;

const textsOf = (rows: { text: string }[]): string[] => rows.map(({ text }) => text);

/** Takes out what both sides of an edit have, and cuts the rest into the places between. */
function changesIn(edit: LineEdit, source: Source): Change[] {
  const olds = source.rows.slice(source.rowsAbove(edit.from), source.rowsAbove(edit.to));
  const lines = edit.lines.flatMap((line, at) => (line.trim() ? { text: line.trim(), edit, at } : []));
  const [before, after] = [textsOf(olds), textsOf(lines)];
  const parts =
    !new Set(before).isDisjointFrom(new Set(after)) &&
    diffArrays(before, after, { maxEditLength: LARGEST_DIFF });
  if (!parts) return [{ olds, lines }];
  const changes: Change[] = [{ olds: [], lines: [] }];
  for (const { added, removed, count } of parts) {
    const [gone, come] = [olds.splice(0, added ? 0 : count), lines.splice(0, removed ? 0 : count)];
    if (added) changes.at(-1)!.lines.push(...come);
    else if (removed) changes.at(-1)!.olds.push(...gone);
    else changes.push({ olds: [], lines: [] });
  }
  return changes;
}

export function outcomeOf(edits: LineEdit[], snippet: Snippet, source: Source): Outcome {
  const changes = edits
    .flatMap((edit) => changesIn(edit, source))
    .filter(({ olds, lines }) => olds.length + lines.length > 0);
  const [olds, lines] = [changes.flatMap((each) => each.olds), changes.flatMap((each) => each.lines)];
  return { changes, olds, lines, snippet, source };
}
