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
    .slice(0, 5)
    .map(({ name }) => name);
}

/** Adds to the engine's complaint about a name the names that may have been meant. */
export function withNearNames(error: unknown, sql: string, library: SqlDefinition[]): unknown {
  if (!hasCode(error, 'sql_error')) return error;
  const [, kind, wanted = ''] = UNKNOWN.exec(error.message.toLowerCase()) ?? [];
  const { names: used } = referencesIn(sql);
  const tables = library.filter(({ name }) => used.includes(name));
  const columns = tables.flatMap(({ name, columns = [] }) => columns.map((column) => [name, column.name]));
  const ofKind = library.filter(({ name, type }) => type.includes('function') === (kind === 'function') && !name.startsWith('chrome_'));
  const near = nearest(wanted, kind === 'column' ? columns.map(([, name = '']) => name) : ofKind.map(({ name }) => name));
  const listed = kind !== 'column' ? near : (near.length > 0 ? near.flatMap((name) => columns.filter(([, own]) => own === name)) : columns).map((pair) => pair.join('.'));
  if (!kind || listed.length === 0) return error;
  const lead = near.length > 0 ? 'The nearest are' : 'Its tables have';
  return new CodedError('sql_error', `${error.message}. ${lead} ${listed.slice(0, 40).join(', ')}.`, error.fields);
}
