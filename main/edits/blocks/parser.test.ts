import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BlockParser, type CodeBlock } from './parser.ts';

function parse(...chunks: string[]): CodeBlock[] {
  const parser = new BlockParser();
  return [...chunks.flatMap((chunk) => parser.push(chunk)), ...parser.end()];
}

const fenced = (info: string, body: string): string => `\`\`\`${info}\n${body}\n\`\`\`\n`;

describe('the target', () => {
  it.each([
    ['ts', '// filepath: src/a.ts', 'src/a.ts'],
    ['ts', '// filepath: C:\\My Code\\a.ts', 'C:/My Code/a.ts'],
    ['ts', '// File: src/a.ts (updated)', 'src/a.ts'],
    ['tsx', '// app/(shop)/[id]/page.tsx', 'app/(shop)/[id]/page.tsx'],
    ['python', '# /home/me/a.py', '/home/me/a.py'],
    ['python', '# ファイル名: 集計.py', '集計.py'],
    ['css', '/* site.css */', 'site.css'],
    ['html', '<!-- filepath: index.html -->', 'index.html'],
    ['sql', '-- db/schema.sql', 'db/schema.sql'],
    ['make', '# filepath: Makefile', 'Makefile'],
    ['', '# .gitignore', '.gitignore'],
  ])('is read from the first line: %s %s', (info, line, path) => {
    expect(parse(fenced(info, `${line}\ncode`))).toMatchObject([{ path, code: 'code\n', language: info }]);
  });

  it.each([
    ['js', '// Node.js example'],
    ['js', '// Node.js'],
    ['js', '// console.log'],
    ['js', '// https://example.com/a.js'],
    ['js', '// path: where the cache lives'],
    ['js', '// ...existing code...'],
    ['python', '# e.g.'],
    ['python', '# v1.2'],
    ['sh', '#!/usr/bin/env.sh'],
    ['sh', '# src/a.ts'],
    ['md', '## Usage'],
    ['md', '# README.md'],
    ['c', '#include <a/b.h>'],
  ])('is not an ordinary first line: %s %s', (info, line) => {
    expect(parse(fenced(info, line))).toMatchObject([{ path: undefined, code: `${line}\n` }]);
  });

  it('may follow a shebang', () => {
    expect(parse(fenced('sh', '#!/bin/sh\n# filepath: run.sh\nls'))).toMatchObject([
      { path: 'run.sh', code: '#!/bin/sh\nls\n' },
    ]);
  });

  it.each(['ts:src/a.ts', 'ts src/a.ts', 'ts title="src/a.ts"', 'src/a.ts', 'ts filepath: src\\a.ts'])(
    'is read from the info string %s',
    (info) => {
      expect(parse(fenced(info, 'code'))).toMatchObject([{ path: 'src/a.ts', language: 'ts' }]);
    },
  );

  it.each([
    '### src/a.ts',
    '**`src/a.ts`**:',
    '## 2. `src/a.ts` (new)',
    '**File:** src/a.ts',
    'Update `src/a.ts`:',
    '### [src/a.ts](src/a.ts)',
  ])('is read from the line above: %s', (line) => {
    expect(parse(`${line}\n\n${fenced('ts', 'code')}`)[0]!.path).toBe('src/a.ts');
  });

  it.each([
    ['### src/a.ts', 'bash'],
    ['### src/a.ts', 'text'],
    ['### src/a.ts', 'diff'],
    ['Run `build.sh`:', 'sh'],
    ['This is how `src/a.ts` is called:', 'ts'],
    ['Update `src/a.ts` and `src/b.ts`:', 'ts'],
  ])('is not a file that is only mentioned: %s, %s', (line, info) => {
    expect(parse(`${line}\n${fenced(info, 'code')}`)[0]!.path).toBeUndefined();
  });

  it('does not pass from one block to the next', () => {
    const blocks = parse(`### a.ts\n${fenced('ts', 'one')}\n${fenced('ts', 'two')}`);
    expect(blocks.map(({ path }) => path)).toEqual(['a.ts', undefined]);
  });

  it('changes at a second filepath line', () => {
    expect(parse(fenced('ts', '// filepath: a.ts\none\n\n// filepath: b.ts\ntwo'))).toMatchObject([
      { path: 'a.ts', code: 'one\n\n' },
      { path: 'b.ts', code: 'two\n' },
    ]);
  });
});

describe('fences', () => {
  it('reports a block as soon as it closes, with its offsets', () => {
    const parser = new BlockParser();
    expect(parser.push('Hi\n~~~ts\na\n~~')).toEqual([]);
    expect(parser.push('~\nBye')).toMatchObject([{ start: 3, end: 15, code: 'a\n', closed: true }]);
  });

  it('tells a last line with no newline from a reply that was cut off', () => {
    expect(parse('```\na\n```')).toMatchObject([{ closed: true }]);
    expect(parse('```\na\n``')).toMatchObject([{ closed: false, end: 8 }]);
  });

  it('removes the margin of a list or a quotation', () => {
    expect(parse('1. Do\n   ```py\n   if a:\n       b\n   ```\n')[0]!.code).toBe('if a:\n    b\n');
    expect(parse('> ```py\n> a\n> ```\n')[0]!.code).toBe('a\n');
  });

  it.each([
    ['````', 'Text\n```\ninner\n```\n'],
    ['```', '# Title\n```sh\ninner\n```\nMore\n'],
    ['```', 'Run it:\n```\ninner\n```\n'],
    ['```', 'Text\n\n```\ninner\n```\n'],
  ])('keeps fences nested in %s: %j', (fence, code) => {
    expect(parse(`${fence}md\n${code}${fence}\nDone.\n`)).toMatchObject([{ code, closed: true }]);
  });

  it('does not close on a fence inside an indented docstring', () => {
    const code = 'def f():\n    """\n    ```\n    f()\n    ```\n    """\n';
    expect(parse(`\`\`\`py\n${code}\`\`\`\n`)).toMatchObject([{ code }]);
  });

  it('ignores inline code', () => {
    expect(parse('```a``` is inline\n')).toEqual([]);
  });
});

describe('for any reply', () => {
  const piece = fc.constantFrom(
    '```',
    '````',
    '~~~',
    '\n',
    '\n',
    '\r\n',
    'ts',
    'md',
    '  ',
    '> ',
    '// filepath: a.ts',
    '### b.ts',
    'x:',
    '日',
  );
  const reply = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));

  it('gives the same blocks however it is chunked', () => {
    fc.assert(
      fc.property(reply, fc.array(fc.nat(200)), (text, cuts) => {
        const bounds = [0, ...cuts.sort((a, b) => a - b), Infinity];
        expect(parse(...bounds.slice(1).map((end, at) => text.slice(bounds[at], end)))).toEqual(parse(text));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('never closes a block early when the reply is cut at a line', () => {
    fc.assert(
      fc.property(reply, fc.nat(200), (text, cut) => {
        const closed = parse(text.slice(0, text.lastIndexOf('\n', cut) + 1)).filter((block) => block.closed);
        expect(closed).toEqual(parse(text).slice(0, closed.length));
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});

it('reads on after a line of very many quotation marks', () => {
  expect(parse(`${'>   '.repeat(80)}deep\n\n${fenced('ts', 'code')}`)).toMatchObject([{ code: 'code\n' }]);
});
