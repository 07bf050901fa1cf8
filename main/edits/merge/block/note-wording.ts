// Recognises comments that say that some code goes.
import { commentTextOf, DOTS } from './markers.ts';
import { remembered } from './remembered.ts';

const ASKS_REMOVAL = /^(?:remove|delete|drop|removing|get rid of|take out)\b|削除する$/i;
const REPORTS_REMOVAL =
  /^(?:dropped|removed|deleted|no more)\b|\b(?:removed|deleted|dropped|taken out|is gone|no longer (?:needed|required|used))(?: here| entirely| it)?(?:$| [-–—(]|[,;:])|, (?:remove|delete)(?: it)?$|^no need (?:to|for) .* any ?more$|^~~[^~].*~~$|削除(?:しました|します|済み|してください)?(?:$|[（(。])|^【?削除/i;
/** A removal in a condition, or one that is yet to be made, is mostly one that the code makes. */
const IN_THE_CODE =
  /\b(?:if|when|whether|until|once|unless|after|before|because|since|in case|ensure|make sure|checks? that)\b[^,;:()"]*\b(?:removed|deleted|dropped|is gone|no longer)|\b(?:(?:that|which) (?:is|are|w\w+|ha\w+ been|got)|(?:to|should|must|will|would|may|might|cannot|not) (?:\w+ )?be|being|already|not|never|gets?) (?:\w+ )?(?:removed|deleted|dropped)|^no more\b(?! \w+\($)/i;

const removalIn = remembered((comment): 'reports' | 'asks' | undefined => {
  // What is to go some day, or perhaps, or went in some release, is a remark about the code and no request.
  if (
    /\bbe (?:removed|deleted) (?:in|after|once|when)\b|\bwill be removed$|^(?:removed|dropped) (?:in|since|as of) (?:\S+ ){0,2}v?\d|@deprecated|\?|^if .*, (?:remove|delete) it$/i.test(
      comment,
    )
  )
    return undefined;
  const note = comment.replace(DOTS, '').replace(/^(?:[\s([（]|-{2,} )+|[\s.)）\]-]+$/g, '');
  if (REPORTS_REMOVAL.test(note)) return IN_THE_CODE.test(note) ? 'asks' : 'reports';
  return ASKS_REMOVAL.test(note) ? 'asks' : undefined;
});

/** A doc comment is for the code's users. */
const remarkIn = (line: string): string => (/^\s*\/\*\* /.test(line) ? '' : (commentTextOf(line) ?? ''));

/** "Remove the prefix" may say what the code below does. "The prefix is no longer needed" can only be about the edit. */
export const reportsRemoval = (line: string): boolean => removalIn(remarkIn(line)) === 'reports';

export const isRemovalNote = (line: string): boolean => removalIn(remarkIn(line)) !== undefined;
