// Finds the class, object or rule that new rows with no quoted neighbour belong in.
import { headOf, type Row } from '../../../syntax/outline.ts';
import { holdsMembers } from '../../../syntax/statements.ts';
import type { Draft, Gap } from '../planning/draft.ts';
import { Refused } from '../result.ts';
import { codeOf, hasWord } from '../similarity.ts';
import type { Source } from '../source.ts';

interface Container {
  /** Undefined for the top level. */
  parent: Row | undefined;
  shift: number;
}

function isMethod(row: Row, source: Source): boolean {
  if (source.language.name === 'kt' && /^(?:companion object|init \{|override )/.test(row.code)) return true;
  if (source.subjectOf(row)?.kind !== 'function') return false;
  if (source.language.name === 'php' && /^(?:public|protected|private) /.test(row.code)) return true;
  if (/^(?:java|cs)$/.test(source.language.name) || /\((?:&(?:mut )?)?(?:self|cls)\b/.test(row.code))
    return true;
  return /^[mc]?[jt]sx?$/.test(source.language.name) && !/\b(?:function|const|let)\b/.test(row.code);
}

const childIndent = (parent: Row, source: Source): number | undefined =>
  parent.bodyEnd > parent.index ? source.rows[parent.index + 1]!.indent : undefined;

/** The one hidden object, type or rule that has members of a row's kind at its indentation. */
function soleHolderOf(row: Row, { from, to }: Gap, source: Source): Row {
  const kind = source.subjectOf(row)?.kind;
  const isAlike = (old: Row): boolean =>
    old.indent === row.indent &&
    source.subjectOf(old)?.kind === kind &&
    old.code.endsWith(';') === row.code.endsWith(';') &&
    holdsMembers(old.parent, source.language);
  const [holder, other] = new Set(
    source.rows.slice(from, to).flatMap((old) => (kind && isAlike(old) ? (old.parent ?? []) : [])),
  );
  if (!holder || other) throw new Refused(other ? 'ambiguous' : 'no-anchor', row.text);
  return holder;
}

function classesIn(source: Source): Row[] {
  const holdsMethods = (old: Row): boolean =>
    source.subjectOf(headOf(old))?.kind === 'type' &&
    (/\b(?:class|impl|object|record)\b/.test(headOf(old).code) || source.language.name === 'java');
  return source.rows.filter((old) => old.bodyEnd > old.index && holdsMethods(old));
}

/** The classes whose own fields a new function uses. */
function ownersOf(row: Row, { snippet, source }: Draft): Row[] {
  if (source.subjectOf(row)?.kind !== 'function' || source.subjectOf(row)!.name.includes('.')) return [];
  const body = codeOf(row, snippet.rows).slice(row.code.indexOf(')') + 1);
  const isUsed = (old: Row): boolean => {
    const { kind, name = '' } = source.subjectOf(old) ?? {};
    const isAttribute = kind === 'assignment' && /^(?:self\.|this\.|@)\w+$/.test(name);
    const isMember = kind === 'variable' && holdsMembers(old.parent, source.language);
    const field = name.replace(/^\w+\.|^@/, '');
    const use = new RegExp(`(?:self\\.|this\\.|(?<![\\w.]))${RegExp.escape(field)}\\b`);
    return (isAttribute || isMember) && use.test(body) && !hasWord(row.code.split(')')[0]!, field);
  };
  return classesIn(source).filter(({ index, bodyEnd }) =>
    source.rows.slice(index + 1, bodyEnd + 1).some(isUsed),
  );
}

export function containerOf(draft: Draft, gap: Gap, row: Row): Container {
  const { source } = draft;
  if (row.parent) {
    const pair = draft.pairs.get(row.parent);
    if (!pair) throw new Refused('no-anchor', row.parent.text);
    return { parent: pair.old, shift: pair.shift };
  }
  const neighbour = gap.above ?? gap.below;
  const shift = neighbour?.shift ?? 0;
  if (source.subjectOf(row)?.kind === 'import' && row.indent === 0) return { parent: undefined, shift: 0 };
  const owners = ownersOf(row, draft);
  const isInClass = owners.length > 0 && /^(?:kt|rb|swift|scala|dart)$/.test(source.language.name);
  if (row.indent + shift === 0 && !isMethod(row, source) && !isInClass) return { parent: undefined, shift };
  for (const pair of [gap.above, gap.below]) {
    for (let old = pair?.old; old?.parent; old = old.parent) {
      if (old.indent === row.indent + shift && holdsMembers(old.parent, source.language))
        return { parent: old.parent, shift };
    }
  }
  const classes = owners.length === 1 ? owners : classesIn(source);
  const [only] = classes;
  if (
    !only ||
    !(isMethod(row, source) || source.subjectOf(row)?.kind === 'function') ||
    row.indent > childIndent(only, source)!
  )
    return { parent: soleHolderOf(row, gap, source), shift: 0 };
  // A signature with no body belongs in an interface, if there is one.
  const isSignature = row.last === row.index && !/[{}=]|^def /.test(row.code);
  if (isSignature && source.rows.some(({ code }) => /\b(?:interface|protocol|trait) /.test(code)))
    throw new Refused('ambiguous', row.text);
  if (classes.length > 1) throw new Refused('ambiguous', row.text);
  return { parent: only, shift: childIndent(only, source)! - row.indent };
}
