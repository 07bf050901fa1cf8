// Recognises comments that say that some code goes.
import { commentTextOf, DOTS } from './markers.ts';

const ASKS_REMOVAL = /^(?:remove|delete|drop|removing|get rid of|take out)\b|削除する$/i;
const REPORTS_REMOVAL =
  /^(?:dropped|removed|deleted|no more)\b|\b(?:removed|deleted|dropped|taken out|is gone|no longer (?:needed|required|used))(?: here| entirely| it)?(?:$| [-–—(]|[,;:])|, (?:remove|delete)(?: it)?$|^no need (?:to|for) .* any ?more$|^~~.*~~$|削除(?:しました|します|済み|してください)?(?:$|[（(。])|^【?削除/i;

function noteIn(line: string): string {
  const comment = commentTextOf(line);
  if (comment === undefined) return '';
  // What is to go some day, or perhaps, is a remark about the code and no request.
  if (/\bbe (?:removed|deleted) (?:in|after|once|when)\b|@deprecated|\?/i.test(comment)) return '';
  return comment.replace(DOTS, '').replace(/^(?:[\s([（]|-{2,} )+|[\s.)）\]-]+$/g, '');
}

/** "Remove the prefix" may say what the code below does. "The prefix is no longer needed" can only be about the edit. */
export const reportsRemoval = (line: string): boolean => REPORTS_REMOVAL.test(noteIn(line));

export const isRemovalNote = (line: string): boolean =>
  reportsRemoval(line) || ASKS_REMOVAL.test(noteIn(line));
