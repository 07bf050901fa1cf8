// Recognises comments that say that some code goes.
import { commentTextOf, DOTS } from './markers.ts';
import { remembered } from './remembered.ts';

const ASKS_REMOVAL = /^(?:remove|delete|drop|removing|get rid of|take out)\b|削除する$/i;
const REPORTS_REMOVAL =
  /^(?:dropped|removed|deleted|no more)\b|\b(?:removed|deleted|dropped|taken out|is gone|no longer (?:needed|required|used))(?: here| entirely| it)?(?:$| [-–—(]|[,;:])|, (?:remove|delete)(?: it)?$|^no need (?:to|for) .* any ?more$|^~~.*~~$|削除(?:しました|します|済み|してください)?(?:$|[（(。])|^【?削除/i;

const removalIn = remembered((comment): 'reports' | 'asks' | undefined => {
  // What is to go some day, or perhaps, is a remark about the code and no request.
  if (
    /\bbe (?:removed|deleted) (?:in|after|once|when)\b|\bwill be removed$|@deprecated|\?|^if .*, (?:remove|delete) it$/i.test(
      comment,
    )
  )
    return undefined;
  const note = comment.replace(DOTS, '').replace(/^(?:[\s([（]|-{2,} )+|[\s.)）\]-]+$/g, '');
  return REPORTS_REMOVAL.test(note) ? 'reports' : ASKS_REMOVAL.test(note) ? 'asks' : undefined;
});

/** "Remove the prefix" may say what the code below does. "The prefix is no longer needed" can only be about the edit. */
export const reportsRemoval = (line: string): boolean => removalIn(commentTextOf(line) ?? '') === 'reports';

export const isRemovalNote = (line: string): boolean => removalIn(commentTextOf(line) ?? '') !== undefined;
