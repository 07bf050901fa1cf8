// Finds a place for new rows that have a marker on each side and quote nothing from the file.
import {
  isAnnotation,
  isComment,
  mainRowOf,
  preambleOf,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isSameSubject, type SubjectKind } from '../../../syntax/statements.ts';
import { containerOf } from './container.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { insert, type Insertion } from './insert.ts';
import { placeAmongLike } from './like-members.ts';
import { namesList } from '../block/markers.ts';
import { Refused } from '../result.ts';
import { calleeOf, isMessage } from '../search/rewording.ts';
import { doubtFarVersions } from './seams.ts';
import { wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';
import { constructs, describedPlaces, differInTopic, type Described } from '../block/topics.ts';

const MOST_DESCRIBED = 200;
const PROLOGUE =
  /^(?:#!|<\?|package |namespace .*;|@charset|#pragma once|#(?:ifndef|define) \w+_H\w*$|declare\(|['"]use \w+['"]|r?"""|---$)/;
const EPILOGUE =
  /^(?:if __name__ ==|module\.exports\b|export default \w+;?$|export \{|#endif|#\[cfg\(test\)\]|mod tests\b|return \w+$|main "\$@"|\?>|\w+\.listen\()/;
const KEYED_CALL = /^[\w.]+[( ]['":]/;
const VISIBILITY = /^(?:private|protected):?$/;
const PRIVATE = /^(?:private |#\w)/;
export const CATCH_ALL = /^(?:_ =>|else ->|case _\b|default *(?::$|->|: \S.*[;{]$))/;

const isConstant = ({ code }: Row): boolean => /\b(?:static|const(?:expr)?) /.test(code.split('=')[0]!);

/** The first statement after a file's shebang, licence, package line and the like. */
function afterPrologue(siblings: Row[], source: Source, end: number): number {
  const first = siblings.find((row) => !isComment(row) && !PROLOGUE.test(row.code));
  if (!first) return end;
  const isStanding = (row: Row): boolean =>
    PROLOGUE.test(row.text) || /copyright|licen[cs]e|coding[:=]|@flow|frozen_string/i.test(row.text);
  if (
    source.subjectOf(first)?.kind !== 'import' &&
    !source.rows.slice(siblings[0]!.index, first.index).some(isStanding)
  )
    return siblings[0]!.index;
  const start = preambleOf(source.rows, first);
  return start.text.startsWith('#!') || (start.index === 0 && source.subjectOf(first)?.kind === 'import')
    ? first.index
    : start.index;
}

function beforeEpilogue(siblings: Row[], source: Source, end: number): number {
  const lastDefinition = siblings.findLast((row) => isDefinition(source.subjectOf(row)))?.index ?? Infinity;
  let at = end;
  for (const row of siblings.toReversed()) {
    if (isComment(row)) continue;
    const isCall = !source.subjectOf(row) && /^(?:await )?[\w.]+\(/.test(row.code) && row.last === row.index;
    if (!EPILOGUE.test(row.code) && !(isCall && row.index > lastDefinition)) break;
    at = preambleOf(source.rows, row).index;
  }
  return at;
}

const textOfStatement = ({ index, last }: Row, { rows }: Source): string =>
  rows.slice(index, last + 1).reduce((all, { text }) => `${all} ${text}`, '');

const isItem = (row: Row): boolean => /^(?:[-*+] |\d+\. |\|)/.test(row.code);

const bulletOf = ({ code }: Row): string => code[0]!.replace(/\d/, '1').replace(/[*+]/, '-');

/** The end of the list or table that hidden prose begins with, or of the only one in it. */
function endOfList({ rows }: Source, item: Row, from: number, to: number): number | undefined {
  const isPart = (row: Row): boolean =>
    row.indent > item.indent || (isItem(row) && bulletOf(row) === bulletOf(item));
  const hidden = rows.slice(from, to);
  const ends = hidden.filter((row, at) => isPart(row) && !(hidden[at + 1] && isPart(hidden[at + 1]!)));
  return ends[0] && (ends.length === 1 || (from > 0 && isPart(hidden[0]!)))
    ? ends[0].index + 1
    : from === to
      ? to
      : undefined;
}

function placeByKind(
  draft: Draft,
  rows: Row[],
  parent: Row | undefined,
  from: number,
  to: number,
): number | undefined {
  const { source, snippet } = draft;
  const { content } = source.language;
  const main = mainRowOf(rows);
  const kindOf = (row: Row): SubjectKind | undefined => source.subjectOf(row)?.kind;
  const kind = kindOf(main);
  const isField = (row: Row): boolean => ['variable', 'key', 'assignment'].includes(kindOf(row) ?? '');
  const siblings = statementsIn(source.rows, from, to).filter((row) => row.parent === parent);
  const after = (row: Row | undefined): number | undefined => row && Math.min(to, row.last + 1);
  const afterImports = after(siblings.findLast((row) => kindOf(row) === 'import'));
  const start = afterImports ?? (parent ? from : afterPrologue(siblings, source, to));
  const isConstructor = (row: Row): boolean => constructs(row, source);
  const isFirst = !snippet.markers[rows[0]!.index] && rows[0]!.index === 0;
  const isLast = rows.at(-1)!.index === snippet.rows.length - 1 && !snippet.markers[snippet.rows.length];
  const isRoute = kind === 'section' && content === 'code';

  if (content === 'code' && main.code.startsWith('<') && !parent && source.language.nesting === 'brackets')
    return undefined;
  // A declaration is nothing outside a rule.
  if (content === 'style' && kind === 'key' && !parent && !/^[$@]/.test(main.code)) return undefined;
  // An import with its own heading does not go under the heading of the file's first one.
  const isHeaded =
    kind === 'import' && isFirst && isComment(rows[0]!) && rows[0]!.text === source.rows[0]?.text;
  if (isHeaded && !/copyright|licen[cs]e|@/i.test(textOfStatement(source.rows[0]!, source))) return from;
  if (kind === 'import' && isFirst)
    return content === 'style' && !siblings.some((row) => PROLOGUE.test(row.code))
      ? from
      : afterPrologue(siblings, source, to);
  if (kind === 'import') return start;
  if (isComment(main)) return isFirst ? Number(source.rows[0]!.text.startsWith('#!')) : undefined;
  if (isFirst && /^(?:['"]use \w+['"]|#if)/.test(main.code))
    return Number(source.rows[0]!.text.startsWith('#!'));
  if (isFirst)
    return (content === 'code' || content === 'style') && !PROLOGUE.test(main.code) ? start : undefined;
  if (content === 'prose' && isItem(main)) return endOfList(source, main, from, to);
  const continuesList = namesList(snippet.markers[rows[0]!.index]?.text) && parent && content === 'code';
  const lastOfKind =
    continuesList &&
    (!isDefinition(source.subjectOf(main)) || main.code.startsWith('case ')) &&
    siblings.findLast((row) => kind && kindOf(row) === kind);
  if (isLast && lastOfKind) return after(lastOfKind);
  if (isLast) {
    const isPinned =
      isRoute || siblings.some((row) => /^(?:if __name__|#endif|main "|return |\?>)/.test(row.code));
    return isPinned && isDefinition(source.subjectOf(main)) && !parent
      ? beforeEpilogue(siblings, source, to)
      : to;
  }
  if (from === to) return from;
  // A key with no table named could belong to any.
  if (
    source.language.nesting === 'headings' &&
    kind === 'key' &&
    !parent &&
    !siblings.some((row) => kindOf(row) === kind)
  )
    return undefined;
  if (content === 'prose') return undefined;
  if (main.code.startsWith('- ')) return undefined;

  if (isRoute)
    return after(siblings.findLast((row) => kindOf(row) === 'section' && !CATCH_ALL.test(row.code)));
  if (kind === 'function' || kind === 'type' || kind === 'section') {
    const namesake = siblings.findLast((row) => isSameSubject(source.subjectOf(row), source.subjectOf(main)));
    if (namesake) return after(namesake);
    if (parent && isConstructor(main))
      return after(siblings.findLast(isConstructor) ?? siblings.findLast(isField)) ?? start;
    const sort = /^create +\w+/i.exec(main.code)?.[0];
    const lastOfSort = sort && siblings.findLast(({ code }) => code.startsWith(sort));
    if (
      lastOfSort &&
      !siblings.some(
        (row) =>
          row.index > lastOfSort.index &&
          kindOf(row) === kind &&
          rows.some((each) => wordsIn(each).has(source.subjectOf(row)!.name)),
      )
    )
      return after(lastOfSort);
    const last = siblings.findLast((row) => kindOf(row) === kind && !EPILOGUE.test(row.code));
    if (parent && !holdsMembers(parent, source.language)) return after(last);
    // A public method goes above the private helpers that end its class.
    const endsPrivately =
      parent && kind === 'function' && last && PRIVATE.test(last.code) && !PRIVATE.test(main.code);
    const lastPublic =
      endsPrivately && siblings.findLast((row) => kindOf(row) === kind && !PRIVATE.test(row.code));
    if (lastPublic) return after(lastPublic);
    return kind === 'type' && content === 'code'
      ? (after(last ?? (parent && siblings.findLast(isField))) ?? start)
      : beforeEpilogue(siblings, source, to);
  }
  // One more of a run of like calls, such as routes or dependencies.
  const run = kind
    ? []
    : siblings.filter((row) => calleeOf(row) !== undefined && calleeOf(row) === calleeOf(main));
  if (run.length > 1 || (run.length > 0 && namesList(snippet.markers[rows[0]!.index]?.text))) {
    const keyed = run.filter(({ code }) => KEYED_CALL.test(code));
    if (KEYED_CALL.test(main.code) && keyed.length > 0 && !isMessage(calleeOf(main)))
      return after(keyed.at(-1));
  }
  if (holdsMembers(parent, source.language)) {
    if (!isField(main))
      return siblings.some((row) => isDefinition(source.subjectOf(row))) || source.language.nesting === 'tags'
        ? undefined
        : to;
    return (
      after(siblings.findLast((row) => isField(row) && isConstant(row) && isConstant(main))) ??
      after(siblings.findLast(isField)) ??
      (siblings.some((row) => kindOf(row) !== undefined) ? start : to)
    );
  }
  // Among statements, order matters. A constant is safe only after all that it reads, and before any other code.
  const code = siblings.filter((row) => !isComment(row) && row.index >= start && !row.code.startsWith('"""'));
  const leading = code.slice(
    0,
    (code.findIndex((row) => !isField(row) || EPILOGUE.test(row.code)) + code.length + 1) % (code.length + 1),
  );
  const isAttribute = leading.length === code.length && /^(?:self\.|this\.|@)/.test(main.code);
  const isHook = leading.length > 0 && /= use[A-Z]/.test(main.code);
  if (!isField(main) || (parent && !isAttribute && !isHook)) return undefined;
  const reads = (name: string | undefined): boolean =>
    name !== undefined && rows.some((row) => wordsIn(row).has(name));
  const readsLater = code.slice(leading.length).some((row) => reads(source.subjectOf(row)?.name));
  return readsLater ? undefined : (after(leading.at(-1)) ?? start);
}

/** Where the markers around some rows say that they go, or else where their kind belongs within what those allow. */
function placeByMarkers(
  draft: Draft,
  rows: Row[],
  parent: Row | undefined,
  from: number,
  to: number,
): { at: number | undefined; described?: Described } {
  const { snippet, source } = draft;
  const main = mainRowOf(rows);
  const [above, below] = [snippet.markers[rows[0]!.index], snippet.markers[rows.at(-1)!.index + 1]];
  const siblings = statementsIn(source.rows, from, to).filter(
    (row) => row.parent === parent && !isComment(row) && !isAnnotation(row),
  );
  const isImport = source.subjectOf(main)?.kind === 'import';
  const described =
    above && below && !isImport && siblings.length <= MOST_DESCRIBED
      ? describedPlaces([above.wording, below.wording], siblings, [from, to], main, source)
      : undefined;
  if (!described) {
    const alike = above && below && placeAmongLike(draft, rows, siblings);
    const at = alike ?? placeByKind(draft, rows, parent, from, to);
    // Markers that each speak of something else have something on each side, though it is not clear what.
    const isBetween = above && below?.indent === main.indent && differInTopic(above.wording, below.wording);
    return { at: isBetween && at === to && siblings.length > 1 && !isImport ? undefined : at };
  }
  const isMember = holdsMembers(parent, source.language) || isDefinition(source.subjectOf(main));
  const isSpelledOut = described.from === described.to && (isMember || described.above * described.below > 0);
  // A marker that hides the imports hides nothing else.
  const followsImports =
    described.below === 0 &&
    /^\W*(?:existing |other )?(?:imports?|requires|includes|usings)\W*$/i.test(above!.wording);
  if (isSpelledOut || followsImports || described.isOneMore || (isMember && described.namedOnly === 'above'))
    return { at: described.from, described };
  if (isMember && described.namedOnly === 'below') return { at: described.to, described };
  const usual = placeAmongLike(draft, rows, siblings) ?? placeByKind(draft, rows, parent, from, to);
  return {
    at: usual === undefined ? undefined : Math.min(Math.max(usual, described.from), described.to),
    described,
  };
}

/** Returns where the rows went. */
export function placeFloating(draft: Draft, gap: Gap, rows: Row[]): Insertion {
  const { snippet, source } = draft;
  const main = mainRowOf(rows);
  if (rows.reduce((sum, row) => sum + row.balance, 0) !== 0) throw new Refused('no-anchor', main.text);
  if (isAnnotation(rows.at(-1)!) && source.language.content === 'code')
    throw new Refused('no-anchor', main.text);
  doubtFarVersions(draft, gap, rows);
  const { parent, shift } = containerOf(draft, gap, main);
  const from = Math.max(gap.from, (parent?.index ?? -1) + 1);
  const end = Math.min(gap.to, parent ? parent.bodyEnd + 1 : gap.to);
  // Below a change of visibility, a new member would be hidden from its callers.
  const label =
    parent &&
    source.rows
      .slice(from + 1, end)
      .find((row) => VISIBILITY.test(row.code) && (row.parent === parent || row.indent <= parent.indent));
  const to = label && source.subjectOf(main)?.kind === 'function' ? label.index : end;
  if (from > to) throw new Refused('no-anchor', main.text);

  const holders = statementsIn(source.rows, from, to).filter(
    (row) => row.parent === parent && row.last > row.index && row.depth < main.depth + shift,
  );
  // Rows that are deeper than the entries around them belong in one of those, and the block does not say which.
  if (holders.length > 1 && source.language.content === 'data') throw new Refused('ambiguous', main.text);

  // Without closers, a dedent is what says that the rows are the last of their block.
  const next = rows.at(-1)!.index + 1;
  const nextIndent = snippet.markers[next]?.indent ?? snippet.rows[next]?.depth;
  const limit = snippet.markers[next] ? main.parent?.indent : main.parent?.depth;
  const endsBlock =
    main.parent &&
    !main.parent.closer &&
    !parent?.closer &&
    nextIndent !== undefined &&
    nextIndent <= limit! &&
    (source.language.nesting === 'indentation' || !snippet.markers[next]);
  const { at, described } = endsBlock ? { at: to } : placeByMarkers(draft, rows, parent, from, to);
  if (at === undefined || at < from) throw new Refused('ambiguous', main.text);
  const below = source.rows[at];
  if (
    below &&
    !isComment(below) &&
    below.depth > main.depth + shift &&
    source.language.nesting !== 'headings'
  ) {
    throw new Refused('no-anchor', main.text);
  }
  const isTop =
    source.subjectOf(main)?.kind === 'import' &&
    below &&
    source.subjectOf(below)?.kind === 'import' &&
    !snippet.markers[main.index];
  const insertion: Insertion = { rows, at, shift, side: isTop || at === 0 ? 'below' : 'above', described };
  insert(draft, gap, insertion);
  return insertion;
}
