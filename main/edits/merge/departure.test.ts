import { expect, it } from 'vitest';
import { departureIn } from './departure.ts';

const MARKER = '// ...existing code...';
const original = "open();\nconst mode = 'fast';\nread();\ncheck();\nclose();\n";
const departure = (lines: string[], merged: string): string | undefined =>
  departureIn({ path: 'a.ts', original, snippet: lines.join('\n') }, merged);

it('finds nothing where each segment stands in the result, whatever its indent', () => {
  const merged = original.replace('read();', 'read();\nlog();');
  expect(departure([MARKER, '  read();', '  log();', MARKER, '  close();'], merged)).toBeUndefined();
});

it('names a line whose wording the file keeps', () => {
  const merged = original.replace('read();', 'log();\nread();');
  expect(departure([MARKER, 'const mode = "fast";', 'log();', MARKER], merged)).toBe('const mode = "fast";');
});

it('names the line above which skipped lines stay', () => {
  const merged = original.replace('close();', 'close(true);');
  expect(departure([MARKER, 'read();', 'close(true);'], merged)).toBe('close(true);');
  expect(departure([MARKER, 'read();', 'close(true);'], merged.replace('check();\n', ''))).toBeUndefined();
});

it('takes no note on a removal, and no direction, for a line of the block', () => {
  const merged = original.replace('check();\n', '');
  expect(departure([MARKER, 'read();', '// removed check()', 'close();'], merged)).toBeUndefined();
  expect(departure(['// Add this line:', 'log();'], `${original}log();\n`)).toBeUndefined();
});
