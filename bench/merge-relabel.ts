// Brings the labels in main/edits/merge/fixtures/ up to date after a fit. Review the diff: it shows what was won and lost.
// Usage: node scripts/electron-node.js bench/merge-relabel.ts
import fs from 'node:fs';
import { mergeSnippet } from '../main/edits/merge/merge.ts';
import { casesIn, fixtureNames, folder, labelOf, MISSED } from '../main/edits/merge/written-cases.ts';

const counts = { gives: 0, allows: 0, refused: 0, missed: 0 };
for (const name of fixtureNames()) {
  const file = new URL(name, folder);
  const [head = '', ...parts] = fs.readFileSync(file, 'utf8').split(/^(?=====case )/m);
  for (const [at, written] of casesIn(name).entries()) {
    const label = labelOf(written, await mergeSnippet(written));
    counts[label ?? 'missed']++;
    if (!label) console.log(written.title);
    parts[at] = parts[at]!.replace(
      /.*/,
      (title) => title.replace(MISSED, '') + (label ? '' : MISSED),
    ).replace(/^----(?:gives|allows)$/gm, label === 'gives' ? '----gives' : '----allows');
  }
  fs.writeFileSync(file, head + parts.join(''));
}
console.log(counts);
