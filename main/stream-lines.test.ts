import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { linesFrom } from './stream-lines.ts';

it('ends lines at line feeds alone, wherever the chunks break', async () => {
  const lines = ['one\u2028line', '', '窯\u2029炉', 'last'];
  const bytes = [...Buffer.from(lines.join('\n'))].map((byte) => Buffer.of(byte));
  expect(await Array.fromAsync(linesFrom(Readable.from(bytes, { objectMode: false })))).toEqual(lines);
});
