// What the referee is fitted to: the given cases, and others that are made from them.
import { readDirections } from '../main/edits/merge/block/directions.ts';
import { commentTextOf, elisionOf } from '../main/edits/merge/block/markers.ts';
import { Source } from '../main/edits/merge/source.ts';
import { seeded, type KnownCase } from './merge-fitting.ts';
import { putBack, withContext } from './merge-recut.ts';
import type { Contest, ContestReader } from './merge-referee.ts';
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

/** One change in so many is also given in each of these forms. */
type Steps = Record<'oneLine' | 'twoLines' | 'terse' | 'putBack', number>;
const FOR_GENERATED: Steps = { oneLine: 4, twoLines: 8, terse: 2, putBack: 12 };
const FOR_REAL: Steps = { oneLine: 1, twoLines: 2, terse: 1, putBack: 2 };
const FOR_FIXTURES: Steps = { oneLine: 4, twoLines: Infinity, terse: Infinity, putBack: Infinity };

const every = (step: number, cases: KnownCase[]): KnownCase[] =>
  cases.filter((_, at) => (at + 1) % step === 0);

const FIXTURE_WEIGHT = 2;
/** Blocks for real files are the nearest to real use. */
const REAL_WEIGHT = 3;
/** Each of their changes comes in several more forms, which must not drown the model's own. */
const RECUT_WEIGHT = 0.5;

/** The referee sees a block only once its directions are taken out. */
const undirected = (known: KnownCase): KnownCase => ({
  ...known,
  snippet: readDirections(known.snippet, new Source(known.path, known.original))?.block ?? known.snippet,
});

export class Material {
  readonly #reader: ContestReader;
  readonly #random = seeded(7);
  readonly #changes = new Set<string>();

  constructor(reader: ContestReader) {
    this.#reader = reader;
  }

  #recut(given: KnownCase[], steps: Steps, weight = 1): Contest[] {
    const [reader, random, seen] = [this.#reader, this.#random, this.#changes];
    const changes = given.filter(
      ({ path, expected }) => seen.size < seen.add(`${path} ${expected[0]?.length}`).size,
    );
    const copied = [
      ...every(steps.oneLine, changes).flatMap((known) => withContext(known, 1)),
      ...every(steps.twoLines, changes).flatMap((known) => withContext(known, 2)),
    ];
    const unchecked = [
      ...every(steps.terse, changes).flatMap((known) => terse(known, random)),
      ...every(steps.putBack, changes).flatMap((known) => putBack(known, random)),
    ];
    return [
      ...copied.flatMap((known) => reader.read(known, { weight })),
      ...unchecked.flatMap((known) => reader.read(known, { weight, isTerse: true })),
    ];
  }

  ofFixtures(given: KnownCase[]): Contest[] {
    const cases = given.map(undirected);
    return [
      ...[...cases, ...every(EVERY_OTHER_WIDTH, cases).flatMap(widened)].flatMap((known) =>
        this.#reader.read(known, { weight: FIXTURE_WEIGHT }),
      ),
      ...this.#recut(cases, FOR_FIXTURES, FIXTURE_WEIGHT),
    ];
  }

  ofReal(given: KnownCase[]): Contest[] {
    return [
      ...given.flatMap((known) => this.#reader.read(undirected(known), { weight: REAL_WEIGHT })),
      ...this.#recut(given, FOR_REAL, RECUT_WEIGHT),
    ];
  }

  ofGenerated(given: KnownCase[]): Contest[] {
    return [
      ...[...given, ...every(EVERY_SLIP, given).flatMap(misquoted)].flatMap((known) =>
        this.#reader.read(known),
      ),
      ...this.#recut(given, FOR_GENERATED),
    ];
  }
}
