// Fits main/edits/merge/referee/forests.json to the fixtures, to generated cases, and to blocks that a model
// wrote for real files.
// Usage: node scripts/electron-node.js bench/merge-fit-referee.ts [--written BLOCKS.jsonl]... GENERATED.jsonl...
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { readDirections } from '../main/edits/merge/block/directions.ts';
import { commentTextOf, elisionOf } from '../main/edits/merge/block/markers.ts';
import { Source } from '../main/edits/merge/source.ts';
import { writtenCases } from '../main/edits/merge/written-cases.ts';
import { casesInFile, seeded, type KnownCase } from './merge-fitting.ts';
import { ContestReader, fitForests, type Contest } from './merge-referee.ts';
import { terse } from './merge-terse.ts';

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

/** One change in so many is also cut down to a terse block. */
const EVERY_TERSE = 2;

const every = (step: number, cases: KnownCase[]): KnownCase[] => cases.filter((_, at) => at % step === 0);

/** Blocks for real files are the nearest to real use. */
const REAL_WEIGHT = 2;

/** The referee sees a block only once its directions are taken out. */
const undirected = (known: KnownCase): KnownCase => ({
  ...known,
  snippet: readDirections(known.snippet, new Source(known.path, known.original))?.block ?? known.snippet,
});

const { values, positionals } = parseArgs({
  options: { written: { type: 'string', multiple: true, default: [] } },
  allowPositionals: true,
});
const [reader, random] = [new ContestReader(), seeded(7)];
const fixtures = writtenCases().map(undirected);
const changes = new Set<string>();

/** Files are read one at a time, since all their texts would not fit in memory. */
function contestsIn(file: string): Contest[] {
  const given = casesInFile(file);
  const isNewChange = ({ path, expected }: KnownCase): boolean =>
    changes.size < changes.add(`${path} ${expected[0]?.length}`).size;
  const cutDown = every(EVERY_TERSE, given.filter(isNewChange)).flatMap((known) => terse(known, random));
  return [
    ...[...given, ...every(EVERY_SLIP, given).flatMap(misquoted)].flatMap((known) => reader.read(known)),
    ...cutDown.flatMap((known) => reader.read(known, { isTerse: true })),
  ];
}

const contests = [
  ...[...fixtures, ...every(EVERY_OTHER_WIDTH, fixtures).flatMap(widened)].flatMap((known) =>
    reader.read(known),
  ),
  ...values.written
    .flatMap(casesInFile)
    .flatMap((known) => reader.read(undirected(known), { weight: REAL_WEIGHT })),
  ...positionals.flatMap(contestsIn),
];
console.error(`${contests.length} contests come before the referee`);
fs.writeFileSync(
  new URL('../main/edits/merge/referee/forests.json', import.meta.url),
  `${JSON.stringify(fitForests(contests, (kind) => [...reader.signs[kind].keys()]))}\n`,
);
