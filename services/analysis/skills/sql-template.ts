import { CodedError } from '../../platform/errors.js';
import { sqlEscaped, sqlName, sqlString } from '../../platform/sql-text.js';
import type { Lookup } from './expression.js';
import { columnsOf, isRow } from './rows.js';
import { PLACEHOLDER, print, readPath } from './template.js';

/** Comments, quoted text and bare placeholders, as SQLite reads them. */
const TOKEN =
  /--[^\n]*|\/\*.*?(?:\*\/|$)|'[^']*(?:''[^']*)*'|"[^"]*(?:""[^"]*)*"|`[^`]*`|\$\{[^{}]*\}|\[[^\]]*\]?/gs;
const PREAMBLE = /^(?:\s|--[^\n]*\n|\/\*(?:(?!\*\/).)*\*\/|INCLUDE\s+PERFETTO\s+MODULE\s[^;]*;)*/is;

function scalar(value: unknown): string {
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (value == null || (typeof value === 'number' && !Number.isFinite(value))) return 'NULL';
  // The spaces keep a literal from fusing with what stands next to it: `-` and `-1` would begin a comment.
  if (typeof value === 'number') return value < 0 ? ` ${value}` : String(value);
  if (typeof value === 'string' && /^-?[1-9]\d{0,18}$|^0$/.test(value)) return ` ${value}`;
  // Where it expects a name, as after FROM, SQLite takes a plain string for one. It never takes an expression.
  return `(${sqlString(typeof value === 'string' ? value : JSON.stringify(value))} || '')`;
}

/** In a row only wide integers are numbers in disguise; other digits are text that a query returned. */
const cell = (value: unknown): string =>
  typeof value === 'string' && Number.isSafeInteger(Number(value)) ? sqlString(value) : scalar(value);

function literal(value: unknown): string {
  const list = isRow(value) && Array.isArray(value.data) ? value.data : value;
  if (!Array.isArray(list)) return scalar(list);
  const columns = columnsOf(list);
  if (columns.length === 0) return list.length > 0 ? list.map(scalar).join(',') : '(SELECT NULL WHERE 0)';
  const names = columns.map((name, index) => `column${index + 1} AS ${sqlName(name)}`);
  const rows = (list.length > 0 ? list : [{}]).map(
    (row: unknown) =>
      `(${columns.map((name) => cell(isRow(row) && Object.hasOwn(row, name) ? row[name] : null)).join(',')})`,
  );
  return `(SELECT ${names.join(', ')} FROM (VALUES ${rows.join(',')})${list.length > 0 ? '' : ' WHERE 0'})`;
}

/**
 * Fills in `${path}` and `${path|default}`. Wherever a placeholder stands, its value ends up as a literal;
 * only a default, which the Skill's author wrote, goes in as it is.
 */
export function renderSql(template: string, lookup: Lookup): string {
  const resolve = (inner: string): { value: unknown; fallback?: string } => {
    const found = readPath(inner, lookup);
    if (!found)
      throw new CodedError('invalid_skill', `In SQL a placeholder must be a path, unlike \${${inner}}.`);
    return found;
  };
  const fillString = (content: string): string =>
    content.replaceAll(PLACEHOLDER, (_match, inner: string) => {
      const { value, fallback } = resolve(inner);
      return sqlEscaped(print(value ?? fallback));
    });

  return template.replaceAll(TOKEN, (token) => {
    if (!token.includes('${') || /^[-/]/.test(token)) return token;
    if (token.startsWith("'")) return fillString(token);
    // SQLite would take a double-quoted value for a column if one had that name.
    if (token.startsWith('"'))
      return ` '${fillString(sqlEscaped(token.slice(1, -1).replaceAll('""', '"')))}' `;
    if (!token.startsWith('$'))
      throw new CodedError('invalid_skill', `A placeholder cannot name a column: ${token}.`);
    const { value, fallback } = resolve(token.slice(2, -1));
    return value == null && fallback ? fallback : literal(value);
  });
}

/** Puts fragments, which are CTE definitions without the keyword, ahead of the query's own CTEs. */
export function withFragments(sql: string, fragments: string[]): string {
  if (fragments.length === 0) return sql;
  const preamble = PREAMBLE.exec(sql)?.[0] ?? '';
  const query = sql.slice(preamble.length);
  const keyword = /^WITH(\s+RECURSIVE)?\b/i.exec(query)?.[0];
  const definitions = fragments.map((fragment) => fragment.replace(/,\s*$/, '')).join('\n,\n');
  return `${preamble}${keyword ?? 'WITH'}\n${definitions}\n${keyword ? `,${query.slice(keyword.length)}` : query}`;
}
