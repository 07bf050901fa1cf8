import type { Readable } from 'node:stream';

/** The lines of a stream. `readline` also ends one at U+2028 and U+2029, which JSON may hold as they are. */
export async function* linesFrom(stream: Readable): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0]!;
    unfinished = lines.pop()!;
    yield* lines;
  }
  if (unfinished !== '') yield unfinished;
}
