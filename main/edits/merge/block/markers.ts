// Recognises the many ways in which models write "the code here stays as it is".

import { hintsAbroad, saysKeptAbroad } from './marker-languages.ts';
import { remembered } from './remembered.ts';

export type Elision =
  /** Says in words that code is left out. */
  | 'certain'
  /** Only dots, or words that a real comment might use too. */
  | 'likely'
  /** Describes work in place of doing it: "...add the same guard to the others...". */
  | 'instruction';

export const MARKER = '// ...existing code...';

const COMMENT =
  /^(?:\[\/\/\]: #|\{? ?\/\*+|\/\/+|<!--|<%#|<#|@\*|\{\{!-*|\{\{\/\*|\{#|\{-|\(\*|#+|--|;+|%+|'(?= )|\*(?= )|::|\.\.(?= \w)|rem\b|""")\s*(.*?)\s*(?:\*+\/ ?\}{0,2}|-->|%>|#>|\*@|-*\}\}|#\}|-\}|\*\)|""")?,?$/i;
export const DOTS = /\.{3,}|…+|⋯|⋮|・・・|\. \. \./g;
const EDGE_DOTS = /^[([（]?(?:\.{3}|…|⋯|⋮|・・・|\. \. \.)/;
const THINGS =
  '(?:code|contents?|implementations?|logic|body|file|class(?:es)?|methods?|functions?|members?|fields?|propert(?:y|ies)|props|imports?|includes|exports?|styles?|rules?|css|html|jsx|markup|config(?:uration)?s?|settings|options|entries|keys|items|routes?|endpoints|handlers?|tests?|cases|variants|arms|lines|steps|jobs|services|sections?|dependencies|scripts?|component|module|definitions|declarations|variables|constants|attributes|helpers|stuff|setup|columns|targets|types|document|template|struct|constructor|getters|setters|hooks|state|validation|initialization|statements|rows|text)';
const STAYS =
  '(?:unchanged|unmodified|untouched|omitted|elided|as (?:before|is|above|it (?:is|was)|they (?:are|were))|(?:remains?|stays?|is|are|kept) (?:exactly )?(?:the )?(?:same|intact|identical)|for brevity|not shown|no changes?|(?:do|does|did)(?: not|n.t) (?:need to )?change|not (?:changed|modified)|left (?:alone|as (?:is|it is|they are)))';
const ADJECTIVES = '(?:existing|other|remaining|previous|original|unchanged|more|earlier|current|same)';
const LEAD = '(?:(?:keep|leave|retain|all|the|your|of|and) )*';
const pattern = (source: string): RegExp => new RegExp(`^(?:${source})$`);

const CERTAIN = pattern(
  [
    `${LEAD}(?:existing|unchanged|previous|original|remaining) (?:code|contents?|implementation)(?: (?:goes |continues )?(?:here|above|below|before|after|continues|follows|remains))?`,
    `${LEAD}(?:rest|remainder)(?: of)?(?: the| your)?(?: \\S+){0,2} ${THINGS}(?: (?:goes )?here| continues| follows| below)?`,
    `${LEAD}(?:rest|remainder|everything|${ADJECTIVES}|${THINGS})(?: \\S+){0,7} ${STAYS}(?: here| above| below)?`,
    `(?:\\S+ ){0,5}${THINGS} (?:(?:is|are|remains?|stays?|left) )?${STAYS}`,
    `(?:same |keep |remains? |stays? )?${STAYS}(?: (?:here|above|below|needed|for brevity|${THINGS}))*`,
    `no (?:other|further|more) changes?(?: \\S+){0,3}`,
    `no changes?(?: needed)? (?:to|in|below|above|from|after|before)(?: \\S+){0,5}`,
    `\\d+ (?:more )?lines (?:hidden|omitted|skipped)|ditto|idem|keep (?:the )?rest|snip|truncated|(?:途中)?省略|中略|前略|後略|略|以下略|以下同じ|以下同様|そのまま|同上|생략`,
  ].join('|'),
);
const LIKELY = pattern(
  [
    `${LEAD}${ADJECTIVES}(?: \\S+){0,3} ${THINGS}(?: (?:go |goes )?(?:here|above|below))?`,
    `(?:keep|leave|retain) (?:the |your |all )*(?:\\w+ )?(?:existing|current)(?: \\S+){1,3}`,
    `(?:\\S+ ){1,12}(?:(?:is|are) unchanged|(?:stays?|remains?) the same)`,
    `(?:\\S+ ){1,6}(?:unchanged|untouched|as before|carr(?:y|ies) over|(?:needs? |requires? )?no changes?|(?:do|does)(?: not|n.t) change|(?:remains?|stays?) (?:the same|as (?:is|it is|they are))|left as (?:is|it is|they are)|for brevity)`,
    `keep (?:the )?(?:docstring|comment|docs)`,
    `(?:keep|leave) (?:\\S+ ){1,5}as (?:is|it is|they are)`,
    `${LEAD}rest of(?: \\S+){1,2}`,
    `existing(?: (?!(?:is|are|was|were|has|have|must|should|will|can|may|need|keep|get|do)s?\\b)\\S+){1,8}|etc|and so on`,
  ].join('|'),
);
const EXISTING_CODE_ABROAD =
  /^(?:(?:以下|以降|以上|ここは?) ?は? ?)?(?:既存の?.{0,16}(?:コード|処理|メソッド|関数|実装|内容|設定|インポート|import文?|フィールド|プロパティ|スタイル|ロジック|定義|テスト)|(?:その他|他|残り|以前|元)の.{0,10}(?:コード|処理|メソッド|関数|部分|設定|フィールド)|(?:(?:ここまで|ここから|以前と|前と)は?(?:同じ|同様|変更なし)|変更なし|変更無し|以下 ?省略|既存のまま|元のまま|保持不变|不变|변경 없음)(?:です|します)?|(?:现有|原有|其他|其余|已有|省略).{0,8}(?:代码|方法|内容)|기존 코드.{0,6}|(?:bestehender|vorhandener|restlicher) code|code existant|reste du (?:code|fichier)|código existente|resto del código|(?:существующий|остальной) код)$/;
/** However many names it lists: `open, read_all and close(): unchanged`. */
const LISTS_KEPT = new RegExp(
  `^(?:[\\w.()]+(?:, |,? and | / ))+[\\w.()]+:? (?:(?:are|stay|remain) )?${STAYS}$`,
);
const SAYS_KEPT = new RegExp(`\\b(?:existing|rest of|remaining|${STAYS})\\b|既存|省略|変更なし`);
const HINTS =
  /\b(?:same|existing|unchanged|untouched|as before|as it (?:was|did)|rest of|previous|original|keep|stays?|remains?|omitted|elided|left alone|carr(?:y|ies) over|no edits|ditto|etc|(?:code|logic|implementation|goes) here)\b|\.{3}|…/i;
const WORK =
  /\b(?:similar(?:ly)?|likewise|repeat|do the same|same (?:change|fix|pattern|for|thing|treatment)|todo|your \w+ (?:goes )?here|accordingly|as needed|paste|(?:previous|last|earlier) (?:answer|reply|message))\b|^(?:and |also |then )*(?:add|apply|implement|insert|update|change|replace|rename|move|convert|wrap|make|fix|put|write|use|new) |同様に|を追加|を実装|貼り付け|貼って|ここに.*(?:追加|挿入|記述|書[くい])|前回の回答/;
const EXCEPTION =
  /\b(?:but|except|apart from|other than|minus|without the)\b|\bwith (?:\S+ ){1,4}(?:replaced|renamed|added|changed|wrapped|removed|updated|moved|converted|swapped|adjusted|fixed|rewritten|switched|modified)\b|\b(?:plus|relevant|(?<=keep .*)(?:remove|delete|drop)|instead|updated to|now (?:using|with|uses))\b/;
const CONDITION =
  /\b(?:if|when|unless|whether) (?!(?:statement|block|branch|check|clause|condition|expression|else|chain)\w*)/;
const INLINE = /^(.*[{([>])\s*(\.{3}|…|\{?\/\*.*?\*\/\}?|<!--.*?-->|\.{3}[\w ]+\.{3})\s*((?:[})\]]|<\/).*)$/;
/** Starts as neither a comment nor a marker does. Most lines are ruled out by this alone. */
const PLAIN_CODE = /^\s*(?!pass|rem\b)[a-z})\]]/i;
/** A marker may be dressed as an entry of the list that it stands in: a string, a bullet, a table row or an element. */
const DRESSED = /^(?:["'|[]|[-*] |[\d–-]+\. |<\w+>|\(?\.{3}\)?,)/;
const DRESS = /^(?:[-*]|[\d–-]+\.) |(?<!\w)[*_]+|[*_]+(?!\w)|<\/?\w+>|\\n|=>|--|\/\/|["'|[\]#,:]/g;
const CODE_AFTER_COMMENT = /^\s*\{? ?\/\*.*?\*\/ *[\w"']/;
export const LONGEST_MARKER = 200;
const WRAPPED_LINE = 56;
const MOST_MARKER_WORDS = 9;

const textInComment = remembered((line) =>
  CODE_AFTER_COMMENT.test(line) ? undefined : COMMENT.exec(line.trim())?.[1],
);

export function commentTextOf(line: string): string | undefined {
  return line.length > LONGEST_MARKER || PLAIN_CODE.test(line) ? undefined : textInComment(line);
}

export const wordsOf = (text: string): string =>
  text
    .replace(DOTS, ' ')
    .replace(/[()[\]（）<>,.:;、。=*_~〜～〈〉《》【】「」`—–-]+/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

function elisionOfComment(text: string): Elision | undefined {
  const words = wordsOf(text);
  const hasDots = text.search(DOTS) !== -1;
  if (/^-+(?:8<|>8)-+$/.test(text)) return 'certain';
  if (words === '') return hasDots ? 'likely' : undefined;
  if (hasDots && words === 'existing code') return 'certain';
  // "The file to read, if omitted" says what the code does.
  if (!hasDots && (CONDITION.test(words) || text.includes('://'))) return undefined;
  const withoutAside = !/[(（]/.test(text) ? words : wordsOf(text.replace(/(?<=\S)\s*[(（].*[)）]/, ''));
  const isCertain = [...new Set([words, withoutAside])].some(
    (each) => CERTAIN.test(each) || EXISTING_CODE_ABROAD.test(each),
  );
  const isDotted = EDGE_DOTS.test(text);
  const saysKept = SAYS_KEPT.test(words);
  if ((isCertain || isDotted || /^same as (?:before|above)/.test(words)) && EXCEPTION.test(words)) {
    return 'instruction';
  }
  if (isCertain) return 'certain';
  if (isDotted && WORK.test(words) && !/^\w+ (?:method|function)$|^\w+(?: \w+)? unchanged$/.test(words)) {
    return /^(?:existing|rest of|keep)\b/.test(words) && !/\bsimilar|\bsame\b/.test(words)
      ? 'certain'
      : 'instruction';
  }
  if (isDotted) return saysKept || LIKELY.test(words) || saysKeptAbroad(words) ? 'certain' : 'likely';
  if (
    /\bin the same way$|^(?:do the same|same (?:change|fix) (?:for|in|to)|(?:repeat|similarly) for|apply the same)\b/.test(
      words,
    )
  ) {
    return 'instruction';
  }
  if (
    LIKELY.test(words) ||
    LIKELY.test(withoutAside) ||
    LISTS_KEPT.test(text) ||
    saysKeptAbroad(words) ||
    saysKeptAbroad(withoutAside)
  )
    return hasDots ? 'certain' : 'likely';
  return hasDots && /^(?:existing|rest of|other|remaining|previous)\b/.test(words) ? 'likely' : undefined;
}

const verdictOn = remembered(elisionOfComment);

/** How a whole line reads as an elision, if it does. */
export function elisionOf(line: string): Elision | undefined {
  if (PLAIN_CODE.test(line)) return undefined;
  const text = line
    .trim()
    .replace(/^(?:\.{3}|pass)\s+(?=#|\/[/*])|^(?:-|\d+\.) (?=(?:\.{3}|…) ?\p{L}.*(?:\.{3}|…)$)/u, '');
  const comment = commentTextOf(text);
  if (comment !== undefined) return verdictOn(comment);
  if (text.length > LONGEST_MARKER) return undefined;
  if (/^[([]?(?:\.{3}|…+|⋮)[)\]]?[,;]?$|^"\.{3}"(?:: *"\.{3}")?,?$/.test(text)) return 'likely';
  if (/^\|(?: *(?:\.{3}|…) *\|)+$|^\{ ?(?:\.{3}|…) ?\},$/.test(text)) return 'likely';
  // No code has dots on both sides of a name, however its words are joined.
  const name = /^(?:\.{3}|…)([\w -]+)(?:\.{3}|…)[,;]?$/.exec(text)?.[1];
  if (name && verdictOn(`...${name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')}...`) === 'certain') return 'certain';
  const dressed = DRESSED.exec(text) && text.replace(DRESS, ' ').trim();
  if (
    dressed &&
    /^(?:\.{3}|…|[(（])/.test(dressed) &&
    /\p{L} \p{L}|[^\0-~…]/u.test(dressed) &&
    verdictOn(dressed) === 'certain'
  )
    return 'certain';
  // With no comment sign, a spread (`...rest`) or a sentence must not pass for a marker.
  const isSetOff =
    /^(?:\.{3}|…)(?: |[\p{L} ]+(?:\.{3}|…)$|\p{L}+ \p{L}+$)|^[*_]?[([（].*[)\]）][*_]?$|^\.{3}\s*\(|^[—–] .* [—–]$|^…[(（].*[)）]…$/u.test(
      text,
    );
  const elision =
    isSetOff && /\p{L} \p{L}|[^\0-~]|\.{3} |\(unchanged\)/u.test(text) ? elisionOfComment(text) : undefined;
  return elision === 'certain' || (elision && saysKeptAbroad(wordsOf(text))) ? 'certain' : undefined;
}

/** "...existing routes..." stands for all the entries of a list, so what follows it is one more. */
export function namesList(marker: string | undefined): boolean {
  return /(?:既存|その他|他)の(?!コード|処理|実装|内容)|\b(?:existing|other|previous|current) (?:\S+ )?(?!(?:contents|lines|statements|class)\b)(?:\w+s|children|middleware)\b/i.test(
    marker ?? '',
  );
}

/** "other middleware", with any noun. It is a marker only where it is not the title of the code below. */
export const namesOthers = (line: string): boolean =>
  /^(?:the |all )?(?:other|remaining|previous)(?: [\w-]+){1,2}\.?$/i.test(commentTextOf(line) ?? '');

/** Words that a comment in place of code would use, had its author meant the code to stay. */
export function hintsAtElision(line: string): boolean {
  const comment = commentTextOf(line) ?? '';
  return HINTS.test(comment) || hintsAbroad(comment.toLowerCase());
}

/** A marker in words that a real comment might use too. */
export function isSoftMarker(line: string): boolean {
  const comment = commentTextOf(line);
  if (comment === undefined || elisionOf(line) === undefined) return false;
  const isSentence = comment.search(DOTS) === -1 && comment.split(' ').length > MOST_MARKER_WORDS;
  if (isSentence || elisionOf(line) !== 'likely') return isSentence;
  const isPlain =
    /(?:\.{3}|…)\W*$|unchanged|as before|the same|既存|そのまま|変更なし|^(?:existing|other) (?:\S+ ?){1,3}$/i.test(
      comment,
    );
  return /\p{L}/u.test(comment) && !isPlain;
}

/** Words with a full stop only finish the sentence that a long comment above them leaves open. */
export function endsSentence(line: string, above: string): boolean {
  const start = commentTextOf(above) ?? '';
  return (
    start.length >= WRAPPED_LINE &&
    /[\p{L},]$/u.test(start) &&
    /^\p{Ll}[^.…]*\.$/u.test(commentTextOf(line) ?? '')
  );
}

/** Splits `run() { ... }` into what stands before the elision, and after it. */
export function splitInlineMarker(
  line: string,
): { head: string; tail: string; elision: Elision } | undefined {
  if (line.length > LONGEST_MARKER || !/\.{3}|…|\/\*|<!--/.test(line)) return undefined;
  const [, head, marker = '', tail = ''] = INLINE.exec(line.trimEnd()) ?? [];
  if (head === undefined || commentTextOf(line) !== undefined) return undefined;
  const inString = ['"', "'", '`'].some((quote) => head.split(quote).length % 2 === 0);
  const elision = inString ? undefined : elisionOf(marker);
  return elision && { head, tail, elision };
}

/** In Flow, `{...}` is the type of any object. In C++, `catch (...)` catches everything. */
export const hasRealDots = (line: string, file: string): boolean =>
  (line.includes('{...}') && file.includes('@flow')) ||
  (/\bcatch ?\(\.{3}\)/.test(line) && /^#(?:include|import) /m.test(file));
