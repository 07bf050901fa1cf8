import { expect, it } from 'vitest';
import { seeded } from './merge-fitting.ts';
import { terse } from './merge-terse.ts';

const definition = (name: string, step: string): string =>
  `function ${name}(job) {\n  open(job);\n  ${step}(job);\n  close(job);\n}\n\n`;
const file = (step: string): string =>
  ['a', 'b', 'c'].map((name) => definition(name, name === 'b' ? step : name.repeat(3))).join('');

it('shows the changed line, and otherwise only markers and lines of the result in their order', () => {
  const known = { path: 'a.js', original: file('read'), snippet: '', expected: [file('write')] };
  const random = seeded(1);
  const blocks = Array.from({ length: 50 }, () => terse(known, random)[0].snippet);
  expect(new Set(blocks).size).toBeGreaterThan(5);
  for (const block of blocks) {
    expect(block).toContain('  write(job);\n');
    expect(block).not.toMatch(/read|aaa|ccc/);
    let rest = known.expected[0];
    for (const line of block.split('\n').filter((each) => each && !each.includes('...'))) {
      expect(rest).toContain(`${line}\n`);
      rest = rest.slice(rest.indexOf(`${line}\n`) + line.length);
    }
  }
});
