// A careful block may be one part of a larger change, and leave a fault that the next part mends. It merges, with a warning.
import { headOf, type Row } from '../../../syntax/outline.ts';
import { segmentsOf } from '../block/snippet.ts';
import { isWordy } from '../placing/quotations.ts';
import { Refused, type Caution } from '../result.ts';
import type { Outcome } from './changes.ts';
import { refuseDanglingNames } from './dangling.ts';
import { refuseSecondDeclarations } from './leftovers.ts';
import { refuseSecondDefinitions } from './moved.ts';

const CAREFUL = 8;
const MOST_REPEATED = 3;

const CHECKS: [Caution['kind'], (outcome: Outcome) => void][] = [
  ['stillUsed', refuseDanglingNames],
  ['twice', refuseSecondDeclarations],
  ['twice', refuseSecondDefinitions],
];

/** Whether a block marks several omissions, and quotes the file beside each. */
function isCareful({ snippet, source }: Outcome): boolean {
  const { rows, markers } = snippet;
  const isQuoted = (row: Row): boolean => source.withText(row.text).length > 0;
  const isFramed = (own: Row[]): boolean =>
    (isQuoted(own[0]!) || !markers[own[0]!.index]) &&
    (isQuoted(own.at(-1)!) || !markers[own.at(-1)!.index + 1]);
  return (
    markers.filter(Boolean).length > 1 &&
    rows.filter(isQuoted).length >= CAREFUL &&
    segmentsOf(snippet).every(isFramed)
  );
}

/** A block that sorts the imports can be read as ending early, and then writes many of them a second time. */
function repeatsImports({ lines, gone, source }: Outcome): boolean {
  const isImport = (row: Row): boolean => source.subjectOf(headOf(row.parent ?? row))?.kind === 'import';
  const isLeft = (old: Row): boolean => !gone.has(old) && isWordy(old) && isImport(old);
  return lines.filter(({ text }) => source.withText(text).some(isLeft)).length > MOST_REPEATED;
}

/** Refuses a merge that loses a name which is in use, or declares one twice. For a careful block, `warn` hears of it instead. */
export function checkDeclarations(outcome: Outcome, warn?: (caution: Caution) => void): void {
  for (const [kind, check] of CHECKS) {
    try {
      check(outcome);
    } catch (error) {
      if (!(error instanceof Refused) || !warn || !isCareful(outcome) || repeatsImports(outcome)) throw error;
      warn({ kind, line: error.refusal.line });
    }
  }
}
