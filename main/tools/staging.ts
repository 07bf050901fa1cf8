// What the editing tools share.
import { addsMarker } from '../edits/merge/checks/written-markers.ts';
import type { Ledger, OpenFile } from '../review/ledger.ts';
import { clash } from '../workspace/spelling.ts';
import { ToolError } from './tool.ts';
import type { ToolResult } from './tool.ts';

/** A placeholder comment in place of real code is the commonest way for a model to destroy a file. */
export function refusePlaceholder(before: string, after: string): void {
  const marker = addsMarker(before, after);
  if (marker === undefined || after.length >= before.length) return;
  throw new ToolError(
    `"${marker.trim()}" would be written in place of real code. Give the code in full, or use insert_edit.`,
  );
}

export function stageEdit(ledger: Ledger, file: OpenFile, text: string): ToolResult {
  const counts = ledger.stageText(file, text);
  const verb = file.text === undefined ? 'Created' : 'Edited';
  return {
    text: `${verb} ${file.path} (+${counts.added} -${counts.removed}).`,
    change: { path: file.path, ...counts },
  };
}

/** For a move whose two names turned out to be one file's, as `a.ts` and `A.ts` are on macOS and Windows. */
export function refuseRespelling(from: string, to: string): void {
  const nameOf = (written: string): string => written.split(/[\\/]/).at(-1)!;
  if (!clash(nameOf(from), nameOf(to))) return;
  throw new ToolError(
    `On this disk ${from} and ${to} are one file. Rename it with a command, such as git mv.`,
  );
}

export function refuseFolderName(written: string): void {
  if (/[\\/]$/.test(written))
    throw new ToolError(`${written} names a folder. Give a file's full path; its folders are made for it.`);
}
