// A definition with a new name is new, however many of its lines also occur in the file. The exception is a rename.
import {
  headOf,
  isAnnotation,
  isClause,
  isCloser,
  isComment,
  preambleOf,
  type Row,
} from '../../../syntax/outline.ts';
import { isDefinition, type Subject } from '../../../syntax/statements.ts';
import { namesList } from '../block/markers.ts';
import { similarity, wordCount, wordsIn } from '../similarity.ts';
import { isComplete, type Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';
import { predecessorOf, renamingOf, updatedUses } from './successors.ts';

export interface Novelty {
  /** Rows that must not serve as anchors. */
  fresh: Set<Row>;
  /** Definitions that are old ones under a new name, and their uses. */
  renamed: Map<Row, Row>;
  /** Definitions that could be either a renamed old one or its new twin, with the share of rows in common. */
  twins: Map<Row, { old: Row; share: number }>;
}

const IDENTITY = /^[<"']?(?:id|name|key|artifactId)[>"':]/;
const DIRECTIVE = /^['"]use \w+['"];?$/;
const FORMER_NAME = /(?:\/\/|#|\/\*).*\b(?:renamed from|formerly|replaces|was:?) [`'"]?([\w$]+)/i;

const bodyOf = (row: Row, rows: Row[]): Row[] =>
  rows.slice(row.index + 1, row.last + 1).filter((each) => wordCount(each) > 0 && each.text !== 'end');

function closestDefinition(
  row: Row,
  subject: Subject,
  snippet: Snippet,
  source: Source,
): { old: Row; share: number } | undefined {
  const body = bodyOf(row, snippet.rows);
  const votes = new Map<Row, number>();
  for (const { text } of body) {
    const owners = source
      .withText(text)
      .slice(0, 8)
      .map((quoted) => {
        let owner = quoted.parent;
        while (owner && source.subjectOf(owner.opener ?? owner)?.kind !== subject.kind) owner = owner.parent;
        return owner?.opener ?? owner;
      });
    for (const owner of new Set(owners)) if (owner) votes.set(owner, (votes.get(owner) ?? 0) + 1);
  }
  const [best] = [...votes]
    .map(([old, count]) => {
      // Code is often copied in part, and prose seldom.
      const isRepeated = source.language.content === 'prose' && count > 1 && count === body.length;
      return { old, share: isRepeated ? 1 : count / Math.max(body.length, bodyOf(old, source.rows).length) };
    })
    .sort((a, b) => b.share - a.share);
  return best;
}

/** An element that opens as others do, but holds an `id` that the file lacks and none of the file's lines. */
function isNamedApart(row: Row, snippet: Snippet, source: Source): boolean {
  if (!row.code.startsWith('<') || row.last === row.index || source.withText(row.text).length === 0)
    return false;
  const body = bodyOf(row, snippet.rows).filter((each) => !isCloser(each));
  const ids = body.flatMap(({ code }) => / id="[^"]+"/.exec(code) ?? []);
  return (
    isComplete(row, snippet) &&
    ids.length > 0 &&
    ids.every((id) => !source.text.includes(id)) &&
    body.every(({ text }) => source.withText(text).length === 0) &&
    snippet.segments[row.last + 1] !== snippet.segments[row.last]
  );
}

/**
 * Entries of a list open alike, as `{` or `<item>`, so an id or their first field names them. One with an unknown
 * name is new, unless the rest of it is known: then it may be `twin` with that field changed.
 */
function newEntry(row: Row, snippet: Snippet, source: Source): { twin: Row | undefined } | undefined {
  if (source.language.content === 'prose') return undefined;
  const marker = snippet.markers[row.index];
  const olds = source.withText(row.text);
  if (marker && olds.length === 0 && /^- [\w-]+: /.test(row.code) && row.last > row.index) {
    // An item of a YAML list starts with its first field.
    if (source.subjectOf(row) || !isComplete(row, snippet)) return undefined;
    const key = row.code.slice(0, row.code.indexOf(':') + 1);
    const items = source.rows.filter(({ code }) => code.startsWith(key));
    const valueOf = ({ code }: Row): { text: string } => ({ text: code.slice(key.length) });
    if (items.some((old) => similarity(valueOf(row), valueOf(old)) >= 0.7)) return undefined;
    const isKnown = bodyOf(row, snippet.rows).every(({ text }) => source.withText(text).length > 0);
    return { twin: isKnown && !namesList(marker.text) ? items.at(-1) : undefined };
  }
  if (row.code.startsWith('[[') && source.language.nesting === 'headings' && olds.length > 0) {
    const fields = bodyOf(row, snippet.rows);
    const name = fields.find(({ code }) => /^(?:id|name) *=/.test(code)) ?? fields[0];
    if (!name || source.withText(name.text).length > 0) return undefined;
    const isKnown =
      fields.length === 1 ||
      fields.some(({ text }) => text.includes('"') && source.withText(text).length > 0);
    return { twin: isKnown && !namesList(marker?.text) ? olds.at(-1) : undefined };
  }
  const isCallback = /^\w+\(.*=> \{$/.test(row.code) && olds.length > 0 && isComplete(row, snippet);
  if (
    isCallback &&
    namesList(marker?.text) &&
    bodyOf(row, snippet.rows).every(({ text }) => source.withText(text).length === 0)
  )
    return { twin: undefined };
  if (row.code.startsWith('@font-face') && olds.length > 0 && isComplete(row, snippet)) {
    const file = bodyOf(row, snippet.rows).find(({ code }) => code.startsWith('src:'));
    if (file && source.withText(file.text).length === 0)
      return { twin: namesList(marker?.text) ? undefined : olds.at(-1) };
  }
  if (isNamedApart(row, snippet, source)) return { twin: undefined };
  if (
    !marker ||
    row.last === row.index ||
    !/^(?:\{|<[\w:.-]+(?: .*)?>?)$/.test(row.code) ||
    !isComplete(row, snippet)
  )
    return undefined;
  const isRepeated = olds.length > 1 || /^<(?:li|tr|option)\b/.test(row.code);
  const isInList = olds.some(
    ({ parent }) => parent?.code.endsWith('[') || parent?.code.startsWith(row.code.slice(0, -2)),
  );
  const body = bodyOf(row, snippet.rows).filter((each) => !isCloser(each));
  const first = body.find(({ code, parent }) => parent === row && IDENTITY.test(code)) ?? body[0];
  const fields = body.filter((each) => each !== first);
  if (
    !first ||
    olds.length === 0 ||
    source.withText(first.text).length > 0 ||
    !(isRepeated || isInList || namesList(marker.text))
  )
    return undefined;
  const known = fields.filter((each) => source.withText(each.text).length > 0);
  const mayBeChanged = !namesList(marker.text) && known.length >= fields.length / 2;
  if (mayBeChanged && known.length >= 3 && known.length === fields.length) return undefined;
  return { twin: mayBeChanged ? olds.at(-1) : undefined };
}

/** A branch right below a marker is one more if the marker says "...existing branches...", or if none is like it. */
function isNewClause(row: Row, snippet: Snippet, source: Source): boolean {
  const head = headOf(row);
  const marker = snippet.markers[head.index];
  const isUnlike = (): boolean =>
    bodyOf({ ...row, last: row.bodyEnd }, snippet.rows).every(
      ({ text }) => source.withText(text).length === 0,
    ) && source.rows.every((old) => !isClause(old) || similarity(row, old) < 0.5);
  return (
    isClause(head) &&
    marker !== undefined &&
    /\bif\b|^els?e?if/.test(row.code) &&
    snippet.segments[row.bodyEnd] === snippet.segments[head.index] &&
    row.bodyEnd > row.index &&
    source.withText(row.text).length === 0 &&
    (namesList(marker.text) || isUnlike())
  );
}

/** `const { a, b } = load()` is named by its value, whichever name comes first. */
function unpacksKnownValue({ code }: Row, source: Source): boolean {
  const value = /^\w+ \{.*(\} = .*)/.exec(code)?.[1];
  return value !== undefined && source.text.includes(value);
}

export const noNovelty = (): Novelty => ({ fresh: new Set(), renamed: new Map(), twins: new Map() });

export function findNovelty(snippet: Snippet, source: Source): Novelty {
  const novelty = noNovelty();
  const isTelling = (row: Row): boolean =>
    source.withText(row.text).length === 1 &&
    wordCount(row) >= (snippet.markers[row.index] || row.index === 0 ? 1 : 3) &&
    !isAnnotation(row) &&
    !/^\W*@\w/.test(row.text);
  for (const row of snippet.rows) {
    if (isComment(row) && row.last > row.index) {
      // The frame of a comment with new words would otherwise pair with that of any other.
      const comment = snippet.rows.slice(row.index, row.last + 1);
      const isNew = comment.every((each) => wordCount(each) === 0 || source.withText(each.text).length === 0);
      const hasNeighbour = [row.index - 1, row.last + 1].some(
        (at) => snippet.segments[at] === snippet.segments[row.index],
      );
      const headsFile = row.index === 0 && !snippet.markers[0] && !isComment(source.rows[0] ?? row);
      if (isNew && (hasNeighbour || headsFile)) for (const each of comment) novelty.fresh.add(each);
    }
    if (DIRECTIVE.test(row.code) && !source.rows.slice(0, 20).some(({ code }) => DIRECTIVE.test(code)))
      novelty.fresh.add(row);
    for (const [own, old] of renamingOf(row, snippet, source)) novelty.renamed.set(own, old);
    if (isNewClause(row, snippet, source))
      for (const each of snippet.rows.slice(row.index, row.bodyEnd + 1)) novelty.fresh.add(each);
    const entry = newEntry(row, snippet, source);
    if (entry) {
      for (const each of snippet.rows.slice(row.index, row.last + 1)) novelty.fresh.add(each);
      if (entry.twin) novelty.twins.set(row, { old: entry.twin, share: 1 });
    }
    const top = preambleOf(snippet.rows, row);
    const isDocumented =
      !isComment(row) && top !== row && (isComment(top) || namesList(snippet.markers[top.index]?.text));
    if (
      (row.last === row.index && !isDocumented) ||
      novelty.fresh.has(row) ||
      source.withText(row.text).length > 0
    )
      continue;
    const subject = source.subjectOf(row);
    const isEntry =
      subject?.kind === 'key' ||
      subject?.kind === 'variable' ||
      (subject?.kind === 'assignment' && row.indent === 0 && row.balance > 0);
    if (!subject || !(isDefinition(subject) || isEntry) || !isComplete(row, snippet)) continue;
    if (source.withSubject(subject).length > 0 || unpacksKnownValue(row, source)) continue;
    if (snippet.balances[row.last + 1] !== snippet.balances[row.index]) continue;

    const preamble = snippet.rows.slice(preambleOf(snippet.rows, row).index, row.index);
    const formerName = FORMER_NAME.exec([...preamble, row].map(({ text }) => text).join(' '))?.[1];
    const [former, namesake] = formerName ? source.withSubject({ kind: subject.kind, name: formerName }) : [];
    const twin =
      former && !namesake ? { old: former, share: 1 } : closestDefinition(row, subject, snippet, source);
    if (twin && twin.share >= 0.5) {
      const oldName = source.subjectOf(twin.old)!.name;
      const saysSo =
        twin.old === former ||
        preamble.concat(row).some(({ text }) => /renamed|\bwas:? /i.test(text) && text.includes(oldName));
      const uses = updatedUses(row, subject.name, oldName, snippet, source);
      // A twin is exported and called just as the original is, so a matching line alone proves nothing.
      const isAlike = twin.share === 1 || subject.name.includes(oldName) || oldName.includes(subject.name);
      const keepsOld = snippet.rows.some((each) => wordsIn({ text: each.code }).has(oldName));
      if (saysSo || (uses.length > 0 && isAlike && !keepsOld)) {
        novelty.renamed.set(row, twin.old);
        for (const [use, old, other] of uses) if (!other) novelty.renamed.set(use!, old!);
        continue;
      }
      const isOneMore =
        namesList(snippet.markers[top.index]?.text) && (twin.share < 1 || row.bodyEnd < row.index + 2);
      if (!isOneMore && (source.language.content !== 'data' || row.last > row.index + 1))
        novelty.twins.set(row, twin);
    }
    const predecessor = predecessorOf(row, preamble, snippet, source);
    if (predecessor) novelty.twins.set(row, { old: predecessor, share: 1 });
    // A heading can be put above text that exists already.
    if (source.language.content === 'prose' && snippet.rows.slice(row.index, row.last + 1).some(isTelling))
      continue;
    if (row.last > row.index)
      for (const each of snippet.rows.slice(row.index, row.last + 1)) novelty.fresh.add(each);

    const isQuoted = preamble.length > 2 && preamble.every(({ text }) => source.withText(text).length > 0);
    if (
      !preamble.some(isTelling) &&
      !(isQuoted && preamble.some((each) => source.withText(each.text).length === 1))
    )
      for (const each of preamble) novelty.fresh.add(each);
  }
  return novelty;
}
