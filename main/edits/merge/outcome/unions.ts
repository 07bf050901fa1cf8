// A model cannot see the `;` that ends a union behind a marker, so it is taken out when a member is added below it.
import type { LineEdit } from '../render.ts';
import type { Outcome } from './changes.ts';

export function unionEndEdits({ changes, olds, source }: Outcome): LineEdit[] {
  return changes.flatMap(({ at, lines }) => {
    const isLastMember = lines[0]?.text.startsWith('| ') && lines.some(({ text }) => text.endsWith(';'));
    const above = isLastMember ? source.rows[at - 1] : undefined;
    if (!above || !/^\| .*;$/.test(above.text) || olds.length > 0) return [];
    return {
      from: above.line,
      to: above.line + 1,
      lines: [source.lines[above.line]!.replace(/;(?=\s*$)/, '')],
    };
  });
}
