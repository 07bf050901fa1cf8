import { expect, it } from 'vitest';
import { Source } from '../source.ts';
import { driftOf } from './kinds.ts';

function drift(path: string, old: string, own: string) {
  const { rows, language } = new Source(path, `${old}\n`);
  return driftOf(rows[0]!, own, language);
}

it.each([
  ['a.ts', "load('clay', { dry: true });", 'load("clay", {dry: true});', 'notation'],
  ['a.ts', 'pots.map((pot) => pot.size);', 'pots.map(pot => pot.size);', 'notation'],
  ['a.css', 'color: #FFFFFF;', 'color: #fff;', 'notation'],
  ['a.sql', 'select count(id) from pots', 'SELECT COUNT(id) FROM pots', 'notation'],
  ['a.ts', 'fire( kiln );', 'fire(kiln);', 'spacing'],
  ['a.go', 'cone    int', 'cone int', 'lostAlignment'],
  ['a.ts', 'fire(kiln);', 'fire(kiln)', 'lostEnding'],
  ['a.py', 'heat = 900  # Celsius', 'heat = 900', 'lostComment'],
  ['a.py', '# Open the vent.', '# Open vent', 'smallWords'],
  ['a.md', 'Pick a colour first.', 'Pick a color first.', 'respelling'],
  ['a.ts', 'const shelves: Shelf[] = [];', 'const shelves = [];', 'lostDetail'],
  ['a.java', 'private final Kiln kiln;', 'private Kiln kiln;', 'lostDetail'],
  ['a.ts', 'open(this.baseUrl);', 'open(this.baseURL);', 'otherName'],
  ['a.ts', "fail('The kiln is cold.');", "fail('Kiln is cold');", 'otherMessage'],
  ['a.rb', 'belongs_to :kiln', 'belongs_to(:kiln)', 'restatement'],
])('%s: %s copied as %s is a drift in %s', (path, old, own, kind) => {
  expect(drift(path, old, own)).toBe(kind);
});

it.each([
  ['a.ts', 'if (heat < limit) {', 'if (heat <= limit) {'],
  ['a.ts', 'wait(30);', 'wait(300);'],
  ['a.ts', 'const load = read();', 'load = read();'],
  ['a.ts', 'cone: 6,', 'cone,'],
  ['a.ts', 'swap(first, second);', 'swap(second, first);'],
  ['a.ts', "line.split(',');", "line.split(';');"],
  ['a.go', 'kiln.mu.Lock()', 'kiln.mu.RLock()'],
  ['a.py', '# Fire for 3 hours.', '# Fire for 4 hours.'],
  ['a.py', '# vent.open()', 'vent.open()'],
  ['a.yml', 'version: 1.10', 'version: 1.1x'],
  ['a.sql', 'ORDER BY cone;', 'ORDER BY cone'],
])('%s: %s changed to %s is no drift', (path, old, own) => {
  expect(drift(path, old, own)).toBeUndefined();
});
