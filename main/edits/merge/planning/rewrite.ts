// Tells a block that is the whole new file from one that is a piece of it. Neither has markers.
import { isCloser, isComment, statementsIn, type Outline, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isSameSubject } from '../../../syntax/statements.ts';
import { End, isWordy } from '../placing/quotations.ts';
import type { LineEdit } from '../render.ts';
import { Refused } from '../result.ts';
import { looseText, similarity, wordsIn } from '../similarity.ts';
import type { Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';

const SMALL_FILE = 12;
const MAX_HELPERS = 5;
/** A block that shows all of a file but this many rows at its ends may as well mean them to go. */
const FEW_OMITTED = 2;

const topLevelOf = ({ rows }: Outline): Row[] =>
  statementsIn(rows, 0, rows.length).filter((row) => !isComment(row));

/** What a file offers by name: its definitions and constants, and their members. Locals and imports are not. */
function declarationsOf({ rows }: Outline, source: Source): Map<string, Row> {
  const declarations = new Map<string, Row>();
  const paths = new Map<Row | undefined, string>([[undefined, '']]);
  for (const row of rows) {
    const base = paths.get(row.parent);
    if (base === undefined || isComment(row)) continue;
    const subject = source.subjectOf(row);
    const path = row.opener ? paths.get(row.opener) : subject ? `${base}/${subject.name}` : base;
    if (subject && subject.kind !== 'import' && subject.kind !== 'return') declarations.set(path!, row);
    const nests = subject?.kind === 'section' || holdsMembers(row, source.language);
    if (
      path !== undefined &&
      row.last > row.index &&
      nests &&
      (subject?.kind !== 'section' ||
        source.language.content !== 'code' ||
        /^(?:describe|context)/.test(row.code))
    )
      paths.set(row, path);
  }
  return declarations;
}

/** The words of an import, without those of a path that follows its names. */
const namesIn = ({ text }: Row): Set<string> => wordsIn({ text: text.replace(/ from ['"].*/, '') });

function wordCoverage(snippet: Snippet, source: Source): number {
  const wordsOf = ({ rows }: Outline): Set<string> =>
    new Set(rows.flatMap((row) => [...wordsIn({ text: row.code })]));
  const old = wordsOf(source);
  return old.intersection(wordsOf(snippet)).size / Math.max(1, old.size);
}

/** Whether a block ends on a line of the file, in the middle of that line's body or string. */
function breaksOff({ rows }: Snippet, source: Source): boolean {
  const last = rows.at(-1)!;
  const goesOn = (old: Row): boolean =>
    old.parent !== undefined && source.rows[old.index + 1]?.parent === old.parent;
  const olds = source.withText(last.text).filter((old) => old.parent?.text === last.parent?.text);
  return !last.opener && olds.length > 0 && olds.every(goesOn);
}

/** The rows of the file beyond one end of a block, if that end quotes the file and the block does not have them elsewhere. */
function rowsBeyond(step: 1 | -1, { rows }: Snippet, source: Source): Row[] {
  const edge = step > 0 ? 0 : source.rows.length - 1;
  const [quotation] = new End(rows, step, source).longest(1, -1, Infinity, edge);
  if (!quotation?.rows.some(isWordy)) return [];
  const { index } = quotation.olds[0]!;
  const beyond = step > 0 ? source.rows.slice(0, index) : source.rows.slice(index + 1);
  const counts = Map.groupBy(rows, ({ text }) => text);
  const isMoved = ({ text }: Row): boolean => (counts.get(text)?.length ?? 0) >= source.withText(text).length;
  return beyond.filter((old) => !isMoved(old));
}

/** The rows at the file's start and end that a block leaves out. */
function omittedEnds(snippet: Snippet, source: Source): Row[] {
  // A comment on top stays in any case, and an import that names what it brings in is checked by its uses.
  const isChecked = (row: Row): boolean =>
    isComment(row) ||
    (source.subjectOf(row)?.kind === 'import' &&
      !/^(?:#|@|using|require|export|import ['"]|from __future__)/.test(row.code));
  return [
    ...rowsBeyond(1, snippet, source).filter((row) => !isChecked(row)),
    ...rowsBeyond(-1, snippet, source),
  ];
}

/** A block that repeats one run of the file can only be there to delete the rest. */
const isExcerpt = ({ rows }: Snippet, source: Source): boolean =>
  [0, source.rows.length - rows.length].some((from) =>
    rows.every(({ text }, at) => text === source.rows[from + at]?.text),
  );

function isWholeFile(snippet: Snippet, source: Source): boolean {
  const [own, old] = [topLevelOf(snippet), topLevelOf(source)];
  if (old.length === 0) return source.rows.length === 0;
  if (own.length === 0 || own[0]!.indent !== old[0]!.indent || snippet.rows.length * 5 < source.rows.length)
    return false;
  // A block that begins or ends in the middle of something is a piece, however much of the file it shows.
  if (isCloser(own[0]!) || snippet.balances.at(-1)! > Math.max(0, source.balances.at(-1)!)) return false;
  const hasCounterpart = (row: Row): boolean =>
    isComment(row) ||
    snippet.rows.some(
      (each) =>
        each.text === row.text || (similarity(row, each) >= 0.7 && source.language.content === 'code'),
    );
  const isSmall = source.rows.length <= SMALL_FILE && snippet.rows.length >= source.rows.length;
  const isImport = (row: Row): boolean => source.subjectOf(row)?.kind === 'import';
  const corresponds = (a: Row, b: Row): boolean =>
    looseText(a) === looseText(b) ||
    isSameSubject(source.subjectOf(a), source.subjectOf(b)) ||
    (!(source.subjectOf(a) && source.subjectOf(b)) && similarity(a, b) >= 0.6);
  const isShownIn = (rows: Row[], row: Row): boolean => rows.some((each) => corresponds(each, row));
  const isShown = (row: Row): boolean => isShownIn(own, row);
  const hasStart = isShown(old[0]!) || (isImport(old[0]!) && isImport(own[0]!));
  const hasEnd = isShown(old.at(-1)!);

  const [declared, redeclared] = [declarationsOf(source, source), declarationsOf(snippet, source)];
  const dropped = [...declared].filter(([path]) => !redeclared.has(path)).map(([, row]) => row);
  const texts = new Set(snippet.rows.map(looseText));
  const oldTexts = new Set(source.rows.map(looseText));
  const code = source.rows.filter((row) => !isComment(row));
  const keptShare = code.filter((row) => texts.has(looseText(row))).length / code.length;
  const sizeRatio = snippet.rows.filter((row) => !isComment(row)).length / code.length;
  const words = new Set(snippet.rows.flatMap((row) => [...wordsIn({ text: row.code })]));
  const losesImport = old.some(
    (row) =>
      isImport(row) &&
      !isShown(row) &&
      [...namesIn(row)].some(
        (word) =>
          words.has(word) &&
          !own.some((each) => isImport(each) && namesIn(each).has(word)) &&
          !/^(?:import|from|as|const|type|use|static)$/.test(word),
      ),
  );
  // A wildcard does not say what it brings in.
  if (losesImport || (isImport(old[0]!) && !isShown(old[0]!) && /\*;?$/.test(old[0]!.code))) return false;
  // A change to ES modules ends where `module.exports` would come, and may mean it to go.
  const leavesCommonJs =
    old.at(-1)!.code.startsWith('module.exports') && own.some((row) => row.code.startsWith('export '));
  if (leavesCommonJs && !hasEnd) throw new Refused('fragment', own.at(-1)!.text);

  const keepsDefinitions = !dropped.some(
    (row) => isDefinition(source.subjectOf(row)) || row.parent || !words.has(source.subjectOf(row)!.name),
  );
  if (isSmall && keepsDefinitions && source.rows.every(hasCounterpart)) return true;
  if (dropped.length === 0) {
    // One lone definition is merged as a definition, with the checks that this brings.
    if (hasStart && hasEnd)
      return (own.length > 1 || keptShare >= 0.6 || sizeRatio >= 1) && (sizeRatio >= 0.8 || keptShare >= 0.6);
    return false;
  }
  const isUnchanged = (row: Row): boolean =>
    snippet.rows.slice(row.index, row.last + 1).every((each) => oldTexts.has(looseText(each)));
  const onlyDeletes = snippet.rows.every((row) => oldTexts.has(looseText(row)));
  const repeatsUnchanged = [...redeclared.values()].some(
    (row) => (isDefinition(source.subjectOf(row)) || source.language.content === 'data') && isUnchanged(row),
  );
  const isStillUsed = dropped.some(
    (row) => source.language.content === 'code' && words.has(source.subjectOf(row)!.name),
  );
  const added = [...redeclared.keys()].filter((path) => !declared.has(path)).length;
  const replacesThem = added >= dropped.length && sizeRatio >= 0.8 && wordCoverage(snippet, source) >= 0.75;
  if (breaksOff(snippet, source) && !onlyDeletes) return false;
  const wasCalled = (row: Row): boolean =>
    code.some(
      (each) =>
        (each.index < row.index || each.index > row.last) &&
        wordsIn({ text: each.code }).has(source.subjectOf(row)!.name),
    );
  // To show where something new goes, a model may close a class that it has not shown the rest of.
  const unshown = dropped.filter(
    (row) =>
      row.parent && !dropped.includes(row.parent) && isDefinition(source.subjectOf(row)) && !wasCalled(row),
  );
  const addsUnit = [...redeclared].filter(
    ([path, row]) => !declared.has(path) && row.last > row.index,
  ).length;
  if (
    source.language.content === 'code' &&
    addsUnit > 0 &&
    unshown.length > addsUnit &&
    repeatsUnchanged &&
    hasStart &&
    hasEnd
  )
    throw new Refused('unaccounted-removal', unshown[0]!.text);
  if (hasStart && hasEnd)
    return !isStillUsed && (replacesThem || (repeatsUnchanged && keptShare >= (onlyDeletes ? 0.5 : 0.6)));
  // The file's first or last part is missing: deleted, or just not repeated.
  if ((hasStart || hasEnd) && onlyDeletes && keptShare >= 0.6 && own.length > 1 && !isStillUsed)
    throw new Refused('fragment', own.at(-1)!.text);
  // All but a helper is there, and the helper has lost its callers: it may have been moved out or inlined.
  const spansFile = (hasStart || (hasEnd && isImport(own[0]!))) && own.length > 1;
  const showsTheRest = old.every((row) => isShown(row) || dropped.includes(row));
  if (
    spansFile &&
    showsTheRest &&
    !isStillUsed &&
    dropped.length <= MAX_HELPERS &&
    dropped.every((row) => !row.parent && wasCalled(row))
  )
    throw new Refused('fragment', own[0]!.text);
  // It starts as the file does, says much the same, and ends in new code: it may be a rewrite, or go on top.
  const endsAnew = !isShownIn(old, own.at(-1)!) && added > 1;
  if (hasStart && endsAnew && sizeRatio >= 0.5 && wordCoverage(snippet, source) >= 0.5)
    throw new Refused('fragment', own.at(-1)!.text);
  if ((hasStart || hasEnd) && replacesThem && old.length > 1) throw new Refused('fragment', own.at(-1)!.text);
  return false;
}

/** Models leave out a shebang, a licence or the start of a heading comment without meaning to remove it. */
function firstReplaced(snippet: Snippet, source: Source): Row | undefined {
  const [length, oldLength] = [snippet, source].map((each) => topLevelOf(each)[0]?.index ?? 0);
  const quoted = source.rows
    .slice(0, oldLength)
    .find(({ index }) =>
      snippet.rows.slice(0, 2).every((row, at) => row.text === source.rows[index + at]?.text),
    );
  if (quoted) return quoted;
  const start = source.rows[oldLength! - length!];
  return start && !start.inside && (length === 0 || start.text === snippet.rows[0]!.text)
    ? start
    : source.rows[0];
}

/** The edit that replaces the file, if the block is plainly meant to. */
export function wholeFileEdit(snippet: Snippet, source: Source): LineEdit | undefined {
  if (snippet.markers.length > 0 || !isWholeFile(snippet, source)) return undefined;
  const omitted = isExcerpt(snippet, source) ? [] : omittedEnds(snippet, source);
  if (omitted.length > FEW_OMITTED) return undefined;
  if (omitted[0]) throw new Refused('fragment', omitted[0].text);
  const lines = snippet.lines
    .slice(snippet.rows[0]!.line, snippet.rows.at(-1)!.line + 1)
    .map((line) => (line.trim() === '' ? '' : line));
  const to = (source.rows.at(-1)?.line ?? source.lines.length - 1) + 1;
  return { from: firstReplaced(snippet, source)?.line ?? 0, to, lines, keepsSpace: true };
}
