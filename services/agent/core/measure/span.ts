// The stretch of time that a request's window means.
import { slice } from './app-entities.js';
import type { Window } from './request.js';
import { byName, ofPackage, shownName } from './selection.js';
import type { TraceNames } from './trace-names.js';

export interface Span {
  /** Nanoseconds. */
  start: string;
  end: string;
  /** The slice that it is the time of. */
  slice?: string;
}

const offset = (ms: number): string =>
  `${ms < 0 ? 'trace_end()' : 'trace_start()'} + ${Math.round(ms * 1e6)}`;

/** Nothing if it lies outside the trace, or if there is no launch for it to be during. */
export async function spanOf(
  { startMs, endMs, startTs, endTs, during }: Window,
  names: TraceNames,
  process?: string,
): Promise<Span | undefined> {
  const app = process ?? (await names.app());
  const longest = (rows: string): string =>
    `SELECT ts, ts + dur AS end_ts FROM (${rows}) ORDER BY ${app ? `${ofPackage(app)} DESC, ` : ''}dur DESC, ts LIMIT 1`;
  let around = 'SELECT trace_start() AS ts, trace_end() AS end_ts';
  let shown;
  if (during === 'launch')
    around = longest(
      'SELECT ts, dur, upid FROM th_launches LEFT JOIN thread ON utid = main_utid WHERE dur > 0',
    );
  else if (during) {
    const [named, match] = await byName(names, 'slice', during);
    around = longest(`SELECT * FROM (${slice.rows}) WHERE ${named}`);
    shown = shownName(during, match);
  }
  const [row] = await names.rows(`
    SELECT CAST(lo AS TEXT), CAST(hi AS TEXT) FROM (
      SELECT max(ts, ${startTs ?? 'ts'}, ${startMs === undefined ? 'ts' : offset(startMs)}) AS lo,
        min(end_ts, ${endTs ?? 'end_ts'}, ${endMs === undefined ? 'end_ts' : offset(endMs)}) AS hi
      FROM (${around})
    ) WHERE lo <= hi`);
  return row && { start: String(row[0]), end: String(row[1]), slice: shown };
}
