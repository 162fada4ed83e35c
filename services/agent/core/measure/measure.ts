import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { nearestNames } from '../../../platform/names.js';
import { sqlString } from '../../../platform/sql-text.js';
import { IS_CLASS_LOAD } from './app-entities.js';
import { ENTITIES } from './entities.js';
import { has } from './entity.js';
import { queryOf, type Query } from './outputs.js';
import { rowsQuery, summaryQuery } from './queries.js';
import type { EntityName, MeasureRequest } from './request.js';
import { NameNotFound, refuseUnfit, select } from './selection.js';
import type { Plan } from './source.js';
import { spanOf } from './span.js';
import { CORES } from './system-entities.js';
import type { TraceNames } from './trace-names.js';

const NEAREST = 5;

export interface Measured extends Plan {
  outcome: 'measured';
  summary: DataEnvelope;
  rows?: DataEnvelope;
}

export type Gap = EntityName | 'core' | 'cpu_number' | 'io' | 'class_load' | 'window' | 'rows';

export type Measurement =
  | Measured
  | { outcome: 'not_recorded'; lacks: Gap; sources?: string }
  | { outcome: 'not_found'; among: EntityName; typed: string; nearest: DataEnvelope };

export interface Instrument {
  names: TraceNames;
  runSql(sql: string): Promise<DataEnvelope>;
}

async function tableOf(
  instrument: Instrument,
  { sql, columns }: Query,
  step: string,
  title: string,
): Promise<DataEnvelope> {
  const { meta, data, display } = await instrument.runSql(sql);
  return {
    meta: { ...meta, skillId: 'measure', stepId: step, source: `measure:${step}` },
    data,
    display: { ...display, title, columns },
  };
}

/** A zero means nothing unless the trace would have held the rows. */
async function gapOf(
  { entity, filter, aggregate }: MeasureRequest,
  names: TraceNames,
): Promise<Measurement | undefined> {
  const needs: [isNeeded: unknown, lacks: Gap, condition: string, sources?: string][] = [
    [true, entity, ENTITIES[entity].recorded, ENTITIES[entity].sources],
    [
      filter?.core ?? aggregate?.by === 'core',
      'core',
      has(`(${CORES}) WHERE core IS NOT NULL`),
      'ftrace cpu_frequency',
    ],
    [
      filter?.kind === 'io',
      'io',
      has('thread_state WHERE io_wait IS NOT NULL'),
      'ftrace sched_blocked_reason',
    ],
    [filter?.cpu !== undefined, 'cpu_number', has(`cpu WHERE cpu = ${filter?.cpu}`)],
    [filter?.kind === 'class_load', 'class_load', has(`slice WHERE ${IS_CLASS_LOAD}`), 'atrace dalvik'],
  ];
  for (const [isNeeded, lacks, condition, sources] of needs)
    if (isNeeded && !(await names.holds(condition))) return { outcome: 'not_recorded', lacks, sources };
  return undefined;
}

async function measureIn(request: MeasureRequest, instrument: Instrument): Promise<Measurement> {
  const { entity, window, aggregate = { fn: 'max' } } = request;
  const selection = await select(request, instrument.names);
  const span = window && (await spanOf(window, instrument.names, selection.process));
  if (window && !span)
    return { outcome: 'not_recorded', lacks: window.during === 'launch' ? 'launch' : 'window' };
  const plan = { request, aggregate, selection, span };
  const summary = await tableOf(instrument, summaryQuery(plan), entity, `Measured: ${entity}`);
  const query = rowsQuery(plan);
  const title = `Measured: ${entity}, ${aggregate.fn}${aggregate.by ? ` by ${aggregate.by}` : ''}`;
  return {
    outcome: 'measured',
    ...plan,
    summary,
    rows: query && (await tableOf(instrument, query, `${entity}_rows`, title)),
  };
}

async function notFound({ entity, typed }: NameNotFound, instrument: Instrument): Promise<Measurement> {
  const names = nearestNames(typed, [...(await instrument.names.of(entity)).keys()], NEAREST);
  const values = [typed, ...names].map((name) => `(${sqlString(name)})`).join(', ');
  const query = queryOf(
    [['column1', 'name', 'The name asked for, then the nearest']],
    (list) => `SELECT ${list} FROM (VALUES ${values})`,
  );
  return {
    outcome: 'not_found',
    among: entity,
    typed,
    nearest: await tableOf(instrument, query, 'nearest', 'The nearest names'),
  };
}

export async function measure(request: MeasureRequest, instrument: Instrument): Promise<Measurement> {
  const { entity, filter = {}, aggregate } = request;
  const { isDeviceWide, fields } = ENTITIES[entity];
  const inProcess = (process: string): Promise<Measurement> =>
    measureIn({ ...request, filter: { ...filter, process } }, instrument);
  refuseUnfit(request);
  try {
    const gap = await gapOf(request, instrument.names);
    if (gap) return gap;
    const isOpen = !filter.process && fields.process && aggregate?.by !== 'process';
    // Every process has a main thread, so that one is the app's or nobody's.
    if (isOpen && filter.thread === 'main') return await inProcess('app');
    if (isOpen && (!isDeviceWide || filter.thread) && (await instrument.names.app())) {
      const own = await inProcess('app');
      if (own.outcome !== 'measured') return own;
      const {
        columns,
        rows: [row = []],
      } = own.summary.data;
      if (row[Math.max(0, columns.indexOf('unfiltered_count'))] !== 0) return own;
    }
    return await measureIn(request, instrument);
  } catch (error) {
    if (error instanceof NameNotFound) return notFound(error, instrument);
    throw error;
  }
}
