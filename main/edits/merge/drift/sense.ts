// A change that is meant says something new: a name, a number or an operator. A restatement does not.
import { isComment, type Row } from '../../../syntax/outline.ts';
import { isSame } from './lists.ts';

const TERM =
  /\d*\.?\d+|\p{L}[\p{L}\p{N}_]*|[!=<>]=+|<<|>>|:=|\.{3}(?=\w)|[+*/%!?|&^~#{]|(?<![^ ])[<>-](?= )|\(\) =>/gu;
const COMMENT_SIGNS = /^(?:\/\*+|\/\/+|\*|#!?|--)|\*\/$/g;
/** Words that a line can do with or without. */
const OPTIONAL = /^(?:this|self|std|var|the|an?|that|to|px|usr|env)$/i;
const INFLECTION = /(?<=\p{L}{3})(?:s|ing|ed)$/u;
/** A string of signs, such as a separator, or a pattern. */
const SIGNS = /^"|["'][^\w"' ]+ ?["']|\\[dws]/;

function senseOf(text: string, isProse: boolean): string[] {
  const plain = text
    .replace(COMMENT_SIGNS, '')
    .replace(/n['’]t\b/g, ' not')
    .replace(/\barray\(|(?<!\(\) )=>|->/g, ' ');
  return (plain.match(TERM) ?? []).flatMap((term) => {
    if (/^\.?\d/.test(term)) return String(Number(term));
    if (OPTIONAL.test(term) || (isProse && !/^\p{L}/u.test(term))) return [];
    return isProse ? term.toLowerCase().replace(INFLECTION, '') : term;
  });
}

/** Whether a line is a whole statement or comment, as a row is, and has the same names, numbers and operators. */
export function restates(old: Row, own: Row, isProse: boolean): boolean {
  const endOf = ({ code }: Row): string => /[{(:=;\\]?$/.exec(code)![0];
  const isOpen = ({ text }: Row): boolean => /^\/\*(?!.*\*\/)|^\*/.test(text);
  if (old.balance !== own.balance || isComment(old) !== isComment(own) || isOpen(old) !== isOpen(own))
    return false;
  if (
    endOf(old) !== endOf(own) ||
    (old.code.endsWith(',') !== own.code.endsWith(',') && own.code.endsWith(','))
  )
    return false;
  if (SIGNS.test(old.code) || old.code.startsWith('--')) return false;
  const [before = [], after = []] = [old, own].map(({ text }) => senseOf(text, isProse || isComment(old)));
  // Only attributes and the words of a sentence may come in another order.
  const [first, second] = isProse ? [before.toSorted(), after.toSorted()] : [before, after];
  return before.length > 0 && isSame(first, second);
}
