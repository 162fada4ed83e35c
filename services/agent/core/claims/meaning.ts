// What a cell measures, as its column, row and table say.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { IS_A_CHANGE, type CitedCell } from '../../../analysis/evidence/citations.js';
import { compare, numbersIn, signed, type Stated } from '../../../analysis/evidence/numbers.js';
import { distinct } from '../../../platform/collections.js';
import { isName, isStatement, MAX_ROWS_READ, namingColumn } from './labels.js';
import { phrasesOf } from './phrases.js';
import { remembered } from './remembered.js';
import { isFree, isScope, isSubject, termsOf } from './vocabulary.js';

export interface Meaning {
  /** All that a sentence may say of it. */
  terms: Set<string>;
  /** A sentence must have one term of each list, or it speaks of something wider. */
  needs: string[][];
  /** `names` are as the row writes them. It `isTop` if it is the one that "the longest" means. */
  row?: { own: RowTerms; rivals: RowTerms[]; names: string[]; isTop: boolean };
}

export interface RowTerms {
  all: string[];
  ofName: string[];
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
    // Text in quotes is a name, which the app or the model may have made up.
    if (text.slice(0, held.start).split('"').length % 2 === 0) return [];
    // In "16 of 739 frames janky", the 739 are frames and no more.
    const terms = before === ' of ' ? termsOf(after).slice(0, 1) : termsOf(clause);
    return {
      terms: new Set([...terms, ...termsOf(text).filter((term) => term === 'launch')]),
      needs: gistOf(terms),
    };
  });
}

function termsOfRow({ data: { columns } }: DataEnvelope, row: unknown[], naming: number): RowTerms {
  const named = row.filter((cell, index) => isName(cell) || columns[index]?.endsWith('frame_id'));
  const ofName = termsOf([row[naming]].filter(isName).join()).filter((term) => !isFree(term));
  return { all: distinct(termsOf(named.join(' , '))), ofName };
}

/** A measurement's row repeats the filters that it was asked for, and holds only with them. */
const filtersIn = (columns: string[], row: unknown[]): string[][] =>
  columns
    .flatMap((name, index) => {
      const [, filter] = /^asked_(?!name|process)(\w+)/.exec(name) ?? [];
      return filter ? [termsOf(isName(row[index]) && filter !== 'except' ? row[index] : filter)] : [];
    })
    .filter(({ length }) => length > 0);

const termsOfRows = remembered((envelope: DataEnvelope) =>
  envelope.data.rows.slice(0, MAX_ROWS_READ).map((row) => termsOfRow(envelope, row, namingColumn(envelope))),
);

const meaningInTable = remembered(({ envelope, column, row, value }: CitedCell): Meaning => {
  const { meta, data, display } = envelope;
  const ofColumn = /^at_m?s$/.test(column.name)
    ? ['when']
    : termsOf(column.name === 'percentile' ? (column.label ?? '') : column.name);
  const naming = namingColumn(envelope);
  const name = row[naming];
  const own = termsOfRow(envelope, row, naming);
  const titled = termsOf(display.title);
  // "Locks, IO and other waits" does not say which of them a row is.
  const isAList = / and /.test(display.title);
  const ofTitle = titled.filter((term) => term !== 'max' && !(isAList && isSubject(term)));
  const index = data.columns.indexOf(column.name);
  const isTop = titled.includes('max')
    ? row === data.rows[0]
    : data.rows.length > 1 && data.rows.every((other) => Number(other[index]) <= Number(value));

  // In a row of its own name, `ttid_ms` is that part of the time to initial display.
  const telling = ofColumn.filter(
    (term) => !['sum', 'current', 'gap', 'fps'].includes(term) && !(isName(name) && isScope(term)),
  );
  const needs = telling.map((term) => [term]);
  if (isName(name)) needs.push(...gistOf(ofTitle).filter(([term = '']) => isSubject(term) && !isScope(term)));
  else if (
    !ofColumn.includes('fps') &&
    telling.every((term) => isFree(term) || ['max', 'min', 'mean', 'self'].includes(term))
  )
    needs.push(...gistOf(ofTitle));
  if (isName(name)) needs.push(isTop ? [...own.ofName, 'max'] : own.ofName);
  if (meta.traceSide === 'reference') needs.push(['reference']);
  needs.push(...filtersIn(data.columns, row));

  const context = [
    ...termsOf(meta.skillId).filter((term) => !isAList || !isSubject(term)),
    ...(isTop ? ['max'] : []),
    ...(meta.traceSide === 'reference' || IS_A_CHANGE.test(column.name) ? ['reference'] : []),
  ];
  return {
    terms: new Set([
      ...ofColumn,
      ...termsOf(column.label ?? ''),
      ...own.all,
      ...needs.flat(),
      ...ofTitle,
      ...context,
    ]),
    needs,
    row: {
      own,
      rivals: termsOfRows(envelope).filter(
        ({ all }) => all.length !== own.all.length || all.some((term) => !own.all.includes(term)),
      ),
      names: row.filter(isName),
      isTop,
    },
  };
});

/** A Skill's sentence may hold the same figure twice, with two meanings. One in any other text has none. */
export const meaningsOf = (cell: CitedCell, stated: Stated): Meaning[] =>
  typeof cell.value === 'string' && !/^-?\d+$/.test(cell.value)
    ? meaningInText(isStatement(cell) ? cell.value : '', stated)
    : [meaningInTable(cell)];
