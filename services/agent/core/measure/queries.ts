// Compiles a request to SQL that needs nothing but the trace, so that a replay can run it again.
import type { Column } from '../../../../schemas/generated/skills.js';
import { ENTITIES } from './entities.js';
import { quote } from './entity.js';
import type { Aggregate, MeasureRequest } from './request.js';
import { shownName, type Selection } from './selection.js';
import type { Span } from './span.js';
import { CORES } from './system-entities.js';

export interface Query {
  sql: string;
  columns: Column[];
}

export interface Plan {
  request: MeasureRequest;
  aggregate: Aggregate;
  selection: Selection;
  span?: Span;
}

type Output = [sql: string, name: string, label: string, unit?: string];

const TYPES: Record<string, string> = { ms: 'duration', ns: 'duration', '%': 'percentage' };
const only = (condition: unknown, ...outputs: Output[]): Output[] => (condition ? outputs : []);
const all = (conditions: string[]): string => conditions.map((one) => `(${one})`).join(' AND ') || 'true';

export const queryOf = (outputs: Output[], frame: (list: string) => string): Query => ({
  sql: frame(outputs.map(([sql, name]) => (sql === name ? name : `${sql} AS ${name}`)).join(', ')),
  columns: outputs.map(([, name, label, unit]) => ({
    name,
    label,
    type: name === 'ts' ? 'timestamp' : unit === undefined ? 'string' : (TYPES[unit] ?? 'number'),
    ...(unit && unit !== '%' && { unit }),
  })),
});

/** `scoped` has all rows of the process, thread and window, and `kept` those of them that the other filters pass. */
function sourceOf({
  request: { entity, name, filter },
  aggregate: { fn, by },
  selection,
  span,
}: Plan): string {
  const { rows, shape, fields } = ENTITIES[entity];
  const [lo, hi] = [span?.start ?? 'trace_start()', span?.end ?? 'trace_end()'];
  const isCut = span && shape !== 'event';
  const isInstant = span?.start === span?.end;
  const inSpan = !span
    ? []
    : [isCut || isInstant ? `ts <= ${hi} AND ts + dur > ${lo}` : `ts BETWEEN ${lo} AND ${hi}`];
  // An unnamed slice of no thread is a marker that spans other work.
  const onThreads = entity === 'slice' && !name ? ['utid IS NOT NULL'] : [];
  const length = isCut ? `min(ts + dur, ${hi}) - max(ts, ${lo})` : 'dur';
  const group = by === 'name' ? ', th_stable_name(name)' : '';
  const part = {
    slice: `iif(ts < max(ts + dur) OVER (PARTITION BY track_id${group} ORDER BY ts, dur DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0, value)`,
    power: 'value * length / 1e9',
  }[entity as string];
  const hasCores = fields.core && (by === 'core' || by === 'cpu' || filter?.core);
  const ends = `, row_number() OVER (PARTITION BY upid ORDER BY ts) = 1 AS is_first, row_number() OVER (PARTITION BY upid ORDER BY ts DESC) = 1 AS is_last`;
  return `WITH
  picked AS (SELECT *, ${length} AS length FROM (${rows.replace('{named}', () => selection.named)})
    WHERE ${all([selection.named, ...selection.scope, ...inSpan, ...onThreads])}),
  scoped AS MATERIALIZED (
    SELECT picked.*, ${isCut ? `max(ts, ${lo})` : 'ts'} AS begins, ${shape === 'stretch' ? 'length / 1e6' : 'value'} AS amount,
      thread.name AS thread, tid, utid = main_utid AS is_main, coalesce(process.name, thread.name) AS process, pid${hasCores ? ', core' : ''}
    FROM picked LEFT JOIN (SELECT utid, tid, name FROM thread) AS thread USING (utid) LEFT JOIN th_processes AS process USING (upid)
    ${hasCores ? `LEFT JOIN (${CORES}) USING (cpu)` : ''}
  ),
  kept AS (SELECT *, ${part ?? 'amount'} AS part${fn === 'change' ? ends : ''} FROM scoped WHERE ${all(selection.narrowing)})`;
}

function figuresOf({
  request: { entity },
  aggregate: { fn, percentile = 50 },
  selection: { unit },
}: Plan): Output[] {
  const { shape } = ENTITIES[entity];
  const count: Output = [
    entity === 'heap' ? 'coalesce(sum(instances), 0)' : 'count()',
    'count',
    'Count',
    'count',
  ];
  if (entity === 'heap')
    return [
      count,
      ['total(part)', 'total', 'Shallow size', unit],
      ['total(retained_bytes) / 1048576', 'retained', 'Retained size', unit],
    ];
  if (ENTITIES[entity].unit === '') return [count];
  const overTime = `sum(amount * length)${entity === 'power' ? ' * count(DISTINCT name)' : ''} / sum(length)`;
  return [
    count,
    ...only(entity === 'power', ['total(part)', 'total', 'Energy', 'mJ']),
    ...only(shape === 'event' || shape === 'stretch', ['total(part)', 'total', 'Total', unit]),
    shape === 'level'
      ? [`coalesce(${overTime}, avg(amount))`, 'average', 'Average over time', unit]
      : ['avg(amount)', 'average', 'Average', unit],
    ...only(entity === 'counter', ['avg(amount)', 'sample_mean', 'Mean of the samples', unit]),
    ['min(amount)', 'minimum', 'Minimum', unit],
    ['max(amount)', 'maximum', 'Maximum', unit],
    ...only(fn === 'percentile', [`percentile(amount, ${percentile})`, 'percentile', `p${percentile}`, unit]),
    ...only(fn === 'change', [
      'total(amount * (is_last - is_first))',
      'change',
      'Change from first to last',
      unit,
    ]),
  ];
}

function shareOf({ request: { entity } }: Plan): Output {
  const sql = ENTITIES[entity].shape === 'stretch' ? 'total(amount)' : 'count()';
  return [
    `100.0 * ${sql} / (SELECT ${sql} FROM scoped)`,
    'share_pct',
    sql === 'count()' ? 'Share of the rows' : 'Share of the time',
    '%',
  ];
}

function busyShares({ request: { entity, filter }, span }: Plan): Output[] {
  const length = span ? `min(last_ts, ${span.end}) - max(first_ts, ${span.start})` : 'last_ts - first_ts';
  const share = (cpus: string): string =>
    `1e8 * total(amount) / (SELECT (${length}) * ${cpus} FROM th_sched_range)`;
  return [
    ...only(entity === 'cpu', [share('1'), 'one_cpu_pct', 'Share of one CPU', '%']),
    ...only(entity === 'cpu' && filter?.cpu === undefined, [
      share('cpus'),
      'all_cpus_pct',
      'Share of all CPUs',
      '%',
    ]),
  ];
}

/** One row of figures. It also says what was asked, so that it can be read alone. */
export function summaryQuery(plan: Plan): Query {
  const { request, selection, span } = plan;
  const { over, under, cpu, peer, except } = request.filter ?? {};
  const fromStart = (ts?: string): string | undefined => ts && `(${ts} - trace_start()) / 1e6`;
  const text = (value?: string): string | undefined => value && quote(value);
  const asked: [value: string | number | undefined, name: string, label: string, unit?: string][] = [
    [text(selection.name && shownName(request.name ?? '', selection.name)), 'name', 'name'],
    [text(selection.process), 'process', 'process'],
    [text(selection.thread), 'thread', 'thread'],
    [text(peer), 'peer', 'peer'],
    [text(except), 'except', 'except'],
    [text(span?.slice), 'during', 'during'],
    [cpu, 'cpu', 'CPU', ''],
    [over, 'over', 'over', selection.unit],
    [under, 'under', 'under', selection.unit],
    [fromStart(span?.start), 'from_ms', 'from', 'ms'],
    [fromStart(span?.end), 'to_ms', 'to', 'ms'],
  ];
  const given = asked.filter(([value]) => value !== undefined);
  const outputs: Output[] = [
    ...figuresOf(plan),
    ...only(
      selection.narrowing.length,
      ['(SELECT count() FROM scoped)', 'unfiltered_count', 'Count before the filter', 'count'],
      shareOf(plan),
    ),
    ...busyShares(plan),
    ...given.map(([, name, label, unit]): Output => [
      `(SELECT the_${name} FROM asked)`,
      `asked_${name}`,
      `Asked for: ${label}`,
      unit,
    ]),
  ];
  const echo =
    given.length > 0
      ? `,\n  asked AS (SELECT ${given.map(([value, name]) => `${value} AS the_${name}`).join(', ')})`
      : '';
  return queryOf(outputs, (list) => `${sourceOf(plan)}${echo}\nSELECT ${list} FROM kept`);
}

function fieldOutputs({ request: { entity } }: Plan, wanted: string[]): Output[] {
  return Object.entries(ENTITIES[entity].fields)
    .filter(([field]) => wanted.includes(field))
    .flatMap(([field, label]): Output[] => [
      [field, field, label, field === 'cpu' ? '' : undefined],
      ...only(field === 'thread', ['tid', 'tid', 'Thread id', ''], ['is_main', 'is_main', 'Main thread', '']),
      ...only(field === 'process', ['pid', 'pid', 'Process id', '']),
    ]);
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
    ];
    const order = `${rank} ${ascending ? 'ASC' : 'DESC'}, ${key}`;
    return queryOf(
      outputs,
      (list) =>
        `${sourceOf(plan)}\nSELECT ${list} FROM kept WHERE ${key} IS NOT NULL GROUP BY ${key} ORDER BY ${order} LIMIT ${limit}`,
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
  ];
  return queryOf(
    outputs,
    (list) => `${sourceOf(plan)}\nSELECT ${list} FROM kept ORDER BY ${ORDERS[fn]}, upid, utid LIMIT ${limit}`,
  );
}
