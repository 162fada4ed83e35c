// The address at which Perfetto's UI selects a spot's slice and zooms to it.
import type { Spot } from '../../../schemas/generated/skills.js';
import type { Session } from '../../analysis/engine/session.js';
import { toRows } from '../../analysis/skills/rows.js';
import { CodedError } from '../../platform/errors.js';
import { withQuery } from '../../platform/page-paths.js';

const SHORTEST_VIEW_NS = 1_000_000n;
/** What is shown around a moment that has no length. */
const MOMENT_NS = 20_000_000n;

export interface DeepLink {
  url: string;
  /** What will be selected, if anything. */
  slice?: { name: string; ms?: number };
  /** The spot's start, from the start of the trace. */
  offsetMs?: number;
}

/**
 * The UI selects only by a slice's exact start and length, and a row has a rounded length or is a part of a slice. So
 * this is the slice that starts there, or else the innermost around a thread's change of state or a child's end there.
 */
const sliceAt = (ts: bigint, dur: bigint | undefined): string => `
  SELECT name, ts, dur FROM (
    SELECT name, ts, dur, 1 AS choice, ${dur === undefined ? 'depth' : `abs(dur - ${dur})`} AS distance
    FROM slice WHERE ts = ${ts}
    UNION ALL
    SELECT slice.name, slice.ts, slice.dur, 2, ${dur === undefined ? '0' : `abs(state.dur - ${dur}) * 1000`} - depth
    FROM thread_state AS state
    CROSS JOIN thread_track USING (utid)
    CROSS JOIN slice ON slice.track_id = thread_track.id
    WHERE state.ts = ${ts} AND slice.ts < ${ts} AND (slice.ts + slice.dur > ${ts} OR slice.dur < 0)
    UNION ALL
    SELECT parent.name, parent.ts, parent.dur, 3, -parent.depth
    FROM slice AS child CROSS JOIN slice AS parent ON parent.id = child.parent_id
    WHERE child.ts + child.dur = ${ts} AND child.dur > 0 AND (parent.ts + parent.dur > ${ts} OR parent.dur < 0)
  )
  ORDER BY choice, distance LIMIT 1`;

const larger = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const smaller = (a: bigint, b: bigint): bigint => (a < b ? a : b);

/** `ui` is the address of Perfetto's UI. With no spot it shows the whole trace. */
export async function deepLink(session: Session, ui: string, spot?: Spot): Promise<DeepLink> {
  if (!spot) return { url: ui };
  const first = async (sql: string) => toRows(await session.query(sql))[0];
  const [ts, dur] = [BigInt(spot.ts), spot.dur === undefined ? undefined : BigInt(spot.dur)];
  const bounds = await first('SELECT start_ts, end_ts FROM trace_bounds');
  const [start, end] = [BigInt(bounds?.start_ts ?? 0), BigInt(bounds?.end_ts ?? 0)];
  if (ts > end || ts + (dur ?? 0n) < start) {
    const message = `The time ${ts} is outside this trace, which runs from ${start} to ${end} in nanoseconds.`;
    throw new CodedError('invalid_request', message);
  }

  const slice = await first(sliceAt(ts, dur));
  const [sliceTs, sliceDur] = [BigInt(slice?.ts ?? ts), BigInt(slice?.dur ?? 0)];
  const own = sliceDur < 0n ? end - ts : sliceTs + sliceDur - ts;
  const length = dur ?? (own || MOMENT_NS);
  const margin = larger(length, SHORTEST_VIEW_NS) / 2n;
  const query = {
    ts: slice && String(sliceTs),
    dur: slice && String(sliceDur),
    // The UI ignores a view that reaches past the trace.
    visStart: String(larger(start, ts - margin)),
    visEnd: String(smaller(end, ts + length + margin)),
  };
  return {
    url: withQuery(`${ui}#!/viewer`, query),
    slice: slice && {
      name: String(slice.name ?? ''),
      ms: sliceDur < 0n ? undefined : Number(sliceDur) / 1e6,
    },
    offsetMs: Math.max(0, Number(ts - start) / 1e6),
  };
}

/** Processes share the ids of frames, so the app's comes first. */
export async function frameSpot(session: Session, frameId: number): Promise<Spot> {
  const { rows } = await session.query(`
    INCLUDE PERFETTO MODULE tracehound.frames;
    SELECT ts, dur FROM th_app_frames JOIN th_processes USING (upid)
    WHERE frame_id = ${frameId} ORDER BY th_app_rank(name), dur DESC LIMIT 1`);
  const [ts, dur] = rows[0] ?? [];
  if (ts == null) throw new CodedError('invalid_request', `This trace has no frame with the id ${frameId}.`);
  return { ts: String(ts), dur: Number(dur) > 0 ? String(dur) : undefined };
}
