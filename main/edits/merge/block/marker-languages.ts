// How a marker with no dots is worded in languages other than English.

interface Wording {
  /** Ends a comment: "... unchanged". */
  stays: string;
  /** Is the whole of a comment: "existing methods". */
  isOld: string;
  /** Shows that a comment is about what the code does: "if", "returns". */
  describes: string;
}

const LANGUAGES: Record<string, Wording> = {
  Japanese: {
    stays:
      '(?:変更|修正|変化)は?(?:なし|無し|ありません|不要|して(?:い)?(?:ない|ません))|そのまま(?:ここに)?|[はも](?:省略|そのまま|同じ|変わらず|変わりません)|以下 ?省略|(?:既存|元|以前|前|従来|現状).{0,10}(?:のまま|と同じ|と同様)|(?:従来|これまで|今まで|元)(?:どおり|通り)',
    isOld: '(?:既存|その他|他|残り|以前)の(?:[^\\p{sc=Hiragana}]|(?<=\\p{sc=Han})[いきしりち]){1,12}',
    describes: '場合|なら|とき|返す',
  },
  Chinese: {
    stays:
      '不[变變]|省略|(?:方法|代码|代碼|部分|其余|其餘|以下)略|同[上前]|(?:无需?|無需?|未)(?:修改|改[动動]|[变變]化)',
    isOld: '(?:保留|省略)?(?:[现現原已]有|其[余餘他])的?\\p{sc=Han}{1,8}',
    describes: '如果|若|[则則]|返回|[时時]',
  },
  Korean: {
    stays: '생략|중략|그대로|변경 ?없음|동일|유지',
    isOld: '(?:기존|나머지)(?: \\S+){1,3}',
    describes: '경우|면 |반환',
  },
  German: {
    stays:
      'unverändert(?: bleiben| lassen)?|keine änderung(?:en)?|wie (?:gehabt|bisher|zuvor|vorher)|bleib(?:t|en) (?:gleich|erhalten|bestehen)|ausgelassen',
    isOld: '(?:der |die )?(?:bestehende|vorhandene|bisherige|übrige|restliche)[nrs]? \\S+',
    describes: '\\b(?:wenn|falls|gibt|liefert)\\b',
  },
  French: {
    stays:
      'inchangée?s?|(?:aucune?|sans|pas de) (?:changement|modification)s?|comme avant|ne change(?:nt)? pas|(?:reste|suite|code) identique|omise?s?',
    isOld: '\\S+ (?:existant|précédent)e?s?|(?:le )?reste d(?:u|es|e la) \\S+',
    describes: '\\b(?:si|quand|retourne|renvoie)\\b',
  },
  Spanish: {
    stays:
      'sin (?:cambios|modificar)|(?:queda|sigue|permanece)n? igual(?:es)?|(?:igual que|como) antes|se mantienen?|omitid[oa]s?',
    isOld:
      '(?:se mantiene el )?\\S+ existentes?|(?:se mantiene el )?c[oó]digo original|(?:el )?resto de(?:l| la| los| las) \\S+|(?:los |las )?demás \\S+',
    describes: '\\b(?:cuando|devuelve|retorna)\\b',
  },
  Portuguese: {
    stays:
      'sem (?:alterações|mudanças)|inalterad[oa]s?|(?:continua|permanece|fica)m? (?:igual|iguais|o mesmo|a mesma)|mantid[oa]s?',
    isOld: '\\S+ (?:já existentes|anteriores)|(?:o )?rest(?:o|ante) d[oa]s? \\S+',
    describes: '\\b(?:quando|caso|devolve)\\b',
  },
  Italian: {
    stays: 'invariat[oaie]|come prima|nessuna modifica',
    isOld: '\\S+ esistent[ei]|resto della \\S+',
    describes: '\\brestituisce\\b',
  },
  Russian: {
    stays: 'без изменений|как (?:раньше|прежде)|не меня[ею]тся|опущен[аоы]?',
    isOld: '(?:существующ|остальн)\\S+ \\S+',
    describes: 'если|когда|возвраща',
  },
};

const LONGEST = 60;

/** The French "omise" is no part of "promise". Scripts without spaces have no such start. */
const WORD_START = '(?!(?<=[\\p{sc=Latin}\\p{sc=Cyrillic}])[\\p{sc=Latin}\\p{sc=Cyrillic}])';

const PATTERNS = Object.values(LANGUAGES).map(({ stays, isOld, describes }) => ({
  keeps: new RegExp(`${WORD_START}(?:${stays})(?:です|します|합니다|함)?$|^(?:${isOld})$`, 'u'),
  describes: new RegExp(describes, 'u'),
}));
const ANY_STAYS = Object.values(LANGUAGES)
  .map(({ stays }) => stays)
  .join('|');
const HINTS = new RegExp(`${WORD_START}(?:${ANY_STAYS})|既存|省略|同じ|そのまま|相同|[现現原]有|기존`, 'u');

/** `words` are a comment's, in lower case and without punctuation. */
export const saysKeptAbroad = (words: string): boolean =>
  words.length <= LONGEST &&
  PATTERNS.some(({ keeps, describes }) => keeps.test(words) && !describes.test(words));

export const hintsAbroad = (words: string): boolean => HINTS.test(words);
