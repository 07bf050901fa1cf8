// A block that moves or misquotes code shows it once. The file must not end up with it twice.
import { indentOf, isCloser, isComment, preambleOf, type Row } from '../../../syntax/outline.ts';
import { importedNames, type SubjectKind } from '../../../syntax/statements.ts';
import { driftOf, isHarmless } from '../drift/kinds.ts';
import type { LineEdit } from '../render.ts';
import { Refused } from '../result.ts';
import { hasWord, similarity, wordCount } from '../similarity.ts';
import { segmentsOf } from '../block/snippet.ts';
import type { Outcome } from './changes.ts';

const ACCESS_LABEL = /^(?:public|protected|private):?$/;
const CLASS = /^(?:class|struct|module) /;
const DECLARED_ONCE = new Set<SubjectKind | undefined>(['variable', 'key', 'type']);
const ALIKE = 0.3;
/** A line that the file has more often than this says nothing about a move. */
const MOST_TWINS = 8;
const MOST_SKIPPED = 2;

const lettersOf = ({ text }: { text: string }): string => text.toLowerCase().replaceAll('_', '');

/** The lines with words of the comment that starts at a row. */
const saidBy = ({ index, last }: Row, rows: Row[]): Set<string> =>
  new Set(rows.slice(index, last + 1).flatMap((row) => (wordCount(row) > 0 ? row.text : [])));

/** Takes out the comment at the top of a file, if a block that starts the file has it below the imports. */
export function oldHeadingEdits({ olds, lines, snippet, source }: Outcome): LineEdit[] {
  const [first] = source.rows;
  const next = first && source.rows[first.last + 1];
  if (!next || first.last === 0 || !isComment(first) || next.line === source.rows[first.last]!.line + 1)
    return [];
  const copy = snippet.markers[0] ? undefined : snippet.rows.find(({ text }) => text === first.text);
  if (!copy || copy.index === 0 || olds.some(({ index }) => index <= first.last)) return [];
  const [before, after] = [saidBy(first, source.rows), saidBy(copy, snippet.rows)];
  const isWritten = after.isSubsetOf(new Set(lines.map(({ text }) => text)));
  if (after.size === 0 || after.size * 2 < before.size || !after.isSubsetOf(before) || !isWritten) return [];
  if (lines.some(({ edit }) => edit.from < next.line)) throw new Refused('ambiguous', copy.text);
  return [{ from: first.line, to: next.line, lines: [] }];
}

/** A declaration that a block adds, while the same one is the next that stays hidden, was moved up. So was an import that the file has. */
export function refuseSecondDeclarations({ gone, lines, snippet, source }: Outcome): void {
  for (const { text, edit, at } of source.language.nesting === 'brackets' ? lines : []) {
    const isNextHidden = (old: Row): boolean => {
      if (old.line < edit.to || old.balance !== 0 || (old.parent?.line ?? -1) >= edit.from) return false;
      if (indentOf(edit.lines[at]!) > old.indent && source.language.content === 'data') return false;
      const above = source.rows[preambleOf(source.rows, old).index - 1];
      return (
        segmentsOf(snippet).some((rows) => rows.at(-1)!.text === above?.text) &&
        DECLARED_ONCE.has(source.subjectOf(old)?.kind) &&
        !gone.has(old)
      );
    };
    const same = source.withText(text);
    const isImportLeft = (old: Row): boolean =>
      /^import .* from /.test(text) && old.indent === 0 && !old.inside && !gone.has(old);
    if (
      same.length <= MOST_TWINS &&
      wordCount({ text }) > 0 &&
      (same.some(isNextHidden) || same.some(isImportLeft))
    )
      throw new Refused('ambiguous', text);
  }
}

/** Imports above a block's first line, which has no marker, may be meant to go if the merge ends their use. */
export function refuseSkippedFirstImports({ gone, snippet, source }: Outcome): void {
  const [first] =
    snippet.markers[0] || snippet.markers.length === 0 ? [] : source.withText(snippet.rows[0]?.text ?? '');
  if (!first || first.index > MOST_SKIPPED || source.subjectOf(first)?.kind !== 'import') return;
  const fallsIdle = (name: string, own: Row): boolean => {
    const uses = source.withWord(name).filter((row) => row !== own && !isComment(row));
    const isUse = (row: Row): boolean => hasWord(row.code, name);
    return uses.length > 0 && uses.every((row) => gone.has(row)) && !snippet.rows.some(isUse);
  };
  const isLeft = (old: Row): boolean => {
    const names = gone.has(old) ? [] : importedNames(old, source.language);
    return names.length > 0 && names.every((name) => fallsIdle(name, old));
  };
  if (source.rows.slice(0, first.index).some(isLeft)) throw new Refused('ambiguous', first.text);
}

/** A second `private:` right under the first means that the members between were to move above it. */
export function refuseSecondLabels({ changes, gone, source }: Outcome): void {
  for (const change of changes) {
    const label = change.lines.find(({ text }) => ACCESS_LABEL.test(text) || CLASS.test(text));
    if (!label || CLASS.test(label.text)) continue;
    const inForce = source.rows
      .slice(0, change.at)
      .findLast(({ code }) => ACCESS_LABEL.test(code) || CLASS.test(code));
    if (inForce?.text === label.text && !inForce.inside && !gone.has(inForce))
      throw new Refused('ambiguous', label.text);
  }
}

/** A line that is added right beside a hidden one which says the same is a misquotation of that. */
export function refuseNearCopies({ changes, snippet, source }: Outcome): void {
  for (const { at, olds, lines } of changes) {
    const below = olds.length === 0 ? at : -1;
    for (const old of source.rows.slice(Math.max(0, below - 1), below + 1)) {
      if (wordCount(old) < 2 || snippet.rows.some(({ text }) => text === old.text)) continue;
      const copy = [lines[0]!, lines.at(-1)!].find((line) => {
        const drift = similarity(old, line) >= ALIKE && driftOf(old, line.text, source.language);
        return drift && (isHarmless(drift) || lettersOf(old) === lettersOf(line));
      });
      if (copy) throw new Refused('misquoted', copy.text);
    }
  }
}

/** A hidden entry that gains its comma can turn out to be the very line that is added below it. */
export function refuseDoubledLines({ changes, snippet }: Outcome): void {
  for (const { lines } of changes) {
    const copy = lines.find((line, at) => line.text === lines[at + 1]?.text && wordCount(line) > 0);
    if (copy && snippet.rows.filter(({ text }) => text === copy.text).length === 1)
      throw new Refused('ambiguous', copy.text);
  }
}

/** New code that is set apart from a row does not go between that row and the hidden comment on top of it. */
export function refusePartedComments({ changes, snippet, source }: Outcome): void {
  for (const { at, olds, lines } of changes) {
    const [above, below, last] = [source.rows[at - 1], source.rows[at], lines.at(-1)];
    if (
      olds.length > 0 ||
      !above ||
      !below ||
      !isComment(above) ||
      below.line > above.line + 1 ||
      isComment(below)
    )
      continue;
    const isSetApart = last!.at < last!.edit.lines.length - 1;
    if (isSetApart && !isCloser(below) && !snippet.rows.some(({ text }) => text === above.text))
      throw new Refused('ambiguous', lines[0]!.text);
  }
}
