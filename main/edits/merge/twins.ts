// Overloads open alike, so a block that rewrites one can be read as parts of two.
import type { Row } from '../../syntax/outline.ts';
import type { Pair } from './align.ts';
import type { Draft, Gap } from './draft.ts';
import { Refused } from './result.ts';

const LONGEST_SIGNATURE = 12;

/** The rows from a header to the one that opens its body. */
function signatureOf(header: Row, rows: readonly Row[]): string | undefined {
  const lines = rows.slice(header.index, header.index + LONGEST_SIGNATURE).map(({ code }) => code);
  const end = lines.findIndex((code) => /[{;]$/.test(code));
  return lines[end]?.endsWith('{') ? lines.slice(0, end + 1).join(' ') : undefined;
}

/** A function must not be given the signature of a hidden one beside it. */
export function refuseTakenSignature(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const { row, old } of pairs) {
    const twins = row.code.endsWith('(') ? source.withText(row.text) : [];
    if (twins.length < 2 || source.subjectOf(old)?.kind !== 'function') continue;
    const signature = signatureOf(row, snippet.rows);
    if (signature === undefined || signature === signatureOf(old, source.rows)) continue;
    const isTaken = twins.some(
      (twin) =>
        twin.parent === old.parent && draft.isHidden(twin) && signatureOf(twin, source.rows) === signature,
    );
    if (isTaken) throw new Refused('ambiguous', row.text);
  }
}

/** A segment that is one statement, and ends as that statement does, has no reason to run on into its twin. */
export function doubtJoinedTwins({ snippet, source, pairs, doubt }: Draft, shown: Gap[]): void {
  for (const { above, below, from, to } of shown) {
    let header = to > from ? below!.row.parent : undefined;
    while (header && header.index > above!.row.index) header = header.parent;
    const old = header && pairs.get(header)?.old;
    if (!header || !old || header.last - header.index > LONGEST_SIGNATURE) continue;
    if (old.last < from || old.last >= to) continue;
    const endsSegment = snippet.segments[header.last + 1] !== snippet.segments[header.index];
    if (endsSegment && snippet.rows[header.last]!.text === source.rows[old.last]!.text)
      doubt('joinedTwins', below!.row);
  }
}
