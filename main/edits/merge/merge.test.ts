import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeSnippet, type MergeResult } from './merge.ts';

const MARKER = '// ...existing code...';
const merge = (original: string | undefined, snippet: string, path = 'a.ts'): Promise<MergeResult> =>
  mergeSnippet({ path, original, snippet });
const merged = (text: string): MergeResult => ({ status: 'merged', text });

describe('bytes', () => {
  const block = `${MARKER}\ntwo();\nadded('$&');\nthree();\n${MARKER}\n`;

  it('keeps mixed endings and trailing space, and gives a new line its neighbour’s ending', async () => {
    expect(await merge('one();\ntwo();  \r\nthree();\nfour();\r\n', block)).toEqual(
      merged("one();\ntwo();  \r\nadded('$&');\r\nthree();\nfour();\r\n"),
    );
  });

  it('keeps a missing final newline, also below a new last line', async () => {
    expect(await merge('one();\r\ntwo();', `${MARKER}\ntwo();\nthree();\n`)).toEqual(
      merged('one();\r\ntwo();\r\nthree();'),
    );
  });

  it('keeps the endings of the lines that a whole-file rewrite repeats', async () => {
    expect(
      await merge(
        'const a = 1;\r\nconst b = 2;\nconst c = 3;\r\n',
        'const a = 1;\nconst b = 2;\nconst c = 4;\n',
      ),
    ).toMatchObject({
      text: expect.stringMatching(/^const a = 1;\r\nconst b = 2;\nconst c = 4;\r?\n$/),
    });
  });

  it('keeps a licence that a whole-file rewrite leaves out', async () => {
    expect(await merge('// Copyright Kiln\n\nconst a = 1;\n', 'const a = 2;\n')).toEqual(
      merged('// Copyright Kiln\n\nconst a = 2;\n'),
    );
  });

  it('keeps a licence above a heading comment that a whole-file rewrite lengthens', async () => {
    const file = (more: string, value: number): string => `/**\n * Sizes.\n${more} */\nconst a = ${value};\n`;
    const licence = '/*!\n * Kiln\n */\n\n';
    expect(await merge(licence + file('', 1), file(' * In bytes.\n', 2))).toEqual(
      merged(licence + file(' * In bytes.\n', 2)),
    );
  });

  it('writes white space as the block has it between two changes', async () => {
    const file = (first: string, space: string, last: string): string =>
      `open();\n${first}\nkeep();${space}\n${last}\nclose();\n`;
    const [before, after] = [file('one(1);', ' ', 'two(1);'), file('one(2);', '', 'two(2);')];
    expect(await merge(`start();\n${before}end();\n`, `${MARKER}\n${after}${MARKER}\n`)).toEqual(
      merged(`start();\n${after}end();\n`),
    );
  });

  it('takes two spaces for a tab, also beside the stars of a comment', async () => {
    const file = (value: string, margin = '\t'): string =>
      `/**\n * The shelves.\n */\nconst shelves =\n${margin}load(${value});\nfire(shelves);\n`;
    const rest = 'function cool() {\n\twait();\n}\n';
    expect(await merge(file('') + rest, `${file('all', '  ')}${MARKER}\n`)).toEqual(
      merged(file('all') + rest),
    );
  });

  describe('with spaces for a file’s tabs', () => {
    const body = (margin: string, last = 'cool'): string =>
      `function fire() {\n${['load', 'heat', 'hold', last].map((name) => `${margin}${name}();\n`).join('')}}\n`;
    const others = (margin: string): string =>
      `function glaze() {\n${['dip', 'dry', 'wipe'].map((name) => `${margin}${name}();\n`).join('')}}\n`;
    const block = `${body('  ', 'vent')}${MARKER}\n`;

    it('writes tabs if the rest of the file keeps to them', async () => {
      expect(await merge(body('\t') + others('\t'), block)).toEqual(
        merged(body('\t', 'vent') + others('\t')),
      );
    });

    it('refuses if the rest of the file leaves open which is meant', async () => {
      const file = body('\t') + others('\t').replace('\tdry', '  dry');
      expect(await merge(file, block)).toMatchObject({ status: 'refused', reason: 'ambiguous' });
    });

    it('writes spaces if a whole file changes in nothing else, unless its language needs tabs', async () => {
      expect(await merge(body('\t'), body('  '))).toEqual(merged(body('  ')));
      expect(await merge('all:\n\tcc a.c\n', 'all:\n  cc a.c\n', 'Makefile')).toEqual(
        merged('all:\n\tcc a.c\n'),
      );
    });
  });

  it('keeps the spaces that align a line after its tabs, in a dedented block', async () => {
    const file = (more: string): string =>
      `class A {\n\trun() {\n\t\tvar first = 1,\n${more}\t\t    last = 3;\n\t}\n}\n`;
    expect(
      await merge(file(''), 'run() {\n\tvar first = 1,\n\t    middle = 2,\n\t    last = 3;\n}\n'),
    ).toEqual(merged(file('\t\t    middle = 2,\n')));
  });
});

describe('a line of context that differs from the file', () => {
  const file = (first: string, added = ''): string =>
    `def fire(kiln):\n    load(kiln)\n    ${first}\n${added}    hold(kiln)\n    return kiln\n`;
  const added = '    log.info(kiln.state())\n';
  const mergeWith = (old: string, own: string) =>
    merge(
      file(old),
      `    # ...existing code...\n    ${own}\n${added}    hold(kiln)\n    # ...existing code...\n`,
      'a.py',
    );

  it.each([
    ['rate = 3.50 * kiln.size', 'rate = 3.5 * kiln.size'],
    ['limit = 1_200 + kiln.offset', 'limit = 1200 + kiln.offset'],
  ])('is not written if it means the same: %s', async (old, own) => {
    expect(await mergeWith(old, own)).toEqual(merged(file(old, added)));
  });

  it.each([
    ['version = check("1.1", kiln)', 'version = check("1.10", kiln)'],
    ['share = kiln.size // 2', 'share = kiln.size // 2.0'],
    ['title = label("cone 6", kiln)', 'title = label("cone6", kiln)'],
  ])('is never passed over if it means something else: %s', async (old, own) => {
    expect(await mergeWith(old, own)).toBeOneOf([
      merged(file(own, added)),
      expect.objectContaining({ status: 'refused' }),
    ]);
  });
});

describe('a line inside a segment that differs from the file', () => {
  const body = (own: string, added = '', padding = ''): string =>
    `  load(kiln);\n  ${own}\n${added}  hold(kiln);\n${padding}`;
  const file = (...parts: Parameters<typeof body>): string =>
    `function fire(kiln) {\n  start(kiln);\n${body(...parts)}  cool(kiln);\n}\n`;
  const block = (...parts: Parameters<typeof body>): string => `${MARKER}\n${body(...parts)}${MARKER}\n`;
  const added = '  report(kiln.state);\n';
  const [old, copy] = ["heat(kiln, 'slow'); // cone 6", 'heat(kiln, "slow");'];

  it('stays as it is beside an insertion, if the copy only loses something', async () => {
    expect(await merge(file(old), block(copy, added))).toEqual(merged(file(old, added)));
  });

  it('changes if nothing else does', async () => {
    expect(await merge(file(old), block(copy))).toEqual(merged(file(copy)));
  });

  it('changes in a long block', async () => {
    const padding = Array.from({ length: 20 }, (_, at) => `  shelve${at}(kiln);\n`).join('');
    expect(await merge(file(old, '', padding), block(copy, added, padding))).toEqual(
      merged(file(copy, added, padding)),
    );
  });

  it('is refused if it may mean something else, unless the insertion bears it out', async () => {
    const [before, after] = ['const ramp = plan(kiln.maxTemp);', 'const ramp = plan(kiln.maxTemps);'];
    expect(await merge(file(before), block(after, added))).toEqual({
      status: 'refused',
      reason: 'misquoted',
      line: after,
    });
    const use = '  report(kiln.maxTemps);\n';
    expect(await merge(file(before), block(after, use))).toEqual(merged(file(after, use)));
  });

  it('may hold an open quote and any number of backslashes', async () => {
    const line = (end: string): string => `match(/'${'\\d'.repeat(80)}/, ${end});`;
    expect(await merge(file(line('1')), block(line('2'), added))).toEqual(merged(file(line('2'), added)));
  });
});

describe('code that a block moves', () => {
  it('leaves no copy of a comment at the top of the file', async () => {
    const comment = (more = ''): string => `/**\n${more} * Fires clay.\n * Needs a flue.\n */\n\n`;
    const imports = "import { load } from './load.js';\nimport { vent } from './vent.js';\n\n";
    const start = 'function fire(kiln) {\n  load(kiln);\n';
    const rest = '  vent(kiln);\n  return kiln;\n}\n';
    expect(
      await merge(
        comment(' * Draft\n') + imports + start + rest,
        `${imports}${comment()}${start}  ${MARKER}\n`,
      ),
    ).toEqual(merged(imports + comment() + start + rest));
  });

  it('is never declared twice', async () => {
    const rule = (...lines: string[]): string => `.kiln {\n${lines.map((line) => `  ${line};\n`).join('')}`;
    const rest = '  padding: 0;\n  position: fixed;\n}\n';
    const file = rule('content: none', 'opacity: 0', 'left: 50%') + rest;
    expect(await merge(file, `${rule('left: 50%', 'opacity: 0')}  /* ... */\n`, 'a.scss')).toBeOneOf([
      merged(rule('left: 50%', 'opacity: 0') + rest),
      expect.objectContaining({ status: 'refused' }),
    ]);
  });
});

describe('a block whose place is certain', () => {
  it('is refused for its syntax if the result does not parse', async () => {
    const body = (line: string): string => `  load(kiln);\n  ${line}\n  cool(kiln);\n`;
    const file = `function fire(kiln) {\n${body('const heat = read(kiln);')}}\n`;
    expect(await merge(file, `${MARKER}\n${body('const = read(kiln);')}${MARKER}\n`)).toMatchObject({
      reason: 'syntax',
    });
  });
});

describe('a block with no markers', () => {
  it('adds to the imports if it has nothing else', async () => {
    const rest = "\nexport const hot = read('kiln') > 900;\n";
    const [old, added] = ["import { read } from './probe';\n", "import { log } from './log';\n"];
    expect([merged(old + added + rest), merged(added + old + rest)]).toContainEqual(
      await merge(old + rest, added),
    );
  });

  it('leaves the end of the file in place if it breaks off with brackets open', async () => {
    const top = (main: string): string =>
      `{\n  "name": "kiln",\n  "main": "${main}",\n  "ignore": [\n    "tests",\n    "docs"\n  ],\n  "keywords": [\n    "clay",\n`;
    const rest = '    "glaze",\n    "oven"\n  ]\n}\n';
    expect(await merge(top('a.js') + rest, top('b.js'), 'a.json')).toEqual(merged(top('b.js') + rest));
  });

  it('leaves the last sections of a document in place if it stops above them', async () => {
    const top = (state: string): string =>
      `# Kiln\n\nFires clay.\n\nTests are ${state}.\n\nIt needs a flue.\n\n## Example\n\nLoad it.\n\n\`\`\`js\nconst kiln = open();\nkiln.fire();\n\`\`\`\n`;
    const short = '\n## Licence\n\nMIT\n';
    const rest = `\n## Help\n\nOpen an issue.\n${short}`;
    expect(await merge(top('failing') + rest, top('passing'), 'a.md')).toEqual(merged(top('passing') + rest));
    expect(await merge(top('failing') + short, top('passing'), 'a.md')).toMatchObject({ reason: 'fragment' });
  });

  it('never loses the rest of a file when it shows a change and stops early or starts late', async () => {
    const method = (at: number): string =>
      `    def step${at}(self):\n        self.load(${at})\n        self.save(${at})\n`;
    const section = (at: number): string => `## Part ${at}\nLoad shelf ${at}.\nThen save ${at}.\n`;
    const job = (at: number): string => `  job${at}:\n    load: ${at}\n    save: ${at}\n`;
    const kind = fc.constantFrom(
      { path: 'a.py', top: 'class Kiln:\n', part: method },
      { path: 'a.md', top: '# Kiln\n', part: section },
      { path: 'a.yml', top: 'name: kiln\non: push\njobs:\n', part: job },
    );
    await fc.assert(
      fc.asyncProperty(
        kind,
        fc.integer({ min: 1, max: 8 }),
        fc.nat(2),
        async ({ path, top, part }, cut, skipped) => {
          const before = top + [1, 2, 3, 4, 5, 6, 7].map(part).join('');
          const after = before.replace(/(?<=load.{0,7})3/i, '30');
          const block = after.split(/^/m).slice(skipped, -cut).join('');
          expect(await merge(before, block, path)).toEqual(
            expect.toBeOneOf([merged(after), expect.objectContaining({ status: 'refused' })]),
          );
        },
      ),
      { seed: 6, numRuns: 100 },
    );
  });

  it('leaves the start of the file in place if it begins with a closing tag', async () => {
    const rest = (tool: string): string =>
      `</p>\n\nFires clay.\n\n# Install\n\nRun ${tool}.\n\n# Use\n\nLoad the shelves.\n\n# Help\n\nOpen an issue.\n`;
    const top = '<p>\n  <img src="kiln.svg" />\n';
    expect(await merge(top + rest('make'), rest('ninja'), 'a.md')).toEqual(merged(top + rest('ninja')));
  });
});

describe('an import that is shown above its place', () => {
  it('does not take the needed imports between with it', async () => {
    const names = ['ash', 'beech', 'cedar', 'elm', 'fir', 'hazel', 'larch'];
    const imports = names.map((name) => `import { ${name} } from './${name}';\n`);
    const file = `import 'a';\nimport 'b';\n${imports.join('')}\nplant(${names.join(', ')});\nwater();\n`;
    const result = await merge(file, `import 'a';\nimport 'b';\n${imports[0]}${imports[6]}${MARKER}\n`);
    expect(result).toMatchObject({ status: 'refused', reason: 'unaccounted-removal' });
  });
});

describe('a comment that reads like a marker or a choice', () => {
  const file = 'start();\nload();\nsave();\nend();\n';
  const around = (lines: string): string => `${MARKER}\nload();\n${lines}save();\n${MARKER}\n`;

  it('is written when it finishes the sentence above it', async () => {
    const sentence =
      '// Keys in the list are redacted. An empty or missing list leaves the\n// existing behaviour unchanged.\n';
    expect(await merge(file, around(`${sentence}redact();\n`))).toEqual(
      merged(file.replace('save', `${sentence}redact();\nsave`)),
    );
  });

  it('is plain text inside a block comment', async () => {
    const remark = '/*\n * Version 2.1 reads both forms.\n * Alternatively, pass a stream.\n */\n';
    expect(await merge(file, around(remark))).toEqual(merged(file.replace('save', `${remark}save`)));
  });
});

describe('a minified line', () => {
  it('is replaced when only its middle differs', async () => {
    const line = (middle: string): string =>
      `const all = [${'f(a,"b"),'.repeat(10_000)}${middle},${'g(),'.repeat(10_000)}];\n`;
    expect(await merge(`${line('1')}run();\nstop();\n`, `${line('2')}run();\n${MARKER}\n`)).toEqual(
      merged(`${line('2')}run();\nstop();\n`),
    );
  });
});

describe('a new or empty file', () => {
  it('takes the block as it is', async () => {
    expect(await merge(undefined, '\nrun();')).toEqual(merged('run();\n'));
    expect(await merge('', 'run();\n')).toEqual(merged('run();\n'));
  });

  it('may hold Python stubs', async () => {
    const stub = 'class A:\n    def f(self):\n        ...\n';
    expect(await merge(undefined, stub, 'a.py')).toEqual(merged(stub));
  });

  it('cannot hold a marker, broken code or nothing', async () => {
    expect(await merge(undefined, `run();\n${MARKER}\n`)).toEqual({
      status: 'refused',
      reason: 'marker-in-new-file',
      line: MARKER,
    });
    expect(await merge(undefined, 'run(;\n')).toMatchObject({ reason: 'syntax' });
    expect(await merge('run();\n', ' \n')).toMatchObject({ reason: 'empty' });
  });

  it.each([
    '/**\n * Call it so:\n *   ...\n *   run();\n */\nrun();\n',
    '// For example:\n//   ...\n//   run();\nrun();\n',
    'try {\n  // ... but only once\n  run();\n} finally {\n  // No changes\n  stop();\n}\n',
  ])('writes a comment that only resembles a marker into a new file: %j', async (text) => {
    expect(await merge(undefined, text)).toEqual({ status: 'merged', text });
  });

  it.each([
    '// Runs it.\n// ...existing code...\nrun();\n',
    'function run() {\n  // ...\n}\n',
    'run();\n// rest of the file\nstop();\n',
  ])('refuses a marker in a new file: %j', async (text) => {
    expect(await merge(undefined, text)).toMatchObject({ reason: 'marker-in-new-file' });
  });
});

describe('for any file', () => {
  const ending = fc.constantFrom('\n', '\r\n');

  it('applies a change between two quoted lines and touches no other byte', async () => {
    const change = fc.record({ at: fc.integer({ min: 1, max: 20 }), removed: fc.nat(3), added: fc.nat(3) });
    await fc.assert(
      fc.asyncProperty(
        fc.array(ending, { minLength: 26, maxLength: 40 }),
        change,
        async (endings, { at, removed, added }) => {
          const lines = endings.map((end, line) => `call${line}(value${line});${end}`);
          const news = Array.from({ length: added }, (_, line) => `fresh${line}();\n`).join('');
          const result = await merge(
            lines.join(''),
            `${MARKER}\n${lines[at - 1]}${news}${lines[at + removed]}${MARKER}\n`,
          );
          const text =
            result.status === 'merged' ? result.text.replace(/(?<=fresh\d\(\);)\r/g, '') : result.reason;
          expect(text).toBe(lines.slice(0, at).join('') + news + lines.slice(at + removed).join(''));
        },
      ),
      { seed: 1, numRuns: 150 },
    );
  });

  it('changes only the twin that the block names, and refuses when it names none', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: 40 }), fc.nat(), async (count, pick) => {
        const fileWith = (changed: number): string =>
          Array.from(
            { length: count },
            (_, at) =>
              `function twin${at}() {\n  open();\n  read();\n${at === changed ? '  audit();\n' : ''}  close();\n}\n`,
          ).join('\n');
        const body = `  ${MARKER}\n  read();\n  audit();\n  close();\n}\n${MARKER}\n`;
        expect(await merge(fileWith(-1), `function twin${pick % count}() {\n${body}`)).toEqual(
          merged(fileWith(pick % count)),
        );
        expect(await merge(fileWith(-1), body)).toMatchObject({ reason: 'ambiguous' });
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  it('never loses a function that lies between two changed ones', async () => {
    const name = fc.stringMatching(/^[a-z]{4,9}$/);
    await fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(name, { minLength: 3, maxLength: 6 }),
        fc.boolean(),
        async (names, isPython) => {
          const written = (each: string, isChanged: boolean): string => {
            const steps = [`row = fetch_${each}(key)`, ...(isChanged ? ['audit(row)'] : []), 'return row'];
            const body = steps.map((step) => `    ${step}\n`).join('');
            return isPython ? `def on_${each}(key):\n${body}` : `function on_${each}(key) {\n${body}}\n`;
          };
          const ends = [names[0], names.at(-1)];
          const file = (isChanged: boolean): string =>
            ['first', ...names, 'last_one']
              .map((each, at) => written(each + at, isChanged && ends.includes(each)))
              .join('\n');
          const block = [written(`${ends[0]}1`, true), written(`${ends[1]}${names.length}`, true)].join('\n');
          const result = await merge(file(false), block, isPython ? 'a.py' : 'a.js');
          if (result.status === 'merged') expect(result.text).toBe(file(true));
          else expect(result.reason).toBe('unaccounted-removal');
        },
      ),
      { seed: 5, numRuns: 40 },
    );
  });

  it('never trades a hidden guard for a new one that ends alike', async () => {
    const exit = fc.constantFrom('continue;', 'break;', 'return;', 'return null;', 'throw new Stop();');
    const conditions = fc.shuffledSubarray(
      ['job.isPaused', '!job.owner', 'limit < used', 'seen.has(job.id)'],
      { minLength: 2, maxLength: 2 },
    );
    await fc.assert(
      fc.asyncProperty(exit, conditions, fc.boolean(), async (line, [old, added], hasBraces) => {
        const guard = (condition?: string): string =>
          hasBraces
            ? `    if (${condition}) {\n      ${line}\n    }\n`
            : `    if (${condition})\n      ${line}\n`;
        const loop = '  for (const job of jobs) {\n';
        const fileWith = (guards: string): string =>
          `function run(jobs) {\n${loop}${guards}    start(job);\n    count(job);\n  }\n}\n`;
        const result = await merge(fileWith(guard(old)), `${loop}${guard(added)}    ${MARKER}\n  }\n`);
        expect(result).toEqual(
          expect.toBeOneOf([
            merged(fileWith(guard(added) + guard(old))),
            expect.objectContaining({ status: 'refused' }),
          ]),
        );
      }),
      { seed: 4, numRuns: 80 },
    );
  });

  it('never throws and never writes a marker, whatever the lines', async () => {
    const code = fc.constantFrom(
      '',
      'class A {',
      '}',
      'def f():',
      'f() {',
      'return x;',
      'x = 1',
      '/*',
      '*/',
      '"""',
      '- a',
      '# A',
      'import a',
      '// remove x',
      '@b',
      'k: 1,',
      '<p>',
      '</p>',
    );
    const line = (text: fc.Arbitrary<string>): fc.Arbitrary<string> =>
      fc.tuple(fc.constantFrom('', '', '  ', '    ', '\t'), text).map((parts) => `${parts.join('')}\n`);
    const text = (lines: fc.Arbitrary<string>): fc.Arbitrary<string> =>
      fc.array(lines, { maxLength: 12 }).map((all) => all.join(''));
    const path = fc.constantFrom('a.ts', 'a.py', 'a.kt', 'a.md', 'a.yml', 'a.json', 'a.html', 'a');
    await fc.assert(
      fc.asyncProperty(
        path,
        text(line(code)),
        text(line(fc.oneof(code, code, fc.constant(MARKER)))),
        async (name, original, snippet) => {
          const result = await merge(original, snippet, name);
          expect(result.status === 'merged' ? result.text : '').not.toContain(MARKER);
        },
      ),
      { seed: 3, numRuns: 1000 },
    );
  });
});
