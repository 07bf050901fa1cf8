// Keeps the file's own version of the lines that a block has only misquoted.
import type { Row } from '../../../syntax/outline.ts';
import { outcomeOf, type Outcome, type Written } from '../outcome/changes.ts';
import type { LineEdit } from '../render.ts';
import { Refused } from '../result.ts';
import type { Rewritten } from '../retries/rewritten.ts';
import { similarity } from '../similarity.ts';
import { readSnippet, segmentsOf } from '../block/snippet.ts';
import { splitLines, type Source } from '../source.ts';
import { driftOf, isHarmless } from './kinds.ts';
import { LONGEST_WITH_SLIP, verdictsOf, type Drifted, type Rest } from './verdict.ts';

/** A merge that takes out more rows than this is no small edit with a slip in it. */
const MOST_REWORKED = 12;
const ALIKE = 0.5;

type Found = Drifted & { line: Written };

const firstWordOf = (text: string): string | undefined => /[\w-]+/.exec(text)?.[0];

/** The first of some lines that is a careless copy of a row. */
function copyOf(old: Row, lines: Written[], source: Source): Found | undefined {
  // A line that starts as the row does is its new version, even if a new neighbour looks more like it.
  const heirs = lines.filter(({ text }) => firstWordOf(text) === firstWordOf(old.text));
  for (const line of heirs.length > 0 ? heirs : lines) {
    const drift = similarity(old, line) >= ALIKE / 2 && driftOf(old, line.text, source.language);
    if (drift) return { old, text: line.text, drift, line };
  }
  return undefined;
}

function sortOut({ changes, source }: Outcome, suspects: Written[]): { drifted: Found[]; rest: Rest } {
  const drifted: Found[] = [];
  const rest: Rest = { added: [], gone: [] };
  for (const { olds, lines } of changes) {
    const unmatched = new Set(lines);
    for (const old of olds) {
      const found = copyOf(
        old,
        suspects.filter((line) => unmatched.has(line)),
        source,
      );
      if (found && unmatched.delete(found.line)) drifted.push(found);
      else rest.gone.push(old);
    }
    for (const { text } of unmatched) rest.added.push(text);
  }
  return { drifted, rest };
}

/** The written lines that may be context. In a long block, those are only the ends of its segments. */
function suspectsIn({ olds, lines, snippet }: Outcome): Written[] {
  if (olds.length === 0 || olds.length > MOST_REWORKED || olds.length + lines.length < 3) return [];
  if (snippet.rows.length <= LONGEST_WITH_SLIP) return lines;
  const ends = segmentsOf(snippet).flatMap((rows): Row[] => [rows[0]!, rows.at(-1)!]);
  return lines.filter(({ text }) => ends.some((row) => row.text === text && !row.opener));
}

/** The edits without the slips in them. Refuses if a line may as well be a slip as a change. */
export function withoutSlips(edits: LineEdit[], outcome: Outcome): LineEdit[] {
  const { snippet, source } = outcome;
  const suspects = suspectsIn(outcome);
  if (suspects.length === 0) return edits;
  const { drifted, rest } = sortOut(outcome, suspects);
  const verdicts = verdictsOf(drifted, rest, snippet, source);
  const unclear = drifted[verdicts.indexOf('unclear')];
  if (unclear) throw new Refused('misquoted', unclear.text);
  const slips = drifted.filter((_, at) => verdicts[at] === 'slip');
  if (slips.length === 0) return edits;
  return edits.map((edit) => ({
    ...edit,
    lines: edit.lines.map((own, at) => {
      const slip = slips.find(({ line }) => line.edit === edit && line.at === at);
      return slip ? own.slice(0, own.indexOf(slip.text)) + source.lines[slip.old.line]!.trimStart() : own;
    }),
  }));
}

/** The block with the file's own lines in place of harmless misquotations, for a second try. */
export function requoted(block: string, source: Source): Rewritten | undefined {
  const lines = splitLines(block);
  if (lines.length > 2 * LONGEST_WITH_SLIP) return undefined;
  const drifted: Drifted[] = [];
  const mended = lines.map((line) => {
    const own = { text: line.trim() };
    if (source.withText(own.text).length > 0) return line;
    const [found, other] = source.rows.flatMap((old) => {
      const drift = similarity(old, own) >= ALIKE && driftOf(old, own.text, source.language);
      return drift && isHarmless(drift) ? { old, text: own.text, drift } : [];
    });
    if (!found || other) return line;
    drifted.push(found);
    return line.replace(own.text, () => found.old.text);
  });
  if (drifted.length === 0) return undefined;
  const allows = (edits: LineEdit[]): boolean => {
    const outcome = outcomeOf(edits, readSnippet(block, source), source);
    const { drifted: others, rest } = sortOut(outcome, outcome.lines);
    const isContext = ({ old }: Drifted): boolean =>
      !rest.added.includes(old.text) && !rest.gone.includes(old);
    return (
      others.length === 0 &&
      drifted.every(isContext) &&
      verdictsOf(drifted, rest, outcome.snippet, source).every((verdict) => verdict === 'slip')
    );
  };
  return { block: mended.join('\n'), parts: new Map(), allows };
}
