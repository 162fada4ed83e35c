// The rows that a request is about, as the first part of a query.
import { ENTITIES } from './entities.js';
import type { Aggregate, MeasureRequest } from './request.js';
import type { Selection } from './selection.js';
import type { Span } from './span.js';
import { CORES } from './system-entities.js';

export interface Plan {
  request: MeasureRequest;
  aggregate: Aggregate;
  selection: Selection;
  span?: Span;
}

const all = (conditions: string[]): string => conditions.map((one) => `(${one})`).join(' AND ') || 'true';

/** `scoped` has all rows of the process, thread and window, and `kept` those of them that the other filters pass. */
export function sourceOf({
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
  // What lies in a slice is neither that slice nor those around it.
  const inside = entity === 'slice' && !name && span?.slice ? [`(ts > ${lo} OR ts + dur < ${hi})`] : [];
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
    WHERE ${all([selection.named, ...selection.scope, ...inSpan, ...onThreads, ...inside])}),
  scoped AS MATERIALIZED (
    SELECT picked.*, ${isCut ? `max(ts, ${lo})` : 'ts'} AS begins, ${shape === 'stretch' ? 'length / 1e6' : 'value'} AS amount,
      thread.name AS thread, tid, utid = main_utid AS is_main, coalesce(process.name, thread.name) AS process, pid${hasCores ? ', core' : ''}
    FROM picked LEFT JOIN (SELECT utid, tid, name FROM thread) AS thread USING (utid) LEFT JOIN th_processes AS process USING (upid)
    ${hasCores ? `LEFT JOIN (${CORES}) USING (cpu)` : ''}
  ),
  kept AS (SELECT *, ${part ?? 'amount'} AS part${fn === 'change' ? ends : ''} FROM scoped WHERE ${all(selection.narrowing)})`;
}
