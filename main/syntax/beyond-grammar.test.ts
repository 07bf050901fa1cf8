import { expect, test } from 'vitest';
import { newSyntaxError } from './errors.ts';

const FILES: Record<string, (added: string) => string> = {
  'a.cs': (added) => `class A {\n  int n;\n${added}}\n`,
  'a.cpp': (added) => `int n;\n${added}`,
  'a.css': (added) => `a {\n  color: red;\n}\n${added}`,
  'a.ts': (added) => `const n = 1;\n${added}`,
  'a.jsx': (added) => `const n = 1;\n${added}`,
  'a.py': (added) => `n = 1\n${added}`,
};
const errorFrom = (path: string, code: string) =>
  newSyntaxError(path, FILES[path]!(''), FILES[path]!(`${code}\n`));

test.each([
  ['a.cs', '  List<int> Cones { get; } = [];'],
  ['a.cpp', 'void fire(std::vector<int> cones = {}) {}'],
  ['a.css', '@media (width <= 48rem) {\n  a { color: blue; }\n}'],
  ['a.css', '@container card (min-width: 4rem) {\n  a { color: blue; }\n}'],
  ['a.css', 'a[href$=".pdf" i] {\n  color: blue;\n}'],
  ['a.ts', 'const rows = sql<{ n: number }>`select 1`;'],
  ['a.ts', "const kiln = await load<typeof import('./kiln')>();"],
  ['a.ts', 'interface Shelf<in out Pot> {\n  pot: Pot;\n}'],
  [
    'a.ts',
    'interface Load {\n  (cone: number): <Pot>(pot: Pot) => boolean\n  <Pot>(cone: number, pot: Pot): boolean\n}',
  ],
  ['a.ts', 'interface Shape {\n  readonly abstract: boolean;\n}'],
  ['a.jsx', 'const door = isLit\n  ? <Lamp />\n  : <Fade in={isOpen}>{pots}</Fade>;'],
  ['a.jsx', 'const cones = (\n  <Select\n    as="select"\n    default={6}\n  />\n);'],
  ['a.py', 'def first[T = int](items: list[T]) -> T:\n    return items[0]'],
])('newer syntax in %s is no error: %s', async (path, code) => {
  expect(await errorFrom(path, code)).toBeUndefined();
});

test.each([
  ['a.css', '@media (width <= 48rem) {\n  a { color: blue; }'],
  ['a.cs', '  List<int> Cones { get; = [];'],
  ['a.cs', '  int = ;'],
])('a fault in %s still is one: %s', async (path, code) => {
  expect(await errorFrom(path, code)).toBeDefined();
});
