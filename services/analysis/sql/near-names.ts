import type { SqlDefinition } from '../../../schemas/generated/trace-tools/sql.js';
import { distinct } from '../../platform/collections.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { likeness, nearestNames, slipsBetween } from '../../platform/names.js';
import { referencesIn } from './references.js';

const UNKNOWN =
  /no such (column|table|function): (?:\w+\.)?(\w{1,200})$|using (column) (\w{1,200}) -|unknown (module) '([\w.]{1,200})'/;

const namesOf = (named: { name: string }[]): string[] => named.map(({ name }) => name);

/** A slip, or a word's beginning, as `dur` is. */
const isClose = (wanted: string, name: string): boolean =>
  (name.length > 2 && wanted.startsWith(name)) || slipsBetween(wanted, name) < Infinity;

function nearest(wanted: string, names: string[]): string[] {
  const alike = nearestNames(wanted, names, 5).filter((name) => likeness(wanted, name) >= 0.5);
  return distinct([...names.filter((name) => isClose(wanted, name)), ...alike]);
}

const sentence = (lead: string, names: string[], most = 5): string =>
  names.length > 0 ? ` ${lead} ${names.slice(0, most).join(', ')}.` : '';
const theNearest = (names: string[]): string =>
  sentence(`The nearest ${names.length > 1 ? 'are' : 'is'}`, names);

function adviceOnColumn(wanted: string, sql: string, library: SqlDefinition[]): string {
  const used = referencesIn(sql).names;
  const tables = library.filter(({ name }) => used.includes(name));
  const holders = namesOf(library.filter(({ columns = [] }) => namesOf(columns).includes(wanted)));
  const others = holders.filter((name) => !used.includes(name)).sort((a, b) => a.length - b.length);
  // As `thread_slice` is to `slice`.
  const stems = namesOf(tables).flatMap((name) => (holders.includes(name) ? [] : name.replace(/s$/, '')));
  const related = others.filter((name) => stems.some((stem) => name.includes(stem)));
  const elsewhere = (names: string[]): string => sentence(`Other tables with ${wanted}:`, names);
  const own = holders.filter((name) => used.includes(name));
  if (own.length > 0) return sentence("Of this query's tables, it is only in", own) + elsewhere(related);

  const aliases = sql.toLowerCase().match(/(?<=\bas\s)\w{1,200}/g) ?? [];
  const known = [
    ...distinct(aliases)
      .slice(0, 200)
      .map((name) => ({ name, full: name })),
    ...tables.flatMap(({ name: table, columns = [] }) =>
      columns.map(({ name }) => ({ name, full: `${table}.${name}` })),
    ),
  ].filter(({ name }) => name !== wanted);
  const near = nearest(wanted, namesOf(known)).flatMap((name) => known.filter((one) => one.name === name));
  const listed = tables
    .slice(0, 3)
    .map(({ name, columns = [] }) => sentence(`${name} has`, namesOf(columns), 40));
  const isSlip = near.some(({ name }) => isClose(wanted, name));
  return (
    (theNearest(distinct(near.map(({ full }) => full))) || listed.join('')) +
    elsewhere(related.length > 0 || isSlip ? related : others)
  );
}

function adviceOn(kind: string, wanted: string, sql: string, library: SqlDefinition[]): string {
  if (kind === 'column') return adviceOnColumn(wanted, sql, library);
  if (kind === 'module')
    return `${theNearest(nearest(wanted, distinct(library.map(({ module }) => module))))} No INCLUDE is needed.`;
  return theNearest(
    nearest(wanted, namesOf(library.filter(({ type }) => (type === 'function') === (kind === 'function')))),
  );
}

/** Adds to the engine's complaint about a name the names that may have been meant. */
export function withNearNames(error: unknown, sql: string, all: SqlDefinition[]): unknown {
  if (!hasCode(error, 'sql_error')) return error;
  const [, kind, wanted] = UNKNOWN.exec(error.message.toLowerCase())?.filter(Boolean) ?? [];
  const library = all.filter(({ category }) => category !== 'chrome' || /chrome/i.test(sql));
  const advice = kind && wanted && adviceOn(kind, wanted, sql, library);
  return advice ? new CodedError('sql_error', `${error.message}.${advice}`, error.fields) : error;
}
