// Repeated lines and overloads look alike, so a block that changes one can be read as meaning another, or parts of two.
import type { Row } from '../../syntax/outline.ts';
import type { Pair } from './align.ts';
import type { Draft, Gap } from './draft.ts';
import { Refused } from './result.ts';

const LONGEST_SIGNATURE = 12;
const FEW_PAIRS = 8;

/** The rows from a header to the one that opens its body. */
function signatureOf(header: Row, rows: readonly Row[]): string | undefined {
  const lines = rows.slice(header.index, header.index + LONGEST_SIGNATURE).map(({ code }) => code);
  const end = lines.findIndex((code) => /[{;]$/.test(code));
  return lines[end]?.endsWith('{') ? lines.slice(0, end + 1).join(' ') : undefined;
}

/** A line that the file has several times is changed only if something else in the block says which is meant. */
export function refuseUnnamedTwin(draft: Draft, pairs: Pair[]): void {
  const { source } = draft;
  const twinsOf = ({ old }: Pair): readonly Row[] =>
    source.withText(old.text).filter((twin) => twin !== old && twin.indent === old.indent);
  const changed = pairs.find(({ kind }) => kind === 'changed');
  if (!changed || pairs.length > FEW_PAIRS || pairs.some((pair) => twinsOf(pair).length === 0)) return;
  const fitsAt = (twin: Row): boolean =>
    pairs.every(({ row, old }) => {
      const isNear = draft.snippet.segments[row.index] === draft.snippet.segments[changed.row.index];
      return !isNear || source.rows[twin.index + old.index - changed.old.index]?.text === old.text;
    });
  if (twinsOf(changed).some((twin) => draft.isHidden(twin) && fitsAt(twin)))
    throw new Refused('ambiguous', changed.row.text);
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
