// A line that is written from memory can be further off than a careless copy.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { similarity, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';

const TYPE_NAME =
  /^(?:void|int|long|bool|boolean|float|double|string|char|auto|var|let|const|true|false|null)$/;

const lettersOf = (word: string): string => word.toLowerCase().replace(/[_$]/g, '');

/** Whether some letters of a text can be struck out to leave another. */
function isPartOf(short: string, long: string): boolean {
  let shared = 0;
  for (const letter of long) if (letter === short[shared]) shared++;
  return shared === short.length;
}

/** Whether one word is the other, shortened or lengthened. */
function isShortForm(a: string, b: string): boolean {
  const [short = '', long = ''] = [a, b].map(lettersOf).sort((x, y) => x.length - y.length);
  return isPartOf(short, long) && (short[0] === long[0] || long.endsWith(short));
}

const isVariable = (name: string, text: string): boolean =>
  new RegExp(`(?<![\\w.'"/:@-])${RegExp.escape(name)}(?![\\w(<'"])`).test(text);

/** Whether a line has lost some of a row, or has one of its names wrong. */
export function looksMisremembered(old: Row, text: string, source: Source): boolean {
  const own = { text };
  const [lost, gained] = [
    [...wordsIn(old).difference(wordsIn(own))],
    [...wordsIn(own).difference(wordsIn(old))],
  ];
  const differing = [...lost, ...gained];
  if (differing.some((word) => /\d|[^\0-~]/.test(word) && !/^[iuf]\d+$/.test(word))) return false;
  if (old.text[0] !== text[0] && !/\w/.test(old.text[0]!)) return false;
  if (isComment(old)) return !/:\/\//.test(text) && differing.length <= 4 && gained.length <= lost.length;
  // A line that ends otherwise is carried on below, or is another statement.
  if (old.text.at(-1) !== text.at(-1) || /^(?:import|from) /.test(text) !== (lost[0] === 'type'))
    return false;
  if (gained.length === 0)
    return (
      isPartOf(text.replace(/['"\s]/g, ''), old.text) && !lost.includes('void') && similarity(own, old) >= 0.6
    );
  if (lost.length !== 1 || gained.length !== 1 || differing.some((word) => TYPE_NAME.test(word)))
    return false;
  // A variable that the file lacks, in place of one that it goes on using, would break it.
  const breaks =
    source.language.content === 'code' &&
    isVariable(gained[0]!, text) &&
    source.withWord(gained[0]!).length === 0 &&
    source.withWord(lost[0]!).length > 1;
  return breaks || isShortForm(lost[0]!, gained[0]!);
}
