import { z } from 'zod';
import { english, phrase } from '../../preload/contract/strings.ts';
import { explainCaution, explainRefusal } from '../edits/refusals.ts';
import { stageEdit } from './staging.ts';
import { defineTool, ToolError } from './tool.ts';

export const insertEdit = defineTool({
  name: 'insert_edit',
  description:
    'Edit a file with abbreviated code: the changed lines with a few around them, and a "...existing code..." comment for each stretch left out.',
  tags: ['edit'],
  readOnly: false,
  schema: z.object({ path: z.string(), code: z.string() }),
  prepare({ path: written, code }, { paths, ledger }) {
    const path = paths.resolve(written);
    return {
      label: phrase('tool.edit', { path }),
      needs: [{ kind: 'write', path }],
      async run() {
        const { mergeOnce } = await import('../edits/merge/once.ts');
        const file = ledger.open(path);
        const result = await mergeOnce(
          { path, original: file.text, snippet: code },
          ledger.latestEdits(path),
        );
        // The agent can mend its own edit, so no repair call is made.
        if (result.status === 'refused') {
          throw new ToolError(
            `${english(explainRefusal(result))} Nothing changed. Send it with more unchanged lines around each change, or as an exact edit.`,
          );
        }
        if (result.text === file.text)
          throw new ToolError(`${path} already reads like that, so nothing changed.`);
        const staged = stageEdit(ledger, file, result.text);
        const notes = (result.cautions ?? []).map(explainCaution);
        if (result.departure !== undefined) notes.push(phrase('block.departure', { line: result.departure }));
        return { ...staged, text: [staged.text, ...notes.map((note) => english(note))].join(' ') };
      },
    };
  },
});
