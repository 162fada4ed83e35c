import { relative, resolve } from 'node:path';
import { startAnalysis } from '../services/analysis/analysis.js';
import { counted } from '../services/analysis/format.js';
import { loadConfig } from '../services/platform/config.js';
import { toCsv } from '../services/platform/csv.js';
import { CodedError } from '../services/platform/errors.js';
import { describeEmpty, groupedNotes } from '../services/queries/core/index.js';
import { localQuery, type LocalQuery } from './local-query.js';
import { progressOf } from './output.js';
import { formatTable, plain } from './terminal.js';

const ROWS_IN_A_TABLE = 1000;
const NAMES_IN_A_NOTE = 5;

export interface SqlOptions {
  summary?: string;
  format: 'table' | 'csv' | 'json';
  mapping?: string;
  concurrency?: number;
}

/** A terminal has no room for each trace's path and tags, so only its name and folder stand before its rows. */
function asTable({ columns, rows, ownColumns }: LocalQuery): string {
  const isShown = (name: string, at: number): boolean =>
    at >= columns.length - ownColumns ||
    name === 'trace_name' ||
    (/^(tag_)?folder$/.test(name) && rows.some((row) => row[at] !== rows[0]?.[at]));
  const places = columns.flatMap((name, at) => (isShown(name, at) ? [at] : []));
  const cells = rows.slice(0, ROWS_IN_A_TABLE).map((row) => places.map((at) => row[at]));
  const rest = rows.length > cells.length ? `, of which ${cells.length} are shown. --format csv has all` : '';
  const headings = places.map((at) => columns[at] ?? '');
  const table = cells.length > 0 ? `${formatTable(headings, cells, { isExact: true })}\n\n` : '';
  return `${table}${counted(rows.length, 'row')}${rest}.\n`;
}

/** A file's name alone may be in several folders. */
function shortPath(path: string): string {
  const fromHere = relative('', path);
  return fromHere.startsWith('..') ? path : fromHere;
}

const FORMATS: Record<SqlOptions['format'], (query: LocalQuery) => string> = {
  table: asTable,
  csv: ({ columns, rows }) => toCsv([columns, ...rows], { bom: false }),
  json: ({ ownColumns: _count, ...query }) =>
    `${JSON.stringify({ success: query.status === 'completed', ...query })}\n`,
};

export async function sql(text: string, paths: string[], options: SqlOptions): Promise<void> {
  if (!text.trim() || options.summary?.trim() === '')
    throw new CodedError('invalid_parameter', 'The SQL is empty.');
  const limits = loadConfig().engine;
  const analysis = await startAnalysis({ ...limits, threads: options.concurrency ?? limits.threads });
  const request = { sql: text, summarySql: options.summary, paths: paths.map((path) => resolve(path)) };
  const query = await localQuery(analysis.engine, limits, request, {
    mapping: options.mapping,
    progressOf,
  }).finally(() => analysis.engine.close());

  if (query.status !== 'completed') process.exitCode = 1;
  if (query.status !== 'failed' || options.format === 'json')
    process.stdout.write(FORMATS[options.format](query));
  const empty = describeEmpty(query);
  if (empty) console.error(empty);
  for (const { text: note, isFailure, traces } of groupedNotes(query)) {
    const names = traces.slice(0, NAMES_IN_A_NOTE).map(({ traceId }) => shortPath(traceId));
    const more = traces.length > names.length ? ` and ${traces.length - names.length} more` : '';
    console.error(plain(`${isFailure ? 'Failed' : 'Warning'}: ${note} (${names.join(', ')}${more})`));
  }
}
