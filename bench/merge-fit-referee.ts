// Fits main/edits/merge/referee/forests.json to the given and the written cases.
// Usage: node scripts/electron-node.js bench/merge-fit-referee.ts CASES.jsonl...
import fs from 'node:fs';
import { readDirections } from '../main/edits/merge/block/directions.ts';
import { commentTextOf, elisionOf } from '../main/edits/merge/block/markers.ts';
import { Source } from '../main/edits/merge/source.ts';
import { writtenCases } from '../main/edits/merge/written-cases.ts';
import { givenCases, type KnownCase } from './merge-fitting.ts';
import { ContestReader, fitForests } from './merge-referee.ts';

/** One written case in so many is also tried with another indent width. */
const EVERY_OTHER_WIDTH = 3;

/** The same case from a model that indents twice as far as the file does. */
const widened = (known: KnownCase): KnownCase[] =>
  /^ {2}\S/m.test(known.original) &&
  /\.(?:[jt]sx?|rb|s?css|json|dart)$/.test(known.path) &&
  /^ /m.test(known.snippet)
    ? [{ ...known, snippet: known.snippet.replace(/^(?: {2})+/gm, '$&$&') }]
    : [];

/** One given case in so many is also tried with a slip. Otherwise no long block would have one. */
const EVERY_SLIP = 8;

/** The same case from a model that misquotes a line of context beside a marker. */
function misquoted(known: KnownCase, turn: number): KnownCase[] {
  const lines = known.snippet.split('\n');
  const slipped = (line: string): string =>
    turn % 2 === 0 && line.includes("'") ? line.replaceAll("'", '"') : line.replace(/(?<=\w.*);$/, '');
  const places = lines.flatMap((line, at) => {
    const isAtMarker = [lines[at - 1], lines[at + 1]].some((each) => elisionOf(each ?? ''));
    const isContext = isAtMarker && !commentTextOf(line) && known.original.includes(line.trim());
    return isContext && slipped(line) !== line ? at : [];
  });
  const at = /\.(?:[jt]sx?|py)$/.test(known.path) ? places[turn % places.length] : undefined;
  return at === undefined ? [] : [{ ...known, snippet: lines.with(at, slipped(lines[at]!)).join('\n') }];
}

// The referee sees a block only once its directions are taken out.
const written = writtenCases().map((known) => ({
  ...known,
  snippet: readDirections(known.snippet, new Source(known.path, known.original))?.block ?? known.snippet,
}));
const given = givenCases();
const reader = new ContestReader();
const contests = [
  ...written,
  ...written.filter((_, at) => at % EVERY_OTHER_WIDTH === 0).flatMap(widened),
  ...given,
  ...given.filter((_, at) => at % EVERY_SLIP === 0).flatMap(misquoted),
].flatMap((known) => reader.read(known) ?? []);
console.error(`${contests.length} cases come before the referee`);
fs.writeFileSync(
  new URL('../main/edits/merge/referee/forests.json', import.meta.url),
  `${JSON.stringify(fitForests(contests, (kind) => [...reader.signs[kind].keys()]))}\n`,
);
