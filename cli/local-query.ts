// A query on local files, for the command and for MCP. A trace's id is its path.
import { basename, resolve } from 'node:path';
import type { QueryTrace } from '../schemas/generated/queries.js';
import type { Engine } from '../services/analysis/engine/engine.js';
import { distinct } from '../services/platform/collections.js';
import type { Config } from '../services/platform/config.js';
import {
  askTrace,
  checkTraces,
  collect,
  layoutOf,
  notesOf,
  type Part,
  type QueryResult,
  type Question,
} from '../services/queries/core/index.js';
import { traceInputs } from './batches/files.js';
import { hashedFile, mappingIfGiven } from './local-trace.js';

export type LocalQuery = QueryResult & {
  /** How many of the last columns the SQL or its summary gave. */
  ownColumns: number;
};

interface Options {
  mapping?: string;
  progressOf?: (total: number) => (name: string) => void;
  signal?: AbortSignal;
}

export async function localQuery(
  engine: Engine,
  limits: Config['engine'],
  { paths, ...question }: Question & { paths: string[] },
  options: Options,
): Promise<LocalQuery> {
  const files = await traceInputs(
    paths,
    distinct([options.mapping]).map((path) => resolve(path)),
    Infinity,
  );
  const traces = files.map(({ label, tags = {} }): QueryTrace => ({
    traceId: label,
    filename: basename(label),
    tags,
  }));
  checkTraces(traces);
  const mapping = await mappingIfGiven(options.mapping);
  const onFinished = options.progressOf?.(traces.length);
  const stop = new AbortController();
  const signal = AbortSignal.any(distinct([stop.signal, options.signal]));
  const pathOf = (ordinal: number): string => traces[ordinal]?.traceId ?? '';
  const parts = new Map<number, Part>();
  const answers = () =>
    traces.flatMap((trace, ordinal) => {
      const { outcome, content } = parts.get(ordinal) ?? {};
      return outcome && content ? [{ ...content, trace, columns: outcome.columns }] : [];
    });

  const { status, summary } = await collect(
    { ...question, traces },
    {
      engine,
      limits,
      tenantId: 'local',
      signal,
      concurrency: engine.concurrency + 1,
      inTurn: (_ordinal, work) => work(),
      ask: async (ordinal) =>
        askTrace(
          engine,
          { ...(await hashedFile(pathOf(ordinal), 'trace_not_found')), mapping },
          question,
          signal,
        ),
      keep(ordinal, part) {
        parts.set(ordinal, part);
        onFinished?.(basename(pathOf(ordinal)));
      },
      answers,
    },
  ).finally(() => stop.abort());

  const layout = layoutOf(traces, answers());
  const columns = summary?.outcome.columns ?? (status === 'failed' ? [] : layout.columns);
  const rows =
    summary?.content?.rows ?? answers().flatMap((one) => layout.rowsOf(one.trace, one.columns, one.rows));
  const outcomes = new Map([...parts].map(([ordinal, { outcome }]) => [ordinal, outcome]));
  const ownColumns = summary ? columns.length : layout.own.length;
  return {
    status,
    columns,
    rows,
    rowCount: rows.length,
    traceCount: traces.length,
    ...notesOf(traces, outcomes),
    ownColumns,
  };
}
