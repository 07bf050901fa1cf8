// Repeated lines and overloads look alike, so a block that changes one can be read as meaning another, or parts of two.
import { isCloser, type Row } from '../../../syntax/outline.ts';
import { isDefinition, isSameSubject } from '../../../syntax/statements.ts';
import type { Pair } from '../search/align.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { namesList } from '../block/markers.ts';
import { exchangedWords } from '../seams/neighbours.ts';
import { Refused } from '../result.ts';
import { extendsRow } from '../search/rewording.ts';
import { hasWord, similarity, wordCount, wordsIn } from '../similarity.ts';
import { isComplete } from '../block/snippet.ts';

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

/** A header between two markers, with only new rows under it, does not say which of its twins is meant. */
export function refuseUnnamedHeader(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const { row, old, kind } of pairs.length > FEW_PAIRS ? [] : pairs) {
    const [above, below] = [snippet.markers[row.index], snippet.markers[row.last + 1]];
    if (kind !== 'exact' || row.last === row.index || row.opener || !above || !below) continue;
    const isPlain = [above, below].every(({ wording }) => /^\W*(?:existing code)?\W*$/.test(wording));
    const quotesBody = pairs.some((pair) => pair.row.index > row.index && pair.row.index <= row.bodyEnd);
    const isOnlyChange = pairs.every(
      (pair) => (pair.row.last >= row.index && pair.row.index <= row.last) || isCloser(pair.row),
    );
    const twins = source
      .withText(old.text)
      .filter((twin) => twin.parent === old.parent && draft.isHidden(twin));
    const endsAlike = (twin: Row): boolean => twin.closer?.text === old.closer?.text;
    if (isPlain && !quotesBody && isOnlyChange && twins.some(endsAlike))
      throw new Refused('ambiguous', row.text);
  }
}

/** An entry between two markers, in a list of like entries, must show something that tells it from the others. */
export function refuseUnnamedEntry(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const { row, old } of pairs.length > FEW_PAIRS ? [] : pairs) {
    if (row.code !== '{' || !snippet.markers[row.index] || !snippet.markers[row.last + 1]) continue;
    const inner = pairs.filter((pair) => pair.row.parent === row);
    const fitsAsWell = (twin: Row): boolean =>
      inner.every((pair) =>
        source.rows
          .slice(twin.index + 1, twin.last)
          .some((each) => similarity(pair.row, each) >= similarity(pair.row, pair.old)),
      );
    const twins = source
      .withText(old.text)
      .filter((twin) => twin.parent === old.parent && draft.isHidden(twin));
    if (inner.length > 0 && twins.some(fitsAsWell)) throw new Refused('ambiguous', inner[0]!.row.text);
  }
}

/** Below "...existing steps...", an item that does not simply lengthen the old one may as well be one more. */
export function refuseTakenItem({ snippet }: Draft, pairs: Pair[]): void {
  for (const { row, old, kind } of pairs) {
    const isAlone = snippet.segments[row.index + 1] !== snippet.segments[row.index];
    const marker = snippet.markers[row.index];
    if (kind !== 'changed' || !isAlone || !marker || !namesList(marker.text) || !row.code.startsWith('- '))
      continue;
    if (wordsIn(old).isSubsetOf(wordsIn(row)) && !row.code.startsWith(`${old.code} `))
      throw new Refused('ambiguous', row.text);
  }
}

/** The same for an item over several lines that shares nothing with the old one but the first line, as they all do. */
export function refuseTakenEntry({ snippet, source, pairs }: Draft, reading: Pair[]): void {
  for (const { row, old, kind } of reading) {
    const isListed = namesList(snippet.markers[row.index]?.text) && source.withText(old.text).length > 1;
    if (kind !== 'exact' || !isListed || !row.closer || !isComplete(row, snippet)) continue;
    const body = snippet.rows.slice(row.index + 1, row.bodyEnd + 1).filter((each) => !isCloser(each));
    if (body.length > 0 && body.every((each) => pairs.get(each)?.kind !== 'exact'))
      throw new Refused('ambiguous', row.text);
  }
}

/** Below "...existing ingress rules...", a whole `ingress` with other values is one more of them. */
export function refuseTakenNamedEntry({ snippet, pairs, removed }: Draft, reading: Pair[]): void {
  for (const { row, kind } of snippet.language.content === 'data' ? reading : []) {
    const wording = snippet.markers[row.index]?.wording ?? '';
    const name = /^(\w+) \{$/.exec(row.code)?.[1];
    const isNamed = row.code === '---' || (name !== undefined && hasWord(wording, name));
    const end = row.code === '---' ? snippet.segments.lastIndexOf(snippet.segments[row.index]!) : row.last;
    const changed = snippet.rows
      .slice(row.index, end + 1)
      .filter((each) => pairs.get(each)?.kind !== 'exact');
    const replaces = removed.size > 0 || changed.some((each) => pairs.has(each));
    if (
      kind === 'exact' &&
      isNamed &&
      /\b(?:existing|other) .*s\b/.test(wording) &&
      replaces &&
      changed.length > 1
    )
      throw new Refused('ambiguous', row.text);
  }
}

/** A definition with an empty body looks like any other such. It is no renaming of one that hidden code still uses. */
export function refuseTakenStub(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const { row, old, kind } of pairs) {
    const [own, other] = kind === 'changed' ? [source.subjectOf(row), source.subjectOf(old)] : [];
    if (!isDefinition(own) || !other || own.name === other.name || !isComplete(row, snippet)) continue;
    const body = snippet.rows.slice(row.index + 1, row.last + 1);
    const isStub = body.length > 0 && body.every(({ code }) => /^(?:pass|\.{3}|\}|end)$/.test(code));
    if (isStub && source.withWord(other.name).some((use) => draft.isHidden(use)))
      throw new Refused('ambiguous', row.text);
  }
}

/** A closer may be read as that of a later twin, but not of one whose name the block takes out elsewhere. */
export function refuseRetiredTwin(draft: Draft, pairs: Pair[]): void {
  const { source } = draft;
  for (const { row, old } of pairs) {
    const header = row.opener && draft.pairs.get(row.opener)?.old;
    const twin = header && old.opener !== header ? old.opener : undefined;
    const subject = twin && draft.isHidden(twin) ? source.subjectOf(twin) : undefined;
    if (isDefinition(subject) && exchangedWords(draft).lost.has(subject.name))
      throw new Refused('ambiguous', row.text);
  }
}

/** A new block that holds a longer version of the hidden line right above it may be meant to wrap that. */
export function refuseWrappedTwin(draft: Draft, pairs: Pair[]): void {
  const { snippet, source } = draft;
  for (const { row, old, kind } of pairs) {
    const [inner, above] = [snippet.rows[row.index + 1], source.rows[old.index - 1]];
    if (kind !== 'changed' || inner?.parent !== row || !above || !draft.isHidden(above)) continue;
    if (isSameSubject(source.subjectOf(row), source.subjectOf(old))) continue;
    if (old.last === old.index && wordCount(above) > 2 && extendsRow(inner, above, source))
      throw new Refused('ambiguous', row.text);
  }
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
