// A model that shows two functions one after the other seldom says that others lie between. Those stay where they are.
import { headOf, isComment, preambleOf, statementsIn, type Row } from '../../../syntax/outline.ts';
import { holdsMembers, isDefinition, isSameSubject } from '../../../syntax/statements.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import type { OmissionSigns } from './omission-weights.ts';

/** New rows that say this much of what the skipped ones say have taken their place. */
const RESTATED = 0.6;

/** The new rows that stay with the row above the gap, and those that head the row below it. */
function sidesOf({ snippet }: Draft, { added, below }: Gap): [Row[], Row[]] {
  const start = below!.row.opener ? Infinity : preambleOf(snippet.rows, below!.row).index;
  return [added.filter(({ index }) => index < start), added.filter(({ index }) => index >= start)];
}

/** Whether a gap's first statement has a new version, which must not be written beside it. */
function hasSuccessor({ source }: Draft, { from, to }: Gap, own: Row[]): boolean {
  const [first] = statementsIn(source.rows, from, to).filter((row) => !isComment(row));
  const subject = first && source.subjectOf(first);
  return own.some((row) => row.parent === own[0]!.parent && isSameSubject(subject, source.subjectOf(row)));
}

/** Whether a gap's rows are whole statements that the block neither rewrites nor puts a comment in place of. */
export function canBeSkipped(draft: Draft, gap: Gap, signs: OmissionSigns): boolean {
  const { source } = draft;
  const [own, heading] = sidesOf(draft, gap);
  const hasHeading = preambleOf(source.rows, gap.below!.old) !== gap.below!.old;
  return (
    !signs.torn &&
    !hasSuccessor(draft, gap, own) &&
    !(heading.length > 0 && hasHeading) &&
    (own.length === 0 ||
      (Number(signs.restatedHere) < RESTATED &&
        !own.every(isComment) &&
        own.every((row) => row.last <= own.at(-1)!.index && headOf(row).index >= own[0]!.index)))
  );
}

/** Whether a gap loses a named block, with no unchanged statement of its level shown to frame the loss. */
export function skipsDefinition({ source }: Draft, { from, to }: Gap, signs: OmissionSigns): boolean {
  if ((signs.quotedAbove && signs.quotedBelow) || signs.usesRemoved || signs.torn) return false;
  const isNamedBlock = (row: Row): boolean =>
    row.last > row.index &&
    (isDefinition(source.subjectOf(row)) || /= (?:async )?function\b|=> \{$/.test(row.code)) &&
    (!row.parent || holdsMembers(row.parent, source.language) || Boolean(signs.purposeBelow));
  return (
    Boolean(signs.purposeAbove || signs.purposeBelow) &&
    Number(signs.restatedHere) < RESTATED &&
    statementsIn(source.rows, from, to).some(isNamedBlock)
  );
}

/** Leaves a gap's rows in the file, and puts its new rows around them. */
export function keepSkipped(draft: Draft, gap: Gap): void {
  const { above, below, from, to } = gap;
  const { rows } = draft.source;
  for (const old of rows.slice(from, to)) draft.removed.delete(old);
  const [own, heading] = sidesOf(draft, gap);
  const linesUpTo = (start: number, end: Row): string[] => draft.blockLines(start, end.line, above!.shift);
  if (own.length > 0) {
    const lines = linesUpTo(above!.row.line + 1, heading[0] ?? below!.row);
    const isSetOff = rows[from]!.line > above!.old.line + 1 && lines.at(-1) !== '';
    draft.edits.push({
      from: above!.old.line + 1,
      to: rows[from]!.line,
      lines: isSetOff ? [...lines, ''] : lines,
    });
  }
  if (heading[0])
    draft.edits.push({
      from: below!.old.line,
      to: below!.old.line,
      lines: linesUpTo(heading[0].line, below!.row),
    });
}
