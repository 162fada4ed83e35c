// What a cell measures, as its column, row and table say.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { IS_A_CHANGE, type CitedCell } from '../../../analysis/evidence/citations.js';
import { compare, numbersIn, signed, type Stated } from '../../../analysis/evidence/numbers.js';
import { isOwnQuery } from './own-query.js';
import { phrasesOf } from './phrases.js';
import { isFree, isScope, isSubject, termsOf } from './vocabulary.js';

const MAX = { name: 200, shownName: 60, rivals: 300 };
const NAMING = /^(?:label|name|part|cause|slice|counter)$/;
const SPELT_OUT: Record<string, string | undefined> = {
  ttid: 'time to initial display',
  ttfd: 'time to full display',
  dur: 'duration',
  ts: 'timestamp',
  avg: 'average',
};

export interface Meaning {
  /** All that a sentence may say of it. */
  terms: Set<string>;
  /** A sentence must have one term of each list, or it speaks of something wider. */
  needs: string[][];
  /** Its row's terms, those of the other rows, and the names as they are written. */
  row?: { own: string[]; rivals: string[][]; names: string[]; isTop: boolean };
}

const isName = (cell: unknown): cell is string =>
  typeof cell === 'string' && cell.length <= MAX.name && !/^-?\d*$|\.$/.test(cell);

/** The column that best tells the rows apart. */
function namingColumn({ data: { columns, rows } }: DataEnvelope): number {
  const ranks = columns.map((name, index) => {
    const names = new Set(rows.slice(0, MAX.rivals).flatMap((row) => [row[index]].filter(isName)));
    return names.size > 0 && NAMING.test(name) ? names.size + 0.5 : names.size;
  });
  return Math.max(...ranks) > 1 ? ranks.indexOf(Math.max(...ranks)) : -1;
}

export const isStatement = ({ envelope }: CitedCell): boolean => envelope.meta.stepId === 'statements';

/** In a few words, to stand beside its number. A Skill's sentence speaks for itself. */
export function labelOf(cell: CitedCell): string {
  const { envelope, column, row, value } = cell;
  if (isStatement(cell)) return envelope.display.title;
  if (isOwnQuery(envelope)) return `${column.name} in the model's own query`;
  const name = row[namingColumn(envelope)];
  const words = column.name.replace(/_(?:[mnu]?s|bytes|mb|kb|mhz)$/, '').split('_');
  const what = column.label ?? words.map((word) => (Object.hasOwn(SPELT_OUT, word) ? SPELT_OUT[word] : word)).join(' ');
  const which = isName(name) && name !== value ? `${name.slice(0, MAX.shownName)}, ` : '';
  const side = envelope.meta.traceSide === 'reference' ? ' (reference)' : '';
  return `${envelope.display.title}${side}: ${which}${what}`;
}

/** What a text is about: its subjects, or else its other words, or else during what. */
function gistOf(terms: string[]): string[][] {
  const telling = terms.filter((term) => !isFree(term));
  const subjects = telling.filter((term) => isSubject(term) && !isScope(term));
  if (subjects.length > 0) return subjects.map((term) => [term]);
  const displays = telling.filter(isSubject);
  const others = telling.filter((term) => !isScope(term));
  return [[displays, others].find(({ length }) => length > 0) ?? telling];
}

/** The figure stands in a sentence, whose words around it say what it is. */
function meaningInText(text: string, stated: Stated): Meaning[] {
  const numbers = numbersIn(text);
  return phrasesOf(text, numbers).flatMap(({ clause, before, after }, index) => {
    const held = numbers[index];
    if (!held || compare(stated, signed(held), held.unit) !== 'equal') return [];
    // In "16 of 739 frames janky", the 739 are frames and no more.
    const terms = before === ' of ' ? termsOf(after).slice(0, 1) : termsOf(clause);
    return { terms: new Set([...terms, ...termsOf(text).filter((term) => term === 'launch')]), needs: gistOf(terms) };
  });
}

const rowTerms = new WeakMap<object, string[]>();

function termsOfRow({ data: { columns } }: DataEnvelope, row: unknown[]): string[] {
  const named = row.filter((cell, index) => isName(cell) || columns[index]?.endsWith('frame_id'));
  const terms = rowTerms.get(row) ?? [...new Set(termsOf(named.join(' , ')))];
  rowTerms.set(row, terms);
  return terms;
}

function meaningInTable({ envelope, column, row, value }: CitedCell): Meaning {
  const { meta, data, display } = envelope;
  const ofColumn = column.name === 'at_s' ? ['when'] : termsOf(column.name);
  const name = row[namingColumn(envelope)];
  const own = termsOfRow(envelope, row);
  const titled = termsOf(display.title);
  // "Locks, IO and other waits" does not say which of them a row is.
  const isAList = / and /.test(display.title) && titled.filter(isSubject).length > 1;
  const ofTitle = titled.filter((term) => term !== 'max' && !(isAList && isSubject(term)));
  const index = data.columns.indexOf(column.name);
  const isTop = titled.includes('max')
    ? row === data.rows[0]
    : data.rows.length > 1 && data.rows.every((other) => Number(other[index]) <= Number(value));

  // In a row of its own name, `ttid_ms` is that part of the time to initial display.
  const telling = ofColumn.filter(
    (term) => !['sum', 'current', 'gap'].includes(term) && !(isName(name) && isScope(term)),
  );
  const needs = telling.map((term) => [term]);
  if (isName(name)) needs.push(...gistOf(ofTitle).filter(([term = '']) => isSubject(term) && !isScope(term)));
  else if (telling.every((term) => isFree(term) || ['max', 'min', 'mean', 'self'].includes(term)))
    needs.push(...gistOf(ofTitle));
  if (isName(name) && !isTop) needs.push(termsOf(name).filter((term) => !isFree(term)));
  if (isName(name) && isTop) needs.push([...termsOf(name).filter((term) => !isFree(term)), 'max']);
  if (meta.traceSide === 'reference') needs.push(['reference']);

  const context = [
    ...termsOf(meta.skillId).filter((term) => !isAList || !isSubject(term)),
    ...(isTop ? ['max'] : []),
    ...(meta.traceSide === 'reference' || IS_A_CHANGE.test(column.name) ? ['reference'] : []),
  ];
  const rivals = data.rows.slice(0, MAX.rivals).map((other) => termsOfRow(envelope, other));
  return {
    terms: new Set([...ofColumn, ...termsOf(column.label ?? ''), ...own, ...ofTitle, ...context]),
    needs,
    row: { own, rivals: rivals.filter((terms) => terms.join() !== own.join()), names: row.filter(isName), isTop },
  };
}

/** A text may hold the same figure twice, with two meanings. */
export const meaningsOf = (cell: CitedCell, stated: Stated): Meaning[] =>
  typeof cell.value === 'string' && !/^-?\d+$/.test(cell.value)
    ? meaningInText(cell.value, stated)
    : [meaningInTable(cell)];
