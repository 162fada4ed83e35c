import type { SqlDefinition } from '../../../schemas/generated/trace-tools/sql.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { likeness, nearestNames, slipsBetween } from '../../platform/names.js';
import { referencesIn } from './references.js';

const UNKNOWN = /no such (column|table|function): (?:\w+\.)?(\w{1,200})$/;

/** A slip comes first, and so does a word's beginning, as `dur` is. */
function nearest(wanted: string, names: string[]): string[] {
  const close = names.filter((name) => wanted.startsWith(name) || slipsBetween(wanted, name) < Infinity);
  const alike = nearestNames(wanted, names, 5).filter((name) => likeness(wanted, name) >= 0.5);
  return [...new Set([...close, ...alike])];
}

const sentence = (lead: string, names: string[], most = 5): string =>
  names.length > 0 ? ` ${lead} ${names.slice(0, most).join(', ')}.` : '';

function adviceOnColumn(wanted: string, sql: string, library: SqlDefinition[]): string {
  const used = referencesIn(sql).names;
  const columns = library
    .filter(({ name }) => used.includes(name))
    .flatMap(({ name: table, columns = [] }) =>
      columns.map(({ name }) => ({ name, full: `${table}.${name}` })),
    );
  const near = nearest(
    wanted,
    columns.map(({ name }) => name),
  ).flatMap((name) => columns.filter((column) => column.name === name));
  const holders = library.filter(
    ({ name, columns }) => !used.includes(name) && columns?.some((column) => column.name === wanted),
  );
  const listed = (near.length > 0 ? near : columns).map(({ full }) => full);
  const others = holders.map(({ name }) => name).sort((a, b) => a.length - b.length);
  return (
    sentence(near.length > 0 ? 'The nearest are' : 'Its tables have', listed, 40) +
    sentence('It is a column of', others)
  );
}

/** Adds to the engine's complaint about a name the names that may have been meant. */
export function withNearNames(error: unknown, sql: string, all: SqlDefinition[]): unknown {
  if (!hasCode(error, 'sql_error')) return error;
  const [, kind, wanted] = UNKNOWN.exec(error.message.toLowerCase()) ?? [];
  if (!wanted) return error;
  const library = all.filter(({ category }) => category !== 'chrome' || /chrome/i.test(sql));
  const ofKind = library.filter(({ type }) => (type === 'function') === (kind === 'function'));
  const advice =
    kind === 'column'
      ? adviceOnColumn(wanted, sql, library)
      : sentence(
          'The nearest are',
          nearest(
            wanted,
            ofKind.map(({ name }) => name),
          ),
        );
  return advice ? new CodedError('sql_error', `${error.message}.${advice}`, error.fields) : error;
}
