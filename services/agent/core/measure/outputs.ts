// The columns of a measurement's tables, each with its label and unit.
import type { Column } from '../../../../schemas/generated/skills.js';
import { ENTITIES } from './entities.js';
import type { Plan } from './source.js';

export interface Query {
  sql: string;
  columns: Column[];
}

export type Output = [sql: string, name: string, label: string, unit?: string];

const TYPES: Record<string, string> = { ms: 'duration', ns: 'duration', '%': 'percentage' };
export const only = (condition: unknown, ...outputs: Output[]): Output[] => (condition ? outputs : []);

export const queryOf = (outputs: Output[], frame: (list: string) => string): Query => ({
  sql: frame(outputs.map(([sql, name]) => (sql === name ? name : `${sql} AS ${name}`)).join(', ')),
  columns: outputs.map(([, name, label, unit]) => ({
    name,
    label,
    type: name === 'ts' ? 'timestamp' : unit === undefined ? 'string' : (TYPES[unit] ?? 'number'),
    ...(unit && unit !== '%' && { unit }),
  })),
});

export function figuresOf({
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

export function shareOf({ request: { entity } }: Plan): Output {
  const sql = ENTITIES[entity].shape === 'stretch' ? 'total(amount)' : 'count()';
  return [
    `100.0 * ${sql} / (SELECT ${sql} FROM scoped)`,
    'share_pct',
    sql === 'count()' ? 'Share of the rows' : 'Share of the time',
    '%',
  ];
}

export function busyShares({ request: { entity, filter }, span }: Plan): Output[] {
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

export function fieldOutputs({ request: { entity } }: Plan, wanted: string[]): Output[] {
  return Object.entries(ENTITIES[entity].fields)
    .filter(([field]) => wanted.includes(field))
    .flatMap(([field, label]): Output[] => [
      [field, field, label, field === 'cpu' ? '' : undefined],
      ...only(field === 'thread', ['tid', 'tid', 'Thread id', ''], ['is_main', 'is_main', 'Main thread', '']),
      ...only(field === 'process', ['pid', 'pid', 'Process id', '']),
    ]);
}
