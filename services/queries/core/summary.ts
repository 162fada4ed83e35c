// Runs the summary in the sandboxed engine, with no trace loaded, over a copy of all traces' rows.
import type { QueryTrace } from '../../../schemas/generated/queries.js';
import { queryWithBriefErrors } from '../../analysis/analysis.js';
import type { Engine } from '../../analysis/engine/engine.js';
import { CELL_TYPE, type Cell, type Table } from '../../analysis/engine/rpc.js';
import type { Session } from '../../analysis/engine/session.js';
import { withModules } from '../../analysis/sql/library.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { sqlName, sqlString } from '../../platform/sql-text.js';
import type { Layout } from './layout.js';
import type { Content } from './part.js';

const STATEMENT_LENGTH = 1 << 18;
const INFINITE: Record<string, string> = { Infinity: '9e999', '-Infinity': '-9e999', NaN: 'NULL' };

export type Answer = Content & { trace: QueryTrace; columns: string[] };

/** As a whole number times a power of two, since SQLite reads some decimals one bit off. */
function exactly(value: number): string {
  const power = Math.max(-1074, Math.floor(Math.log2(Math.abs(value))) - 53);
  return `${BigInt(value / 2 ** power)}*pow(2,${power})`;
}

function literal(cell: Cell, type: number = CELL_TYPE.string): string {
  if (cell === null) return 'NULL';
  const text = String(cell);
  if (type === CELL_TYPE.integer) return text;
  if (type === CELL_TYPE.float) return INFINITE[text] ?? exactly(Number(cell));
  if (type === CELL_TYPE.blob) return `x'${Buffer.from(text, 'base64').toString('hex')}'`;
  return sqlString(text);
}

/** A trace's id, name and tags are kept once, and not with each of its rows. */
function schemaOf({ lead, own }: Layout): string {
  const [texts, values] = [lead.map((_name, at) => `t${at}`), own.map((_name, at) => `c${at}`)];
  const names = [...lead, ...own].map(sqlName);
  return `CREATE TABLE _result_traces (id INTEGER PRIMARY KEY, ${texts.map((text) => `${text} TEXT`).join()});
    CREATE TABLE _result_rows (${['trace INTEGER', ...values].join()});
    CREATE VIEW results AS SELECT ${[...texts, ...values].map((column, at) => `${column} AS ${names[at]}`).join()}
      FROM _result_rows CROSS JOIN _result_traces ON id = trace`;
}

async function insert(session: Session, layout: Layout, id: number, answer: Answer): Promise<void> {
  const { trace, columns, rows, types = '' } = answer;
  const lead = layout.leadOf(trace).map((text) => literal(text));
  await session.query(`INSERT INTO _result_traces VALUES (${id},${lead.join()})`);
  const places = columns.map((name) => `c${layout.own.indexOf(name)}`);
  let values = '';
  for (const [index, row] of rows.entries()) {
    values += `,(${id},${row.map((cell, at) => literal(cell, Number(types[index * columns.length + at]))).join()})`;
    if (values.length < STATEMENT_LENGTH && index < rows.length - 1) continue;
    await session.query(`INSERT INTO _result_rows (trace,${places.join()}) VALUES ${values.slice(1)}`);
    values = '';
  }
}

export interface SummaryRequest {
  tenantId: string;
  summarySql: string;
  layout: Layout;
  /** It is called again if the engine has to start over with more memory. */
  answers(): AsyncIterable<Answer> | Iterable<Answer>;
  signal?: AbortSignal;
}

export async function summarise(engine: Engine, request: SummaryRequest): Promise<Table> {
  const { tenantId, summarySql, layout, signal } = request;
  const { text } = await withModules(summarySql);
  const noTrace = { tenantId, sha256: '', sizeBytes: 0, path: '' };
  try {
    return await engine.withTrace(noTrace, { once: { withRawEvents: false }, signal }, async (session) => {
      await queryWithBriefErrors(session, schemaOf(layout));
      let id = 0;
      for await (const answer of request.answers()) await insert(session, layout, id++, answer);
      return queryWithBriefErrors(session, text);
    });
  } catch (error) {
    if (!(error instanceof CodedError) || signal?.aborted) throw error;
    const hint = hasCode(error, 'sql_error') ? `. The table "results" has ${layout.columns.join(', ')}.` : '';
    throw new CodedError(error.code, `The summary failed: ${error.message}${hint}`);
  }
}
