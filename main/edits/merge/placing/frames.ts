// Models open and close a segment with lines quoted from the file. This weighs the ways to place all segments by those
// quotations, and pins the ends that every likely way agrees on, however much the new code resembles other code.
import type { Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { likeness } from '../search/likeness.ts';
import type { Scene } from '../scene.ts';
import { segmentsOf } from '../block/snippet.ts';
import type { Path, Placement } from './path.ts';
import { shiftOf, type Quotation } from './quotations.ts';
import { Segment } from './segment.ts';
import { scoreOf, signsOf } from './signs.ts';
import { WEIGHTS, type Weights } from './weights.ts';

/** First and last rows of segments, with the rows of the file that they quote. */
export type Pins = Map<Row, Row>;

interface Placing {
  pins: Pins;
  /** How far it is behind the best. */
  deficit: number;
}

const WIDTH = 16;
/** Scores are natural logarithms of odds. A path this far behind the best is given up. */
const DEPTH = 10;
/** An end is pinned if all paths within this of the best agree on it. */
const CERTAIN = 4;
const LIKELY = 3;
const RIVALS = 3;
/** The share of the lost words that a segment keeps if it is a new version of the lost rows. */
const REWORDED = 0.75;

/** The best ways first. `allows` serves the fitting of the weights. */
export function findPaths(
  scene: Scene,
  weights: Weights,
  allows?: (placement: Placement, segment: Segment) => boolean,
): Path[] {
  const { snippet, source } = scene;
  let paths: Path[] = [
    {
      placement: undefined,
      start: -1,
      previous: undefined,
      floor: -1,
      shift: undefined,
      signs: {},
      score: 0,
    },
  ];
  for (const rows of segmentsOf(snippet)) {
    const segment = new Segment(rows, snippet, source);
    const longer: Path[] = [];
    for (const previous of paths) {
      for (const placement of segment.placements(previous)) {
        if (allows && !allows(placement, segment)) continue;
        const signs = signsOf({ placement, segment, path: previous }, scene);
        const quotation = placement.trail ?? placement.lead;
        longer.push({
          placement,
          start: segment.first.index,
          previous,
          floor: quotation?.olds[0]!.index ?? previous.floor,
          shift: quotation ? shiftOf(quotation) : previous.shift,
          signs,
          score: previous.score + scoreOf(signs, weights),
        });
      }
    }
    longer.sort((a, b) => b.score - a.score);
    paths = longer.slice(0, WIDTH).filter(({ score }) => score > longer[0]!.score - DEPTH);
  }
  return paths;
}

/** Leaves out a quotation that the search knows better than to pair, such as another import's first line. */
function pinsOf(last: Path, { snippet, source }: Scene): Pins {
  const pins: [Row, Row][] = [];
  for (let path: Path | undefined = last; path?.placement; path = path.previous)
    for (const end of [path.placement.trail, path.placement.lead])
      if (end && likeness(end.rows[0]!, end.olds[0]!, snippet, source))
        pins.push([end.rows[0]!, end.olds[0]!]);
  return new Map(pins.reverse());
}

/**
 * The ends that may cast doubt on a reading but must not force one, whatever the odds: those with a twin, those that
 * leave their own header, and those that open or close as new code would and so remove something else.
 */
function weakEndsOf(last: Path): Row[] {
  const ends: (Quotation | undefined)[] = [];
  for (let path: Path | undefined = last; path?.placement; path = path.previous) {
    const { lead, trail } = path.placement;
    const { lead: top, trail: bottom, framed } = path.signs;
    if (top?.equalled && !top.closesOwn && !bottom?.soleRow) ends.push(lead, trail);
    if ((top?.closesOther || top?.escapes) && !top.leavesContext) ends.push(lead);
    if (bottom?.escapes && !bottom.leavesContext) ends.push(trail);
    if (framed && !(framed.losesAny && Number(framed.replacedAlike) < REWORDED)) continue;
    if (top?.opensBlock || top?.fresh) ends.push(lead);
    if (bottom?.underNew || bottom?.fresh) ends.push(trail);
  }
  return ends.flatMap((end) => end?.rows[0] ?? []);
}

/** What the placing says about the ends of a block's segments. */
export class Frames {
  readonly certain: Pins;
  /** The best first. */
  readonly #placings: Placing[];
  readonly #ends: Row[];
  readonly #framed = new Set<Row>();

  constructor(scene: Scene) {
    const paths = findPaths(scene, WEIGHTS);
    this.#placings = paths.map((path) => ({
      pins: pinsOf(path, scene),
      deficit: paths[0]!.score - path.score,
    }));
    this.certain = this.#agreedWithin(CERTAIN);
    const likely = this.#agreedWithin(LIKELY);
    for (const row of weakEndsOf(paths[0]!)) for (const pins of [this.certain, likely]) pins.delete(row);
    const segments = segmentsOf(scene.snippet);
    this.#ends = segments.flatMap((rows) => [rows[0]!, rows.at(-1)!]);
    for (const rows of segments)
      if (likely.has(rows[0]!) && likely.has(rows.at(-1)!)) for (const row of rows) this.#framed.add(row);
  }

  #agreedWithin(margin: number): Pins {
    const close = this.#placings.filter(({ deficit }) => deficit < margin);
    return new Map(
      [...close[0]!.pins].filter(([row, old]) => close.every(({ pins }) => pins.get(row) === old)),
    );
  }

  #agreeing(reading: Pair[]): Placing | undefined {
    const quoted = new Map(reading.flatMap(({ row, old, kind }) => (kind === 'exact' ? [[row, old]] : [])));
    return this.#placings.find(({ pins }) => this.#ends.every((row) => pins.get(row) === quoted.get(row)));
  }

  /** How far behind the best placing a reading's own is. */
  deficitOf(reading: Pair[]): number {
    return this.#agreeing(reading)?.deficit ?? DEPTH;
  }

  /** How far behind the best the first placing is that differs from a reading's. */
  rivalDeficitOf(reading: Pair[]): number {
    const own = this.#agreeing(reading)?.pins;
    const differs = ({ pins }: Placing): boolean => this.#ends.some((row) => pins.get(row) !== own?.get(row));
    return this.#placings.find(differs)?.deficit ?? DEPTH;
  }

  /** The likely placings that none of these readings has. */
  missingFrom(readings: Pair[][]): Pins[] {
    const known = readings.flatMap((reading) => this.#agreeing(reading)?.pins ?? []);
    const missing: Pins[] = [];
    for (const { pins, deficit } of this.#placings) {
      const isSame = (other: Pins): boolean => this.#ends.every((row) => pins.get(row) === other.get(row));
      if (deficit < CERTAIN && missing.length < RIVALS && ![...known, ...missing].some(isSame))
        missing.push(pins);
    }
    return missing;
  }

  /** Whether both ends of a row's segment quote the file, at one place in every likely placing. */
  isFramed(row: Row): boolean {
    return this.#framed.has(row);
  }
}
