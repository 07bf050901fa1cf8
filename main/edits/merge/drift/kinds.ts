// The ways in which a model's copy of a line drifts from the line.
import type { Language } from '../../../syntax/languages.ts';
import { isComment, LONGEST_CODE, outline, type Row } from '../../../syntax/outline.ts';
import { beyond, isSame, middles } from './lists.ts';
import { restates } from './sense.ts';
import { isRespelling, wordingDrift } from './wording.ts';

export type Drift =
  /** In code, with the same meaning. */
  | 'spacing'
  | 'lostAlignment'
  | 'notation'
  | 'lostEnding'
  | 'gainedEnding'
  | 'restatement'
  /** In comments and prose. */
  | 'lostComment'
  | 'smallWords'
  | 'respelling'
  | 'paraphrase'
  /** In code, with another meaning. */
  | 'lostDetail'
  | 'otherName'
  | 'otherMessage';

const HARMLESS = new Set<Drift>([
  'spacing',
  'lostAlignment',
  'notation',
  'lostEnding',
  'gainedEnding',
  'lostComment',
  'smallWords',
  'respelling',
]);

export const isHarmless = (drift: Drift): boolean => HARMLESS.has(drift);

const TOKEN = /(["'`])(?:\\.|(?!\1)[^\\])*\1|[\p{L}\p{N}_$]+(?:\.\d+\w*)?|\S/gu;
const MODIFIER =
  /^(?:export|final|const|public|private|protected|internal|pub|abstract|sealed|open|readonly|explicit|noexcept|override|inline|static|virtual|local|as)$/;
const TYPE =
  /^(?::|- >) (?:[&?[(A-Z]|(?:string|number|boolean|str|int|float|bool|list|dict|array|usize|[iuf]\d+)\b)/;
const ENDING = /^[,;]$/;

export const isAligned = (text: string): boolean => /\S {2}/.test(text);

const tokensOf = (code: string): string[] => code.match(TOKEN) ?? [];
const isLiteral = (token: string): boolean => token.length > 1 && /^["'`]/.test(token);
const withoutEnding = (tokens: string[]): string[] =>
  ENDING.test(tokens.at(-1) ?? '') ? tokens.slice(0, -1) : tokens;

/** The tokens of some code, each in one of the spellings that mean the same. */
function plainTokensOf(code: string, { name, content, nesting }: Language): string[] {
  const text = code
    .replace(/\((\w+)\) =>/g, '$1 =>')
    .replace(/,(\s*[\]}])/g, '$1')
    .replace(/#([\da-f])\1([\da-f])\2([\da-f])\3\b/gi, '#$1$2$3')
    .replace(/#[\da-f]{3,8}\b/gi, (colour) => colour.toLowerCase())
    .replace(/(?<![\w.])0(?=\.\d)/g, '')
    .replace(/\$\{(\w+)\}(?!\w)/g, content === 'script' ? '$$$1' : '$&')
    .replace(/\s*\/>/g, /^html?$/.test(name) ? '>' : '/>')
    .replace(
      /(["'])(?!(?:yes|no|on|off|true|false|null)\1)([a-z][\w ./-]*)\1/gi,
      /^ya?ml$/.test(name) ? '$2' : '$&',
    );
  return tokensOf(text).map((token) => {
    // The kind of quotes matters where something in them is filled in, and where one kind is for characters or names.
    if (isLiteral(token))
      return /[$\\{]|^.{3}$/.test(token) || name === 'sql' ? token : `"${token.slice(1, -1)}"`;
    if (/^\d/.test(token) && content !== 'data' && nesting !== 'tags')
      return token.replaceAll('_', '').replace(/(?<=\.\d+)0+$/, '');
    return name === 'sql' ? token.toLowerCase() : token;
  });
}

/** Whether a modifier, a type or the like is all that is missing. */
function losesDetail(old: string[], own: string[]): boolean {
  const [lost, gained, start] = middles(old, own);
  const isSubset = beyond(gained, lost).length === 0 && gained.length < lost.length;
  // Without its only keyword, a declaration is an assignment.
  if (isSubset && beyond(lost, gained).every((token) => MODIFIER.test(token))) return own[1] !== '=';
  const part = lost.join(' ');
  const isDetail =
    (TYPE.test(part) && (start + lost.length < old.length || own.at(-1) === ')')) ||
    /^<.*>$|^\. freeze$/.test(part) ||
    (old[start - 1] === 'pub' && lost[0] === '(');
  return gained.length === 0 && isDetail;
}

function codeDrift(before: string, after: string, language: Language): Drift | undefined {
  if (isSame(tokensOf(before), tokensOf(after)))
    return isAligned(before) && !isAligned(after) ? 'lostAlignment' : 'spacing';
  const [old, own] = [plainTokensOf(before, language), plainTokensOf(after, language)];
  if (isSame(old, own)) return 'notation';
  const [oldBody, body] = [withoutEnding(old), withoutEnding(own)];
  if (isSame(oldBody, body)) {
    if (old.length === own.length || language.name === 'sql') return undefined;
    return old.length > own.length ? 'lostEnding' : 'gainedEnding';
  }
  if (losesDetail(oldBody, body)) return 'lostDetail';
  const [lost = '', gained = ''] = middles(oldBody, body)
    .slice(0, 2)
    .map((tokens) => (tokens as string[]).join(''));
  if (!/\p{L}/u.test(lost) || !/\p{L}/u.test(gained)) return undefined;
  if (
    isLiteral(lost) &&
    isLiteral(gained) &&
    /\w \w/.test(lost) &&
    lost.replace(/\s/g, '') !== gained.replace(/\s/g, '')
  )
    return /^(?:smallWords|respelling)$/.test(wordingDrift(lost, gained) ?? '') ? 'otherMessage' : undefined;
  return isRespelling(lost, gained) ? 'otherName' : undefined;
}

function slightDrift(old: Row, own: Row, language: Language): Drift | undefined {
  if (isComment(old) || isComment(own))
    return old.code === own.code ? wordingDrift(old.text, own.text) : undefined;
  const inCode = codeDrift(old.code, own.code, language);
  const [oldComment = '', comment = ''] = [old, own].map(({ text, code }) => text.slice(code.length).trim());
  if (inCode === undefined || comment === oldComment) return inCode;
  const inComment = comment === '' ? 'lostComment' : wordingDrift(oldComment, comment);
  return inComment && (['spacing', 'lostAlignment', 'notation'].includes(inCode) ? inComment : inCode);
}

/** How a trimmed line differs from a row of the file, if a careless copy of the row could differ so. */
export function driftOf(old: Row, text: string, language: Language): Drift | undefined {
  if (old.text === text || Math.max(old.text.length, text.length) > LONGEST_CODE) return undefined;
  if (old.inside) return old.inside === 'comment' ? wordingDrift(old.text, text) : undefined;
  if (language.content === 'prose' || /^(?:"""|''')/.test(old.text))
    return old.text.endsWith('"""') === text.endsWith('"""') ? wordingDrift(old.text, text) : undefined;
  const own = outline([text], language).rows[0]!;
  return (
    slightDrift(old, own, language) ??
    (restates(old, own, language.nesting === 'tags') ? 'restatement' : undefined)
  );
}
