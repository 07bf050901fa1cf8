import { expect, it } from 'vitest';
import { MARKER } from '../block/markers.ts';
import { mergeSnippet } from '../merge.ts';

const step = (name: string, body = `kiln.${name}();`) => [`function ${name}(kiln) {`, `  ${body}`, '}', ''];
const steps = (...names: string[]) => names.flatMap((name) => step(name));
const merge = (file: string[], block: string[]) =>
  mergeSnippet({ path: 'kiln.js', original: file.join('\n'), snippet: block.join('\n') });

const LATER = ['cool', 'open', 'empty', 'sweep', 'check', 'stack', 'glaze', 'label', 'wrap', 'vent', 'lock'];
const STEPS = steps('load', 'heat', 'hold', ...LATER);

it('merges a careful block that declares a name again, and says so', async () => {
  expect(await merge(STEPS, [MARKER, ...steps('heat', 'vent', 'hold'), MARKER])).toEqual({
    status: 'merged',
    text: steps('load', 'heat', 'vent', 'hold', ...LATER).join('\n'),
    cautions: [{ kind: 'twice', line: 'function vent(kiln) {' }],
  });
});

it('refuses the same from a block with one marker', async () => {
  const result = await merge(STEPS, [...steps('load', 'heat', 'vent', 'hold'), MARKER]);
  expect(result).toMatchObject({ status: 'refused', line: 'function vent(kiln) {' });
});

it('merges a careful block that removes what it uses, and says so', async () => {
  const [above, below] = [steps('heat', 'hold'), [...step('cool', 'vent(kiln);'), ...steps('rest')]];
  const file = (...middle: string[]) => [...steps('load'), ...above, ...middle, ...below, ...steps('open')];
  expect(await merge(file(...steps('vent')), [MARKER, ...above, ...below, MARKER])).toEqual({
    status: 'merged',
    text: file().join('\n'),
    cautions: [{ kind: 'stillUsed', line: 'vent(kiln);' }],
  });
});

it('has no caution for a sound merge', async () => {
  const result = await merge(STEPS, [MARKER, ...steps('heat', 'soak', 'hold'), MARKER]);
  expect(result).toEqual({ status: 'merged', text: expect.stringContaining('soak') });
});
