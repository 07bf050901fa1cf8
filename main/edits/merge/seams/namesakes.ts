// Two statements side by side that bind one name, or answer to one key, are seldom both meant to be there.
import { isComment, mainRowOf, statementsIn, type Row } from '../../../syntax/outline.ts';
import { isDefinition, isLoop } from '../../../syntax/statements.ts';
import type { Draft } from '../planning/draft.ts';
import type { Insertion } from './insert.ts';
import { closeness, exchangedWords, hiddenFrom } from './neighbours.ts';
import { coverage, codeOf, hasWord, stemsOf, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';

const UNPACKS = /^(?:(?:const|let|var|val|auto&?) )?(?:[[{(]([\w$, :.]+)[\]})]|(\w+(?:, \w+)+)) :?= /;
const IMPORTS =
  /^(?:import (?:type )?([\w$, {}]+) from |(?:const|let|var) ([\w$, {}]+) = require\(|from \S+ import ([\w, ]+)$)/;
const UPDATES = /^([\w$.>-]*\w)(?:\+\+|--| [-+*/|]?= )/;
/** A route's path, a `case`, a `let(:name)`, and the first field of a record or a table's row. */
const KEYED =
  /^(?:<\w+ (?:.* )?(?:path|id|name)=("[^"]*")|case ("[^"]*"|'[^']*')|let!?\((:\w+)\)|([\w|*-]+\))(?: |$)|[{(] ?((?:"?(?:name|key|id|path)"?: )?["'][^"']+["']),)/;
const IN_PLACE_OF = /\b(?:instead of|rather than|in place of)\b|の代わり/;
const ALIKE = 0.3;
const SAME_WORK = 0.6;

function namesBoundBy(row: Row, source: Source): string[] {
  const list = (UNPACKS.exec(row.code) ?? IMPORTS.exec(row.code))?.slice(1).join('');
  const names = list?.replace(/\w+(?::| as )/g, '').match(/[\w$]+/g);
  const subject = source.subjectOf(row);
  const isNamed = subject?.kind === 'variable' || subject?.kind === 'assignment';
  return (names ?? (isNamed ? [subject.name] : [])).filter((name) => !/^(?:_|err|ok|type)$/.test(name));
}

function keyOf(row: Row, rows: readonly Row[]): string | undefined {
  const code = row.code === '{' ? `{ ${rows[row.index + 1]?.code}` : row.code;
  return KEYED.exec(code)?.slice(1).join('');
}

/** A parameter gains an underscore when it falls out of use. */
function isSameParameter(a: Row, b: Row): boolean {
  const [name, other] = [a, b].map(({ code }) => /^_?(\w+)\??: /.exec(code)?.[1]);
  return name !== undefined && name === other && a.code.startsWith('_') !== b.code.startsWith('_');
}

export function doubtNamesakes(draft: Draft, { rows, at, shift }: Insertion, parent: Row | undefined): void {
  const { snippet, source } = draft;
  const near = [...hiddenFrom(at, -1, draft), ...hiddenFrom(at, 1, draft)];
  const isBeside = (old: Row): boolean => old.parent === parent && draft.isHidden(old);
  // The block takes a name out of the file, and this is its last use.
  const usesLostName = (old: Row): boolean =>
    [...wordsIn(old).intersection(exchangedWords(draft).lost)].some((word) =>
      source.withWord(word).every((use) => use === old || !draft.isHidden(use)),
    );
  for (const row of statementsIn(snippet.rows, rows[0]!.index, rows.at(-1)!.index + 1)) {
    const isList = UNPACKS.test(row.code) || IMPORTS.test(row.code);
    const rebinds = namesBoundBy(row, source).some((name) =>
      source
        .withWord(name)
        .some(
          (old) =>
            isBeside(old) &&
            (isList || UNPACKS.test(old.code)) &&
            namesBoundBy(old, source).includes(name) &&
            (IMPORTS.test(row.code) || !hasWord(row.code.slice(row.code.indexOf('=')), name)),
        ),
    );
    const [key, target] = [keyOf(row, snippet.rows), UPDATES.exec(row.code)?.[1]];
    const siblings = key
      ? statementsIn(source.rows, (parent?.index ?? -1) + 1, (parent?.bodyEnd ?? source.rows.length - 1) + 1)
      : [];
    const isRival = (old: Row): boolean =>
      old.indent === row.indent + shift &&
      ((target !== undefined && /\+\+|--/.test(old.code) && UPDATES.exec(old.code)?.[1] === target) ||
        (parent?.code.endsWith('(') && isSameParameter(row, old)) ||
        (closeness(row, old) >= ALIKE && usesLostName(old)) ||
        (isLoop(row) &&
          isLoop(old) &&
          coverage(stemsOf(codeOf(old, source.rows)), stemsOf(codeOf(row, snippet.rows))) >= SAME_WORK));
    if (
      rebinds ||
      near.some(isRival) ||
      siblings.some((old) => isBeside(old) && keyOf(old, source.rows) === key)
    )
      draft.doubt('namesake', row);
  }
  const claim = rows.find((row) => IN_PLACE_OF.test(row.text.slice(row.code.length)));
  if (claim && near.length > 0 && !isDefinition(source.subjectOf(mainRowOf(rows))))
    draft.doubt('namesake', claim);
  // A statement has one comment on top.
  const above = source.rows[at - 1];
  const isOnTop =
    above && isComment(above) && draft.isHidden(above) && source.rows[at]?.line === above.line + 1;
  if (
    isOnTop &&
    rows.every(isComment) &&
    draft.pairs.get(snippet.rows[rows.at(-1)!.index + 1]!)?.old.index === at
  )
    draft.doubt('namesake', rows[0]!);
}
