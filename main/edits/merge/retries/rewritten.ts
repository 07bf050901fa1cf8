import { indentOf } from '../../../syntax/outline.ts';
import { shifted } from '../block/indentation.ts';
import type { LineEdit } from '../render.ts';
import { Refused } from '../result.ts';
import type { Source } from '../source.ts';

/** A block put into a form that is easier to read, for a second try. */
export interface Rewritten {
  block: string;
  /** The block's own lines, by the text of the line that stands in for them. */
  parts: Map<string, string[]>;
  /** Whether the edits are as the rewriting supposed. */
  allows?: (edits: LineEdit[]) => boolean;
  /** Whether a merged text is as the rewriting supposed. */
  bearsOut?: (merged: string) => boolean;
}

/** The edits with the block's own lines put back. Each stand-in must be among what they write. */
export function restored(edits: LineEdit[], { parts }: Rewritten, source: Source): LineEdit[] {
  const written = new Set(edits.flatMap(({ lines }) => lines.map((line) => line.trim())));
  if (!written.isSupersetOf(parts)) throw new Refused('ambiguous');
  const ownLines = (line: string): string[] => {
    const own = parts.get(line.trim());
    return own?.map((each) => shifted(each, indentOf(line) - indentOf(own[0]!), source.usesTabs)) ?? [line];
  };
  return edits.map((edit) => ({ ...edit, lines: edit.lines.flatMap(ownLines) }));
}
