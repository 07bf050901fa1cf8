// Takes a block at its word: nothing in it is misquoted, nothing is skipped without a marker, and each end of each
// segment is beyond doubt. A block that is copied with care has one such reading, and a hurried one often has none.
import type { Row } from '../../../syntax/outline.ts';
import type { Pair } from '../search/align.ts';
import { segmentsOf, type Snippet } from '../block/snippet.ts';
import type { Source } from '../source.ts';
import { SpanFinder, type Span } from './spans.ts';

const WIDTH = 8;

export interface LiteralReading {
  pairs: Pair[];
  /** How many rows it adds and removes. */
  cost: number;
  /** How many segments end in new rows. */
  openEnds: number;
}

interface Chain {
  span: Span | undefined;
  previous: Chain | undefined;
  cost: number;
  imbalance: number;
  /** The placed headers whose blocks go on below the span. */
  headers: Map<Row, Row>;
}

/** A new header takes the place of the one that the span leaves open at its indent. */
function extend(previous: Chain, span: Span, rows: Row[], source: Source): Chain {
  const end = rows.at(-1)!.index;
  const headers = new Map([...previous.headers].filter(([row]) => row.last > end));
  for (const row of span.isFirm ? rows.filter(({ last }) => last > end) : []) {
    let old = source.rows[span.to];
    while (old && old.indent > row.indent + span.shift) old = old.parent;
    if (old?.indent === row.indent + span.shift) headers.set(row, old);
  }
  for (const { row, old } of span.pairs) if (span.isFirm && row.last > end) headers.set(row, old);
  return {
    span,
    previous,
    cost: previous.cost + span.cost,
    imbalance: previous.imbalance + span.imbalance,
    headers,
  };
}

function readingOf(last: Chain): LiteralReading {
  const spans: Span[] = [];
  for (let chain: Chain | undefined = last; chain?.span; chain = chain.previous) spans.push(chain.span);
  return {
    pairs: spans.reverse().flatMap(({ pairs }) => pairs),
    cost: last.cost,
    openEnds: spans.filter(({ isOpen }) => isOpen).length,
  };
}

/** The smallest change first. Several may come to the same text. */
export function readLiterally(snippet: Snippet, source: Source): LiteralReading[] {
  if (source.rows.length === 0 || snippet.markers.some((marker) => marker?.removalNotes.length)) return [];
  let chains: Chain[] = [{ span: undefined, previous: undefined, cost: 0, imbalance: 0, headers: new Map() }];
  for (const rows of segmentsOf(snippet)) {
    const finder = new SpanFinder(rows, snippet, source);
    chains = chains
      .flatMap((chain) => {
        const places = (header: Row): Row[] =>
          chain.headers.has(header) ? [chain.headers.get(header)!] : [];
        return finder
          .spans(chain.span?.to ?? -1, chain.span?.shift, places)
          .map((span) => extend(chain, span, rows, source));
      })
      .sort((a, b) => Math.abs(a.imbalance) - Math.abs(b.imbalance) || a.cost - b.cost)
      .slice(0, WIDTH);
  }
  return chains.filter(({ imbalance }) => imbalance === 0).map(readingOf);
}
