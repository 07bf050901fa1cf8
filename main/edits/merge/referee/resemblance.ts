// In what ways a statement of the block is like one of the file.
import { isAnnotation, isCloser, isComment, type Row } from '../../../syntax/outline.ts';
import { isLoop, isSameSubject, isTerminal } from '../../../syntax/statements.ts';
import { likeness } from '../search/likeness.ts';
import { closeness, overlap, trigramsOf } from '../seams/neighbours.ts';
import { calleeOf, extendsRow, isMessage, isSibling } from '../search/rewording.ts';
import type { Scene } from '../scene.ts';
import { coverage, stemsOf, wordsIn } from '../similarity.ts';
import type { Source } from '../source.ts';
import type { Signs } from './forest.ts';

const LONGEST_TEXT = 400;
const LONGEST_STATEMENT = 12;
const NEARBY = 25;
const MOST_WORDS = 12;
const NO_LIKENESS = -5;
const KINDS = ['import', 'type', 'function', 'section', 'variable', 'key', 'assignment', 'return'];
const LITERAL = /"[^"]*"|'[^']*'|`[^`]*`/g;
const TARGET = /^(?:await |defer |(?:const|let|var|val) )?([\w$@.:[\]>-]*[\w\]])/;
const SETS = /^[^("']*(?:[^=!<>]=[^=>]|\+\+|--)/;
const MESSAGE = /^[^(]*(?:log|print|console|echo|puts|warn|cout|cerr)/i;
const CALL = /\w+(?=!?\()/g;
const CONTROL = /^(?:\} )?(?:if|else|elif|unless|for|foreach|while|switch|match|try|with|guard)\b/;

/** What sort of row it is, as a number in an order that keeps like sorts together. */
export function sortOf(row: Row, source: Source): number {
  const kind = source.subjectOf(row)?.kind;
  if (kind) return KINDS.indexOf(kind);
  const sorts = [
    isTerminal(row),
    SETS.test(row.code),
    isMessage(calleeOf(row)),
    /assert|expect/i.test(row.code),
    CONTROL.test(row.code),
    row.code.startsWith('<'),
    isAnnotation(row),
    calleeOf(row) !== undefined,
    row.code.startsWith('.'),
    isCloser(row),
    isComment(row),
    true,
  ];
  return KINDS.length + sorts.indexOf(true);
}

const statementOf = (row: Row, rows: readonly Row[]): string =>
  rows
    .slice(row.index, Math.min(row.last + 1, row.index + LONGEST_STATEMENT))
    .map(({ text }) => text.slice(0, LONGEST_TEXT))
    .join(' ');

function sharedLength(a: string, b: string, from: 'start' | 'end'): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (
    length < most &&
    a.at(from === 'start' ? length : -1 - length) === b.at(from === 'start' ? length : -1 - length)
  )
    length++;
  return length;
}

const spelling = (a: string | undefined, b: string | undefined): number =>
  a && b ? overlap(trigramsOf({ text: a }), trigramsOf({ text: b })) : -1;

/** The names left of an `=`, `++` or the like. */
const assignedBy = ({ code }: Row): Set<string> =>
  new Set(
    SETS.exec(code)?.[0]
      .slice(0, -2)
      .replace(/^(?:const|let|var|val|auto|final) /, '')
      .match(/[\w$@]+(?:(?:\.|->)\w+)*/g),
  );

const shapeOf = ({ text }: Row): string => text.replace(LITERAL, '"').replace(/[\p{L}\p{N}_]+/gu, 'a');

export function resemblance(row: Row, old: Row, { snippet, source }: Scene): Signs {
  const [text, oldText] = [statementOf(row, snippet.rows), statementOf(old, source.rows)];
  const [words, oldWords] = [wordsIn({ text }), wordsIn({ text: oldText })];
  const [stems, oldStems] = [stemsOf(text), stemsOf(oldText)];
  const [literals, oldLiterals] = [text, oldText].map((each) => new Set(each.match(LITERAL)));
  const [target, oldTarget] = [row, old].map(({ code }) => TARGET.exec(code)?.[1]);
  const [start, end] = [sharedLength(row.text, old.text, 'start'), sharedLength(row.text, old.text, 'end')];
  const isOnlyThere = (word: string): boolean =>
    source.withWord(word).every(({ index }) => index >= old.index && index <= old.last);
  const [shared, lost, gained] = [
    words.intersection(oldWords),
    oldWords.difference(words),
    words.difference(oldWords),
  ];
  const count = (all: Set<string>, test: (word: string) => boolean): number =>
    [...all].slice(0, MOST_WORDS).filter(test).length;
  const [subject, oldSubject] = [source.subjectOf(row), source.subjectOf(old)];
  const isUsedElsewhere = (name: string): boolean =>
    source.withWord(name).some(({ index }) => index < old.index || index > old.last);
  const [calls, oldCalls] = [new Set(text.match(CALL)), new Set(oldText.match(CALL))];
  const oldName = /[\w$]+$/.exec(oldSubject?.name ?? '')?.[0];
  const around = source.rows.slice(Math.max(0, old.index - NEARBY), old.index + NEARBY);
  const neighbours = [source.rows[old.index - 1], source.rows[old.last + 1]];
  return {
    sort: sortOf(row, source),
    oldSort: sortOf(old, source),
    sameSort: sortOf(row, source) === sortOf(old, source),
    length: row.last - row.index,
    oldLength: old.last - old.index,
    likeness: likeness(row, old, snippet, source)?.gain ?? NO_LIKENESS,
    closeness: closeness(row, old),
    // How much more like the new row it is than like its own neighbours.
    overNeighbours:
      closeness(row, old) - Math.max(0, ...neighbours.map((each) => (each ? closeness(each, old) : 0))),
    sibling: isSibling(row, old, source),
    keptWords: coverage(oldWords, words),
    knownWords: coverage(words, oldWords),
    keptStems: coverage(oldStems, stems),
    knownStems: coverage(stems, oldStems),
    sharedWords: shared.size,
    lostWords: lost.size,
    gainedWords: gained.size,
    sharedRare: count(shared, isOnlyThere),
    lostRare: count(lost, isOnlyThere),
    gainedUnknown: count(gained, (word) => source.withWord(word).length === 0),
    lostButShown: count(lost, (word) => snippet.rows.some((each) => wordsIn(each).has(word))),
    onlyNumbers: lost.size > 0 && [...lost].every((word) => /^\d/.test(word)),
    sharedLiterals: literals!.intersection(oldLiterals!).size,
    lostLiterals: oldLiterals!.difference(literals!).size,
    sameFirstLiteral: literals!.size > 0 && [...literals!][0] === [...oldLiterals!][0],
    sameStart: start / old.text.length,
    sameEnd: end / old.text.length,
    sameEnds: Math.min(1, (start + end) / old.text.length),
    growth: row.text.length / old.text.length,
    extended: extendsRow(row, old, source),
    shortened: extendsRow(old, row, source),
    sameShape: shapeOf(row) === shapeOf(old),
    sameTarget: target !== undefined && target === oldTarget,
    sameObject:
      target !== undefined &&
      target.replace(/\w+$/, '') === oldTarget?.replace(/\w+$/, '') &&
      /\W/.test(target),
    sameMember: target !== undefined && /\w*$/.exec(target)![0] === /\w*$/.exec(oldTarget ?? '')![0],
    targetUses: oldTarget ? around.filter(({ code }) => code.startsWith(oldTarget)).length : 0,
    sameSubject: isSameSubject(subject, oldSubject),
    oldNameUsed: oldName !== undefined && isUsedElsewhere(oldName),
    readsOldName: oldName !== undefined && subject?.name !== oldSubject?.name && words.has(oldName),
    targetCloseness: spelling(target, oldTarget),
    nameCloseness: spelling(subject?.name, oldSubject?.name),
    restCloseness: spelling(row.code.replace(target ?? '', ''), old.code.replace(oldTarget ?? '', '')),
    wholeCloseness: spelling(text, oldText),
    sameFirstWord: [...words][0] === [...oldWords][0],
    sharedOpening: [...wordsIn(row)].findIndex((word, at) => word !== [...wordsIn(old)][at]),
    setsSame: !assignedBy(row).isDisjointFrom(assignedBy(old)),
    readsOwnTarget: oldTarget !== undefined && row.code.split(oldTarget).length > 2,
    sameCallInside: calls.intersection(oldCalls).size,
    lostCalls: oldCalls.difference(calls).size,
    bothLoops: isLoop(row) && isLoop(old),
    bothMessages: MESSAGE.test(row.code) && MESSAGE.test(old.code),
    sameBalance: row.balance === old.balance,
    sameLastSign: row.code.at(-1) === old.code.at(-1),
  };
}
