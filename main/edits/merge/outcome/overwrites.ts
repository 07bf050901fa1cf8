// Some losses make no sense as a change, and so can only come from reading a block wrongly.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { Refused } from '../result.ts';
import { hasWord, stemsOf, wordCount, wordsIn } from '../similarity.ts';
import { segmentsOf } from '../block/snippet.ts';
import type { Outcome } from './changes.ts';

const LITERAL = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;

const stemsIn = (rows: { text: string }[]): Set<string> => stemsOf(rows.map(({ text }) => text).join(' '));

/** A block that quotes nothing and has no marker may replace only code that is about the same thing. */
export function refuseStrangers({ olds, lines, snippet, source }: Outcome): void {
  const isAllNew = snippet.markers.length === 0 && lines.length === snippet.rows.length;
  const known = stemsIn(isAllNew && olds.length < source.rows.length ? olds : []);
  if (known.size > 0 && known.isDisjointFrom(stemsIn(lines))) throw new Refused('fragment', lines[0]!.text);
}

/** A line that only passes on what a row sets does not take that row's place. */
export function refuseLostAssignments({ changes, source }: Outcome): void {
  for (const { olds, lines } of source.language.content === 'code' ? changes : []) {
    const [old, line] = olds.length === 1 && lines.length === 1 ? [olds[0], lines[0]] : [];
    const [target = '', value] = old?.code.split(' = ') ?? [];
    if (!line || value === undefined || line.text.startsWith(target)) continue;
    const code = line.text.replace(LITERAL, '');
    const isPassedOn = new RegExp(`[(,] ?${RegExp.escape(target)}[,)]`).test(code);
    if (isPassedOn && wordsIn({ text: value }).isDisjointFrom(wordsIn({ text: code })))
      throw new Refused('ambiguous', line.text);
  }
}

/** Comments that are much alike are no reason to join the start of one to the end of the next, and lose the code between. */
export function refuseJoinedComments({ changes, snippet, source: { rows } }: Outcome): void {
  const saysOwn = (part: Row[], other: Row): boolean =>
    part.some(
      (row) =>
        wordCount(row) > 2 && !rows.slice(other.index, other.last + 1).some(({ text }) => text === row.text),
    );
  for (const { olds, lines } of changes) {
    const [first, next] = [olds[0], olds[0] && rows[olds.at(-1)!.index + 1]];
    if (first?.inside !== 'comment' || next?.inside !== 'comment' || olds.every(isComment)) continue;
    const [upper, lower] = [first.parent!, next.parent!];
    const isJoined =
      lines.length === 0 &&
      snippet.rows.some((row) => row.text === next.text && !!snippet.markers[(row.parent?.last ?? -1) + 1]) &&
      saysOwn(rows.slice(upper.index, first.index), lower) &&
      saysOwn(rows.slice(next.index, lower.last + 1), upper);
    if (isJoined && !snippet.rows.some(({ text }) => text === rows[lower.last + 1]?.text))
      throw new Refused('unaccounted-removal', next.text);
  }
}

/** Steps that each work on one variable can follow each other, so one that stands alone between markers replaces none. */
export function refuseLostSteps({ changes, snippet, source }: Outcome): void {
  const stepOf = (text: string): { target: string; calls: Set<string> } | undefined => {
    const [target = '', value] = text.split(' = ');
    const calls = new Set(value?.match(/\w+(?=\()/g));
    return calls.size > 0 && hasWord(value!, target) ? { target, calls } : undefined;
  };
  for (const { olds, lines } of changes) {
    const [old, own] =
      olds.length === 1 && lines.length === 1 ? [stepOf(olds[0]!.code), stepOf(lines[0]!.text)] : [];
    if (!old || old.target !== own?.target || !old.calls.isDisjointFrom(own.calls)) continue;
    const steps = source.rows.filter(({ code }) => code.startsWith(`${old.target} `));
    if (
      steps.length > 2 &&
      segmentsOf(snippet).some((rows) => rows.length === 1 && rows[0]!.text === lines[0]!.text)
    )
      throw new Refused('ambiguous', lines[0]!.text);
  }
}
