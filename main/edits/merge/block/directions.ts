// Comments such as "Add this method:" or "At the top of the file:" speak to the reader, and are no part of the code.
import { marginOf } from '../../../syntax/outline.ts';
import { commentTextOf, elisionOf, MARKER } from './markers.ts';
import { splitLines, type Source } from '../source.ts';

const MOST_WORDS = 14;
const ADD = '(?:add|insert|place|put|append)';
const CODE =
  '(?:code|line|block|one|method|function|helper|field|propert(?:y|ie)|import|require|include|class|type|interface|constant|variable|case|check|test|rule|step|job|service|script|route|handler|annotation|decorator|section|entr(?:y|ie)|key|option|style|snippet|statement|branch|hook|effect|column|target|dependenc(?:y|ie))s?';
const WHERE =
  '(?:after|before|above|below|under|inside|within|between|in|into|at|as|next to|near|right|just|first|last|here|too)\\b';
/** "Add this item to the cache" says what the code does. A direction speaks of code, and of a place in the file. */
const ADDS_THIS = `${ADD} (?:this|these|the following)(?: (?:\\S+ ){0,2}${CODE})?(?:[.:]?$|,? ${WHERE}| to (?:the |your )?(?:(?:end|top|bottom|start) of |(?:\\S+ ){0,2}(?:${CODE}|file|module|component|struct|enum|constructor)\\b|[\\w.()\`]+[.:]?$))`;
const ADDS_THERE = `${ADD} (?:${WHERE}|to |(?:this|these|the following) |(?:\\S+ ){0,3}${CODE}\\b).*:$`;
const DIRECTION = new RegExp(
  `^(?:(?:and|then|now|also|finally),? )*(?:${[
    `(?!.* (?:to \\w+ (?:that|the|a)|so|because|if|when)\\b)${ADDS_THIS}`,
    ADDS_THERE,
    `\\(?${ADD} (?:after|before|above|below|next to|near) (?:the |your )?(?:\\S+ ){0,2}${CODE}\\b`,
    '(?:add|replace|change|update|modify|swap):$|(?:replace|change|update|modify|swap) .*:$',
    '(?:further (?:down|below|on)|later(?: on)?|lower down|elsewhere)\\b.*:$',
    '\\((?:add|append)\\b.* (?:end|bottom) of the file\\)$',
    '(?:right )?(?:at|in(?! order| such| case)|inside|within|after(?! \\w+ing)|before|next to|near|under|above|below|with the other) .*:$',
  ].join('|')})|(?:以下|これ|この)\\S*を.*(?:追加|置き換え|差し替え)(?:してください)?[:：]?$`,
  'i',
);
const PLACE =
  /\b(?:after|before|above|below|under|inside|within|in|into|at|next to|near|first|last|with the other)\b|[のに](?:後|前|上|下|中)/i;
const TOP =
  /\b(?:top|start|beginning) of the (?:file|module|script|stylesheet)\b|\b(?:imports?|requires?)\b/i;
const END = /\b(?:end|bottom) of the (?:file|class|module|stylesheet)\b/i;
const ONWARD =
  /^\W*(?:(?:and|then),? )*(?:further \w+|later(?: on)?|lower down|elsewhere)(?: in the file)?:\W*$/i;
const WITHIN =
  /^\W*(?:(?:and|then),? )*(?:in|inside|within) (?:the )?(?:(?:class|function|method) )?`?([\w$.]+)(?:\(\))?`?(?: class| function| method| component)?:\W*$/i;
const REPLACES = /\b(?:replace|change|update|modify|swap)\b|置き換え|差し替え/i;

export interface Directed {
  /** The block without its directions. */
  block: string;
  /** A direction that names a place in words, which only a model can follow. */
  unfollowed: string | undefined;
  /** The directions that name the definition which a change is in, each with the text of that. */
  within: { direction: string; definition: string }[];
  /** One that asks for something to be replaced. */
  replacing: string | undefined;
}

/** The text of the file's one definition that a direction such as "In save():" names. */
function definitionNamedIn(direction: string, source: Source): string | undefined {
  const name = WITHIN.exec(direction)?.[1]!.replace(/.*\./, '');
  const [old, other] = name
    ? source.withSubject({ kind: 'function', name }).filter((row) => row.last > row.index)
    : [];
  return old && !other ? source.lines.slice(old.line, source.rows[old.last]!.line + 1).join('\n') : undefined;
}

export function readDirections(block: string, source: Source): Directed | undefined {
  const lines = source.language.content === 'prose' ? [] : splitLines(block);
  const isRemark = (line = ''): boolean => commentTextOf(line) !== undefined && !elisionOf(line);
  const isDirection = (line: string, at: number): boolean => {
    const words = source.withText(line.trim()).length === 0 ? commentTextOf(line) : undefined;
    const isOwn = words !== undefined && DIRECTION.test(words) && words.split(' ').length <= MOST_WORDS;
    const opensLonger = line.includes('/*') && !line.includes('*/');
    return isOwn && !opensLonger && !isRemark(lines[at - 1]) && !isRemark(lines[at + 1]);
  };
  const directions = lines.filter(isDirection);
  if (directions.length === 0) return undefined;
  const within = directions.flatMap((direction) => {
    const definition = definitionNamedIn(direction, source);
    return definition === undefined ? [] : { direction, definition };
  });
  const isJump = (line: string): boolean =>
    END.test(line) || ONWARD.test(line) || within.some(({ direction }) => direction === line);
  const kept = lines.flatMap((line, at) => {
    if (!isDirection(line, at)) return line;
    const startsAnew = isJump(line) || (at > 0 && lines[at - 1]!.trim() === '' && marginOf(line) === '');
    return startsAnew ? marginOf(line) + MARKER : [];
  });
  return {
    block: kept.join('\n'),
    unfollowed: directions.find((line) => PLACE.test(line) && !TOP.test(line) && !isJump(line)),
    within,
    replacing: directions.find((line) => REPLACES.test(line)),
  };
}
