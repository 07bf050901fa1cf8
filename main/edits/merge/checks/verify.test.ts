import { describe, expect, it } from 'vitest';
import { addsMarker } from './written-markers.ts';
import { verifyEdit } from './verify.ts';

describe('addsMarker', () => {
  it.each([
    '// ...existing code...',
    '# ... rest of the file ...',
    '/* other methods remain unchanged */',
    '{/* ... */}',
    '<!-- existing content -->',
    '-- (unchanged)',
    '// Rest of the component stays the same',
    '// implementation omitted for brevity',
    '// ...add the same check to the other handlers...',
    '// ...既存のコード...',
    '# 以下、変更なし',
    '... existing code ...',
    'function load() { /* ...existing code... */ }',
    'function load() { ... }',
    'parse(/* ...same arguments as above... */);',
  ])('finds %s', (line) => {
    expect(addsMarker('a();\n', `a();\n  ${line}\n`)).toBe(line);
  });

  it.each([
    '...rest,',
    '...existing',
    '// Wait for the socket...',
    '// Keep the existing session if it is still valid',
    '// Return the list unchanged if it is empty',
    '// Check for existing entries',
    '// Other helpers',
    '// 既存のユーザーを確認する',
    "const marker = '// ...existing code...';",
    "print('Loading...')",
    'def read(self) -> bytes: ...',
    'int printf(const char *format, ...);',
    '} catch (...) {',
  ])('lets %s pass', (line) => {
    expect(addsMarker('a();\n', `a();\n${line}\nb();\n`)).toBeUndefined();
  });

  it('counts, so that a file which has a marker cannot hide a second', () => {
    const marked = 'a();\r\n// ...existing code...\r\n';
    expect(addsMarker(marked, `b();\n${marked}`)).toBeUndefined();
    expect(addsMarker(marked, marked + marked)).toBe('// ...existing code...');
  });

  it('tells a new Python stub from a body that was replaced by dots', () => {
    const before = 'def f():\n    return 1\n';
    expect(addsMarker(before, `${before}def g():\n    ...\n`)).toBeUndefined();
    expect(addsMarker(before, 'def f():\n    ...\n')).toBe('...');
  });
});

describe('verifyEdit', () => {
  it.each([
    ['a.ts', 'const a = {\n  b: 1\n};\n', 'const a = {\n  b: 1\n  c: 2\n};\n'],
    ['a.go', 'package a\n\nfunc f() {\n\tg()\n}\n', 'package a\n\nfunc f() {\n\tg()\n'],
    ['a.py', 'def f():\n    g()\n', 'def f():\n    g()\n      h()\n'],
    ['a.py', 'def f():\n    g()\nh()\n', 'def f():\nh()\n'],
    ['a.rb', 'def f\n  g\nend\n', 'def f\n  g\n'],
    ['a.php', '<?php\nf();\n', '<?php\nf(;\n'],
    ['a.kt', 'fun f() {\n}\n', 'fun f() {\n'],
    ['a.json', '{ "a": 1 }', '{ "a": 1, }'],
    ['tsconfig.json', '{ /* c */ "a": 1 }', '{ /* c */ "a": 1 "b": 2 }'],
  ])('refuses a new syntax error in %s', async (path, before, after) => {
    expect(await verifyEdit({ path, before, after })).toMatchObject({ reason: 'syntax' });
  });

  it.each([
    ['a.ts', 'const = 1;\nf();\n', 'const = 1;\ng();\n'],
    ['a.ts', 'function f() {\n', 'function f() {\n}\n'],
    ['tsconfig.json', '{ "a": 1 }', '{\n// why\n"a": 2,\n}'],
    ['a.ts', 'interface Box<A> {}\n', 'interface Box<out A> {}\n'],
    ['a.css', 'a {\n  top: 0;\n}\n', 'a {\n  top: 0;\n  button& {\n    top: 1px;\n  }\n}\n'],
    ['a.md', 'Text\n', 'Text :-(\n'],
    ['a.vue', '<p>a</p>\n', "<p>1) it's fine</p>\n"],
  ])('accepts an edit that breaks nothing new in %s', async (path, before, after) => {
    expect(await verifyEdit({ path, before, after })).toBeUndefined();
  });

  it('names the line', async () => {
    expect(await verifyEdit({ path: 'a.ts', before: 'a();\n', after: 'a();\nlet = = 2;\n' })).toMatchObject({
      line: 'let = = 2;',
    });
  });
});
