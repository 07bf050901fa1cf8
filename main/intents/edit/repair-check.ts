// A repair is a model's answer, so it must be shown to do no more than the block asked.
import { addsMarker } from '../../edits/merge/checks/written-markers.ts';
import { isRemovalNote } from '../../edits/merge/block/note-wording.ts';
import { coverage } from '../../edits/merge/similarity.ts';
import { termsIn } from '../../edits/merge/block/topics.ts';
import { diffLines } from '../../review/line-diff.ts';

const LONGEST_REWRITTEN = 24;
/** The share of its words that some code must have in common with what replaces it. */
const SHARED = 1 / 3;
const REMOVAL_WORDS = termsIn('remove delete drop unused old method function 削除');

const filled = (text: string): string[] => text.split(/\r\n?|\n/).filter((line) => line.trim() !== '');
/** A repair may indent a line anew, and mend the end of an entry. */
const bare = (line: string): string => line.replace(/\s+/g, '').replace(/[,;]$/, '');

function isRewritten(lost: string[], gained: string[]): boolean {
  const [old, own] = [termsIn(lost.join(' ')), termsIn(gained.join(' '))];
  return gained.length > 0 && lost.length <= LONGEST_REWRITTEN && coverage(old, own) >= SHARED;
}

/** Whether a note names one of the first lines, and the others are nested in those. */
function isNamed(lost: string[], notes: Set<string>): boolean {
  const indent = Math.min(...lost.map((line) => line.search(/\S/)));
  const heads = lost.filter((line) => line.search(/\S/) === indent && /^\s*[\p{L}"'.<$_-]/u.test(line));
  return (
    heads.length > 0 && heads.every((line) => line.trim() === 'end' || !termsIn(line).isDisjointFrom(notes))
  );
}

/**
 * The first line that the repair added or removed on its own account. An added line must be the block's, or have moved.
 * A stretch may shrink between two lines that the block shows together, where new lines say much the same, and where a
 * note asks for it.
 */
export function strayLine(before: string, after: string, code: string): string | undefined {
  const [oldLines, newLines] = [filled(before), filled(after)];
  const [old, next, block] = [oldLines.map(bare), newLines.map(bare), new Set(filled(code).map(bare))];
  const stretches = filled(code)
    .map((line) => (addsMarker('', line) === undefined ? `${bare(line)}\n` : '\0'))
    .join('')
    .split('\0')
    .map((stretch) => `\n${stretch}`);
  const notes = termsIn(filled(code).filter(isRemovalNote).join(' ')).difference(REMOVAL_WORDS);
  const edits = diffLines(old, next);
  const kept = new Set(edits.flatMap(({ start, end }) => next.slice(start, end)));
  const shifted = kept.intersection(new Set(edits.flatMap(({ from, to }) => old.slice(from, to))));
  // When the block moves some lines, the diff may show those that they pass as moved instead.
  const moved = shifted.size <= block.size ? shifted : new Set();
  for (const { from, to, start, end } of edits) {
    const foreign = next.slice(start, end).find((line) => !block.has(line) && !moved.has(line));
    if (foreign !== undefined) return foreign;
    const lost = oldLines.slice(from, to).filter((line) => !kept.has(bare(line)));
    const framed = `\n${next.slice(Math.max(0, start - 1), end + 1).join('\n')}\n`;
    const isAccountedFor =
      lost.length <= end - start ||
      stretches.some((stretch) => stretch.includes(framed)) ||
      isRewritten(lost, newLines.slice(start, end)) ||
      isNamed(lost, notes);
    if (!isAccountedFor) return old[from];
  }
  return undefined;
}
