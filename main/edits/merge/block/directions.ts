// Comments such as "Add this method:" or "At the top of the file:" speak to the reader, and are no part of the code.
import { marginOf } from '../../../syntax/outline.ts';
import { commentTextOf, elisionOf, MARKER } from './markers.ts';
import { splitLines, type Source } from '../source.ts';

const MOST_WORDS = 14;
const DIRECTION = new RegExp(
  `^(?:(?:and|then|now|also|finally),? )*(?:${[
    '(?:add|insert|place|put|append) (?:this|these|the following)\\b(?!.* (?:to \\w+ (?:that|the|a)|so|because|if|when)\\b)',
    '(?:add|insert|place|put|append|replace|change|update|modify|swap)\\b.*:$',
    '(?:right )?(?:at|in(?! order| such| case)|inside|within|after(?! \\w+ing)|before|next to|near|under|above|below|with the other) .*:$',
  ].join('|')})|(?:以下|これ|この)\\S*を.*(?:追加|置き換え|差し替え)(?:してください)?[:：]?$`,
  'i',
);
const PLACE =
  /\b(?:after|before|above|below|under|inside|within|in|into|at|next to|near|first|last|with the other)\b|[のに](?:後|前|上|下|中)/i;
const TOP =
  /\b(?:top|start|beginning) of the (?:file|module|script|stylesheet)\b|\b(?:imports?|requires?)\b/i;
const END = /\b(?:end|bottom) of the (?:file|class|module|stylesheet)\b/i;
const REPLACES = /\b(?:replace|change|update|modify|swap)\b|置き換え|差し替え/i;

export interface Directed {
  /** The block without its directions. */
  block: string;
  /** A direction that names a place in words, which only a model can follow. */
  unfollowed: string | undefined;
  /** One that asks for something to be replaced. */
  replacing: string | undefined;
}

export function readDirections(block: string, source: Source): Directed | undefined {
  const lines = source.language.content === 'prose' ? [] : splitLines(block);
  const isRemark = (line = ''): boolean => commentTextOf(line) !== undefined && !elisionOf(line);
  const isDirection = (line: string, at: number): boolean => {
    const words = source.withText(line.trim()).length === 0 ? commentTextOf(line) : undefined;
    const isOwn = words !== undefined && DIRECTION.test(words) && words.split(' ').length <= MOST_WORDS;
    return isOwn && !isRemark(lines[at - 1]) && !isRemark(lines[at + 1]);
  };
  const directions = lines.filter(isDirection);
  if (directions.length === 0) return undefined;
  const kept = lines.flatMap((line, at) => {
    if (!isDirection(line, at)) return line;
    const startsAnew = END.test(line) || (at > 0 && lines[at - 1]!.trim() === '' && marginOf(line) === '');
    return startsAnew ? marginOf(line) + MARKER : [];
  });
  return {
    block: kept.join('\n'),
    unfollowed: directions.find((line) => PLACE.test(line) && !TOP.test(line) && !END.test(line)),
    replacing: directions.find((line) => REPLACES.test(line)),
  };
}
