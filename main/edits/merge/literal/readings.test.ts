import fc from 'fast-check';
import { expect, it } from 'vitest';
import { noNovelty } from '../search/novelty.ts';
import { render } from '../render.ts';
import { readSnippet } from '../block/snippet.ts';
import { Source } from '../source.ts';
import { planLiterally } from './plan.ts';
import { readLiterally } from './readings.ts';

const MARKER = '// ...existing code...';
const text = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/** The texts that a block comes to when it is taken at its word, the smallest change first. */
function textsOf(file: string[], block: string[]): string[] {
  const source = new Source('a.ts', text(file));
  const scene = { source, snippet: readSnippet(text(block), source), novelty: noNovelty() };
  const texts = readLiterally(scene.snippet, source).map(({ pairs }) =>
    render(source.text, planLiterally(pairs, scene).edits),
  );
  return [...new Set(texts)];
}

const twin = (name: string, ...more: string[]): string[] => [
  `function ${name}() {`,
  '  open();',
  '  read();',
  ...more,
  '  close();',
  '}',
];

it('finds every set of changes whose context fits one place', () => {
  const change = fc.record({ removed: fc.nat(4), added: fc.nat(4) });
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 5 }), (changes) => {
      const [file, block, result]: string[][] = [['start();'], [MARKER], ['start();']];
      changes.forEach(({ removed, added }, at) => {
        const olds = Array.from({ length: removed }, (_, line) => `old${at}x${line}();`);
        const news = Array.from({ length: added }, (_, line) => `fresh${at}x${line}();`);
        file.push(`above${at}();`, ...olds, `below${at}();`, 'hidden();');
        block.push(`above${at}();`, ...news, `below${at}();`, MARKER);
        result.push(`above${at}();`, ...news, `below${at}();`, 'hidden();');
      });
      expect(textsOf(file, block)[0]).toBe(text(result));
    }),
    { seed: 5, numRuns: 200 },
  );
});

it('places repeated context by the header around it, and finds no place without one', () => {
  const file = [...twin('first'), ...twin('second'), ...twin('third')];
  const body = [`  ${MARKER}`, '  read();', '  audit();', '  close();', '}', MARKER];
  expect(textsOf(file, [MARKER, 'function second() {', ...body])[0]).toBe(
    text([...twin('first'), ...twin('second', '  audit();'), ...twin('third')]),
  );
  expect(textsOf(file, body)).toEqual([]);
});

it('finds both readings of a last line that is either moved up or quoted after a deletion', () => {
  const file = [
    'start();',
    'lock();',
    'write();',
    'sync();',
    ...Array<string>(7).fill('step();'),
    'report(all);',
    'end();',
  ];
  expect(textsOf(file, [MARKER, 'lock();', 'report(all);', MARKER])).toEqual([
    text(['start();', 'lock();', 'report(all);', 'end();']),
    text(file.toSpliced(2, 0, 'report(all);')),
  ]);
});

it('has no reading for a misquoted end, or for a last line that resembles the next hidden one', () => {
  const file = ['start();', "connect('db');", 'wait(5, ticks, clock);', 'finish();', 'end();'];
  expect(textsOf(file, [MARKER, 'connect("db");', 'log();', 'wait(5, ticks, clock);', MARKER])).toEqual([]);
  expect(textsOf(file, [MARKER, "connect('db');", 'wait(9, ticks, clock);', MARKER])).toEqual([]);
  expect(textsOf(file, [MARKER, "connect('db');", 'log();', MARKER])).toEqual([
    text(file.toSpliced(2, 0, 'log();')),
  ]);
});
