// Compiles a request to SQL that needs nothing but the trace, so that a replay can run it again.
import { sqlString } from '../../../platform/sql-text.js';
import { ENTITIES } from './entities.js';
import {
  busyShares,
  fieldOutputs,
  figuresOf,
  only,
  queryOf,
  shareOf,
  type Output,
  type Query,
} from './outputs.js';
import type { Aggregate } from './request.js';
import { shownName } from './selection.js';
import { sourceOf, type Plan } from './source.js';

/** The columns that repeat the request, so that a table can be read alone, and the source that has them. */
function echoOf(plan: Plan, leftOut: string[] = []): { echoes: Output[]; source: string } {
  const { request, selection, span } = plan;
  const { over, under, cpu, peer, except, thread, kind, core } = request.filter ?? {};
  const fromStart = (ts?: string): string | undefined => ts && `(${ts} - trace_start()) / 1e6`;
  const text = (value?: string): string | undefined => value && sqlString(value);
  const asked: [value: string | number | undefined, name: string, label: string, unit?: string][] = [
    [text(selection.name && shownName(request.name ?? '', selection.name)), 'name', 'name'],
    [text(selection.process), 'process', 'process'],
    [text(selection.thread), 'thread', 'thread'],
    [text(peer), 'peer', 'peer'],
    [text(except), 'except', 'except'],
    [text(span?.slice), 'during', 'during'],
    [text(thread === 'main' ? 'main thread' : undefined), 'on', 'on'],
    [text(kind), 'of_kind', 'kind'],
    [text(core), 'on_core', 'core'],
    [
      text(span && !span.slice ? (request.window?.during === 'launch' ? 'launch' : 'time range') : undefined),
      'within',
      'within',
    ],
    [cpu, 'cpu', 'CPU', ''],
    [over, 'over', 'over', selection.unit],
    [under, 'under', 'under', selection.unit],
    [fromStart(span?.start), 'from_ms', 'from', 'ms'],
    [fromStart(span?.end), 'to_ms', 'to', 'ms'],
  ];
  const given = asked.filter(([value, name]) => value !== undefined && !leftOut.includes(name));
  const table = `,\n  asked AS (SELECT ${given.map(([value, name]) => `${value} AS the_${name}`).join(', ')})`;
  return {
    echoes: given.map(([, name, label, unit]) => [
      `(SELECT the_${name} FROM asked)`,
      `asked_${name}`,
      `Asked for: ${label}`,
      unit,
    ]),
    source: sourceOf(plan) + (given.length > 0 ? table : ''),
  };
}

/** One row of figures. */
export function summaryQuery(plan: Plan): Query {
  const { echoes, source } = echoOf(plan);
  const outputs: Output[] = [
    ...figuresOf(plan),
    ...only(
      plan.selection.narrowing.length,
      ['(SELECT count() FROM scoped)', 'unfiltered_count', 'Count before the filter', 'count'],
      shareOf(plan),
    ),
    ...busyShares(plan),
    ...echoes,
  ];
  return queryOf(outputs, (list) => `${source}\nSELECT ${list} FROM kept`);
}

const ORDERS: Partial<Record<Aggregate['fn'], string>> = {
  max: 'amount DESC, ts',
  min: 'amount NULLS LAST, ts',
  first: 'ts',
  last: 'ts DESC',
};
/** The column that holds each function's result. */
export const COLUMN_OF: Record<Aggregate['fn'], string> = {
  count: 'count',
  sum: 'total',
  avg: 'average',
  percentile: 'percentile',
  change: 'change',
  max: 'maximum',
  min: 'minimum',
  first: 'count',
  last: 'count',
};

/** The rows themselves, or their groups. Nothing if the summary is all that was asked for. */
export function rowsQuery(plan: Plan): Query | undefined {
  const { request, aggregate, selection } = plan;
  const { fn, by, ascending, limit = 5 } = aggregate;
  // "The longest" holds only under the filters. A row has its own name and process.
  const { echoes, source } = echoOf(plan, ['name', 'process', 'from_ms', 'to_ms']);
  if (by) {
    // A thread whose process is unknown stands for that process.
    const isSlices = by === 'name' && ENTITIES[request.entity].fields.name === 'Slice';
    const key = isSlices
      ? 'th_stable_name(name)'
      : by === 'thread'
        ? 'utid'
        : by === 'process'
          ? 'coalesce(upid, -utid)'
          : by;
    const shown = fieldOutputs(plan, [by, { thread: 'process', cpu: 'core' }[by as string] ?? '']);
    const figures = figuresOf(plan);
    const rank = figures.find(([, name]) => name === COLUMN_OF[fn])?.[1] ?? figures[1]?.[1] ?? 'count';
    const outputs: Output[] = [
      ...(isSlices ? [[key, 'name', 'Slice'] satisfies Output] : shown),
      ...figures,
      ...only(request.entity !== 'heap' && ENTITIES[request.entity].shape !== 'level', shareOf(plan)),
      ...busyShares(plan).slice(0, 1),
      ['count() OVER ()', 'group_count', 'Groups in all', 'count'],
      ...echoes,
    ];
    const order = `${rank} ${ascending ? 'ASC' : 'DESC'}, ${key}`;
    return queryOf(
      outputs,
      (list) =>
        `${source}\nSELECT ${list} FROM kept WHERE ${key} IS NOT NULL GROUP BY ${key} ORDER BY ${order} LIMIT ${limit}`,
    );
  }
  if (!ORDERS[fn]) return undefined;
  const outputs: Output[] = [
    ...fieldOutputs(plan, ['name', 'kind', 'thread', 'process', 'peer', 'cpu', 'detail']),
    ...only(ENTITIES[request.entity].unit !== '', ['amount', 'value', 'Value', selection.unit]),
    ['(begins - trace_start()) / 1e6', 'at_ms', "From the trace's start", 'ms'],
    ['(begins + length - trace_start()) / 1e6', 'until_ms', "Its end, from the trace's start", 'ms'],
    ['begins', 'ts', 'Start', 'ns'],
    ['length', 'dur', 'Duration', 'ns'],
    ...echoes,
  ];
  return queryOf(
    outputs,
    (list) =>
      `${source}\nSELECT ${list} FROM kept ORDER BY ${ORDERS[fn]}, upid, utid${request.entity === 'object' ? ', name' : ''} LIMIT ${limit}`,
  );
}
