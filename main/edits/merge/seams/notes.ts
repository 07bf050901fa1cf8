// Carries out comments such as "// remove debugDump()", when they name the code beyond doubt.
import {
  isAnnotation,
  isCloser,
  isComment,
  preambleOf,
  statementsIn,
  type Row,
} from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition } from '../../../syntax/statements.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { commentTextOf } from '../block/markers.ts';
import { Refused } from '../result.ts';
import { hasWord, wordCount, wordsIn } from '../similarity.ts';

const FILLER =
  /^(?:remov(?:e|ed|ing)|delet(?:e|ed)|drop(?:ped)?|the|this|a|and|has|have|been|was|were|is|are|no|longer|needed|required|used|gone|taken?|out|old|unused|deprecated|obsolete|legacy|entire(?:ly)?|whole|completely|here|now|helper|(?:method|function|class|field|property|constant|variable|rule|key|entry|import|test|type|interface|block|definition|dependency|script|service|section|module|reducer|endpoint|handler)s?)$/i;
const ABOUT_A_LINE = /^(?:call|calls|line|statement|to|of)$/i;

/** The words of a note that must each name something. A reason after a dash or in brackets is left out. */
function namesIn(note: string): string[] {
  const request = commentTextOf(note)!
    .replace(/\(\)|\b(?:this|self)\./g, '')
    .replace(/(?<=\w.*)(?: [-–—] | \(|;|, (?:it|as|no|not) | (?:because|since|as it) ).*/, '');
  return (request.match(/[\w$]+(?:(?:[.-]|::)[\w$]+)*/g) ?? []).filter((word) => !FILLER.test(word));
}

/** Whether a note only says that one of these rows goes. */
export function namesOneOf(note: string, rows: Row[]): boolean {
  const names = namesIn(note).filter((word) => !ABOUT_A_LINE.test(word));
  return (
    names.length > 0 && rows.some((row) => !isComment(row) && names.every((name) => hasWord(row.code, name)))
  );
}

/** Whether a note names some of the definitions or entries that a gap loses, and so does not account for the others. */
export function namesOnlySome(note: string, { source }: Draft, { from, to }: Gap): boolean {
  const names = statementsIn(source.rows, from, to).flatMap((row) => {
    const subject = source.subjectOf(row);
    return isDefinition(subject) || (subject && holdsMembers(row.parent, source.language))
      ? subject.name
      : [];
  });
  const request = namesIn(note).join(' ');
  const named = names.filter((name) => hasWord(request, name));
  return named.length > 0 && named.length < names.length;
}

/** The one hidden statement that a note spells out in full, or names by its title in quotes. */
function quotedIn(note: string, hidden: Row[], { source }: Draft): Row | undefined {
  const title = /(["'`]).+\1/.exec(note)?.[0].slice(1, -1);
  const spelt = hidden.filter(
    (row) => wordCount(row) > 1 && !isCloser(row) && note.includes(row.code.replace(/[;,:]$| \{$/, '')),
  );
  const titled = hidden.filter(
    (row) =>
      title &&
      source.subjectOf(row)?.kind === 'section' &&
      new RegExp(`["'\`]${RegExp.escape(title)}["'\`]`).test(row.code),
  );
  const [target, other] = spelt.length > 0 ? spelt : titled;
  if (!target || other || target.last > hidden.at(-1)!.index) return undefined;
  // One more word may describe a title, as in `the skipped "…" test`. Any others may ask for something else.
  const rest = namesIn(note).filter((name) => !ABOUT_A_LINE.test(name) && !target.code.includes(name));
  return rest.length > Number(spelt.length === 0) ? undefined : target;
}

/** A plain comment above a line may head those below it too. A doc comment or an annotation is the line's own. */
function isDocumented(row: Row, rows: Row[]): boolean {
  const first = preambleOf(rows, row);
  return first !== row && (isAnnotation(first) || /^\/(?:\*\*|\/\/)/.test(first.text));
}

function targetOf(draft: Draft, hidden: Row[], name: string, note: string, isAboutALine: boolean): Row {
  const { source } = draft;
  const declares = (row: Row): boolean => {
    const subject = source.subjectOf(row);
    const isQualified = subject?.kind === 'function' || (source.language.name === 'tf' && !row.parent);
    const ownName = isQualified ? /(\w+)"?$/.exec(subject?.name ?? '')?.[1] : undefined;
    return ownName === name || subject?.name.replace(/^(?:[.#]+ ?|(?:self|this)\.)/, '') === name;
  };
  const importsOnly = (row: Row): boolean =>
    source.subjectOf(row)?.kind === 'import' && wordsIn(row).has(name) && !row.code.includes(',');
  const uses = (row: Row): boolean =>
    row.last === row.index && row.code.replace(/^(?:await |this\.|self\.)+/, '').startsWith(`${name}(`);
  const tests = /\bimports?\b/i.test(note) ? [importsOnly] : isAboutALine ? [uses] : [declares, uses];
  const [target, ...others] = tests.map((test) => hidden.filter(test)).find((rows) => rows.length > 0) ?? [];
  if (!target || target.last > hidden.at(-1)!.index) throw new Refused('no-anchor', note);
  if (others.length > 0) throw new Refused('ambiguous', note);
  return target;
}

export function applyRemovalNote(draft: Draft, gap: Gap, note: string): void {
  const { rows, language } = draft.source;
  const words = namesIn(note);
  const names = words.filter((word) => !ABOUT_A_LINE.test(word));
  if (names.length === 0) throw new Refused('no-anchor', note);
  const hidden = rows.slice(gap.from, gap.to).filter((row) => !isComment(row) && !draft.removed.has(row));
  const quoted = hidden.length > 0 ? quotedIn(note, hidden, draft) : undefined;
  const targets = quoted
    ? [quoted]
    : names.map((name) => targetOf(draft, hidden, name, note, names.length < words.length));
  for (const target of targets) {
    const start =
      target.last > target.index || isDefinition(draft.source.subjectOf(target)) || isDocumented(target, rows)
        ? Math.max(gap.from, preambleOf(rows, target).index)
        : target.index;
    const [above, below] = [rows[start - 1], rows[target.last + 1]];
    const isFirst =
      (!above || above === target.parent) && below && !isCloser(below) && !draft.removed.has(below);
    if (isFirst) {
      for (const row of rows.slice(start, target.last + 1)) draft.removed.add(row);
      draft.edits.push({ from: rows[start]!.line, to: below.line, lines: [] });
    } else draft.remove(start, target.last + 1);
    if (language.grammar === 'json' && above && below && isCloser(below)) {
      draft.rewrite(above, draft.lineOf(above).replace(/,\s*$/, ''));
    }
  }
}
