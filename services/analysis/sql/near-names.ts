import { distance } from 'fastest-levenshtein';
import type { SqlDefinition } from '../../../schemas/generated/trace-tools/sql.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { referencesIn } from './references.js';

const UNKNOWN = /no such (column|table|function): (?:\w+\.)?(\w{1,200})$/;

/** Those that are a slip away from it, or that it is a part of or begins with. */
function nearest(wanted: string, names: string[]): string[] {
  const stem = wanted.replace(/e?s$/, '');
  const isRelated = (name: string): boolean =>
    name.includes(stem) || wanted.startsWith(name) || wanted.endsWith(`_${name}`);
  return [...new Set(names)]
    .map((name) => ({ name, edits: distance(wanted, name) }))
    .filter(({ name, edits }) => edits <= Math.ceil(wanted.length / 4) || isRelated(name))
    .sort((a, b) => a.edits - b.edits)
    .map(({ name }) => name);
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
