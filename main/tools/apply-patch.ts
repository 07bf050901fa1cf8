import { z } from 'zod';
import { addsMarker } from '../edits/merge/checks/written-markers.ts';
import { applyHunks } from '../edits/patch/apply.ts';
import { parsePatch } from '../edits/patch/parse.ts';
import type { FilePatch, HunkLine, PatchHunk } from '../edits/patch/parse.ts';
import type { ProjectPaths } from '../workspace/paths.ts';
import { prepareBatch } from './edit-batch.ts';
import type { BatchStep, EditBatch } from './edit-batch.ts';
import { refusePlaceholder, refuseRespelling } from './staging.ts';
import { defineTool, ToolError } from './tool.ts';

/** The models that were trained on this patch format, however a provider prefixes their names. */
export function isGptFamily(model: string): boolean {
  return /(^|[^a-z0-9])((chat)?gpt-?\d|gpt-(?!j\b|neo)|codex\b)|(^|[/:.]|(openai|azure)[-_])o[134]\b/i.test(
    model,
  );
}

function patched(before: string, hunks: PatchHunk[]): string {
  const result = applyHunks(before, hunks);
  if ('error' in result) throw new ToolError(result.error);
  // Hunk by hunk, since what one adds would hide what another drops.
  if (addsMarker(before, result.text) !== undefined) {
    for (const { lines } of hunks) {
      const without = (other: HunkLine['kind']): string =>
        lines.flatMap(({ kind, text }) => (kind === other ? [] : [text])).join('\n');
      refusePlaceholder(without('add'), without('remove'));
    }
  }
  return result.text;
}

function stepsOf(files: FilePatch[], paths: ProjectPaths): BatchStep[] {
  // An update goes through a link, unless the patch has removed or replaced that link by then.
  const replaced = new Set<string>();
  const entryAt = (written: string): string => paths.resolve(written, { followLastLink: false });
  return files.flatMap((file): BatchStep[] => {
    const entry = entryAt(file.path);
    if (file.kind !== 'update') {
      replaced.add(entry);
      return file.kind === 'add'
        ? [{ name: `Adding ${entry}`, paths: [entry], run: (batch) => batch.add(entry, file.content) }]
        : [{ name: `Deleting ${entry}`, paths: [entry], run: (batch) => batch.delete(entry) }];
    }
    const steps: BatchStep[] = [];
    const to = entryAt(file.moveTo ?? file.path);
    if (file.moveTo && to === entry) refuseRespelling(file.path, file.moveTo);
    if (file.hunks.length > 0 || to === entry) {
      const path = replaced.has(entry) ? entry : paths.resolve(file.path);
      const run = (batch: EditBatch): void => batch.edit(path, (text) => patched(text, file.hunks));
      steps.push({ name: `Updating ${path}`, paths: [path], run });
    }
    if (to !== entry) {
      replaced.add(entry).add(to);
      steps.push({ name: `Moving ${entry}`, paths: [entry, to], run: (batch) => batch.move(entry, to) });
    }
    return steps;
  });
}

export const applyPatch = defineTool({
  name: 'apply_patch',
  description: `Edit files, all or nothing:
*** Begin Patch
*** Update File: path
@@ enclosing line
 context
-old
+new
*** End Patch
Also "*** Add File:" (+ lines), "*** Delete File:", "*** Move to:".`,
  tags: ['edit'],
  readOnly: false,
  suits: isGptFamily,
  schema: z.object({ patch: z.string() }),
  prepare({ patch }, { paths, ledger }) {
    const parsed = parsePatch(patch);
    if ('error' in parsed) throw new ToolError(parsed.error);
    return prepareBatch(stepsOf(parsed.files, paths), ledger);
  },
});
