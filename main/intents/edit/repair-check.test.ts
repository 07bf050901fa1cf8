import { expect, test } from 'vitest';
import { strayLine } from './repair-check.ts';

const MARKER = '// ...existing code...';
const lines = (...all: string[]) => `${all.join('\n')}\n`;
const LOOP = ['let total = 0;', 'for (const pot of pots) {', '  total += pot.weight;', '}'];
const SUM = 'const total = pots.reduce((sum, pot) => sum + pot.weight, 0);';
const COOL = ['function cool(kiln) {', '  kiln.vent.open();', '  return wait(kiln.hours);', '}'];
const GLAZE = ['function glaze(batch) {', '  batch.dip();', '}'];
const FILE = lines('start();', ...LOOP, ...COOL, ...GLAZE);

test('a repair may put a shorter version in place of hidden code, but take nothing else with it', () => {
  const block = lines(MARKER, SUM, MARKER);
  expect(strayLine(FILE, lines('start();', SUM, ...COOL, ...GLAZE), block)).toBeUndefined();
  expect(strayLine(FILE, lines('start();', SUM, ...GLAZE), block)).toBeDefined();
  expect(strayLine(FILE, lines('start();', ...LOOP, SUM, ...GLAZE), block)).toBeDefined();
});

test('a repair may remove what a note names, and only that', () => {
  const block = lines(MARKER, '// Remove the cool helper and its wait', MARKER);
  expect(strayLine(FILE, lines('start();', ...LOOP, ...GLAZE), block)).toBeUndefined();
  expect(strayLine(FILE, lines('start();', ...LOOP), block)).toBeDefined();
  expect(strayLine(FILE, lines('start();', ...LOOP, ...COOL), block)).toBeDefined();
});

test('a repair may mend a comma and move a line, but write none of its own', () => {
  const list = (...entries: string[]) => lines('const cones = [', ...entries, '];');
  const block = lines(MARKER, '  10', '];');
  expect(strayLine(list('  4,', '  6'), list('  4,', '  6,', '  10'), block)).toBeUndefined();
  expect(strayLine(list('  4,', '  6'), list('  6,', '  4,', '  10'), block)).toBeUndefined();
  expect(strayLine(FILE, lines('start();', ...COOL, ...GLAZE, ...LOOP, SUM), lines(SUM))).toBeDefined();
  expect(strayLine(list('  4,', '  6'), list('  4,', '  6,', '  8,', '  10'), block)).toBe('8');
});
