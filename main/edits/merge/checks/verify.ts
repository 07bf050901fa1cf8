import { isSound, newSyntaxError } from '../../../syntax/errors.ts';
import type { Row } from '../../../syntax/outline.ts';
import { skeleton } from '../../../syntax/region.ts';
import { addsMarker, mayBeMarker } from './written-markers.ts';
import { inOrder, type LineEdit } from '../render.ts';
import { refuse, type Refusal } from '../result.ts';
import { lostShape } from './shape.ts';
import type { Source } from '../source.ts';

/** The checks that apply to any edit, however it was made. */
export async function verifyEdit(input: {
  path: string;
  before: string;
  after: string;
}): Promise<Refusal | undefined> {
  const marker = addsMarker(input.before, input.after);
  if (marker !== undefined) return refuse('marker-left', marker);
  const brokenLine = await newSyntaxError(input.path, input.before, input.after);
  return brokenLine === undefined ? undefined : refuse('syntax', brokenLine);
}

/** The statements around the edits, as they will be. */
function excerptOf(source: Source, edits: LineEdit[]): string[] {
  const { rows, lines } = source;
  const touched = edits.flatMap(({ from, to }) => {
    const [first, end] = [source.rowsAbove(from), source.rowsAbove(to)];
    return first < end ? rows.slice(first, end) : rows.slice(Math.max(0, first - 1), first + 1);
  });
  // A change of indentation shows as an error only at the next statement of each level.
  const following = new Set<Row>();
  for (const row of source.language.nesting === 'indentation' ? touched : [])
    for (let up: Row | undefined = row; up; up = up.parent) following.add(rows[up.last + 1] ?? up);
  const kept = skeleton(source, [...touched, ...following]);
  const excerpt: string[] = [];
  let at = 0;
  for (const edit of inOrder(edits)) {
    for (; at < kept.length && kept[at]!.line < edit.to; at++)
      if (kept[at]!.line < edit.from) excerpt.push(lines[kept[at]!.line]!);
    for (const line of edit.lines) excerpt.push(line);
  }
  return excerpt.concat(kept.slice(at).map(({ line }) => lines[line]!));
}

/** The same checks for a merge. Nearly every merge is cleared by a look at the lines around its edits. */
export async function verifyMerge(
  source: Source,
  edits: LineEdit[],
  after: string,
): Promise<Refusal | undefined> {
  const misshapen = await lostShape(source, after);
  if (misshapen !== undefined) return refuse('syntax', misshapen);
  const isClear =
    !edits.some(({ lines }) => lines.some(mayBeMarker)) &&
    (await isSound(excerptOf(source, edits), source.language, after));
  return isClear ? undefined : verifyEdit({ path: source.path, before: source.text, after });
}
