import type { ObservedFlow } from '../../../schemas/generated/scenes/teaching.js';
import { groupBy } from '../../platform/collections.js';

const HANDOVER_NS = 50_000_000n;

/** In the order in which a frame passes through them. */
const LANES = [
  {
    role: 'app',
    title: 'The app prepares a frame',
    stages: ['ui_frame', 'timeline_frame'],
    feeds: ['render_thread', 'producer'],
  },
  { role: 'render_thread', title: 'The RenderThread draws', stages: ['draw'], feeds: [] },
  { role: 'producer', title: 'A thread of the app draws', stages: ['produce'], feeds: ['buffer_queue'] },
  { role: 'buffer_queue', title: 'Its buffer is queued', stages: ['queue'], feeds: [] },
  {
    role: 'surfaceflinger',
    title: 'SurfaceFlinger composes',
    stages: ['commit', 'composite', 'display_frame'],
    feeds: ['hwc_present'],
  },
  { role: 'hwc_present', title: 'The display takes it', stages: ['present'], feeds: [] },
] as const;

const NEEDED = [
  {
    roles: ['app', 'producer'],
    advice: "The app's frames: record the atrace category view, with the app in atrace_apps.",
  },
  {
    roles: ['render_thread', 'producer', 'buffer_queue'],
    advice: "The app's draws: record the atrace category gfx, with the app in atrace_apps.",
  },
  {
    roles: ['surfaceflinger'],
    advice:
      "SurfaceFlinger's frames: record the atrace category gfx, process names and android.surfaceflinger.frametimeline.",
  },
];

export interface FlowRow {
  slice_id: number;
  stage: string;
  name: string | null;
  ts: string;
  dur: number;
  thread: string | null;
  process: string | null;
}

const sourceOf = ({ stage }: FlowRow): string =>
  /^(timeline|display)_/.test(stage) ? 'frame_timeline' : 'slice';

/** The share of `from`'s events that one of `to`'s follows soon, among those that the sample of `to` reaches. */
function followedShare(from: FlowRow[], to: FlowRow[]): number {
  const starts = to.map(({ ts }) => BigInt(ts));
  const reached = from.filter(({ ts }) => starts.some((start) => start >= BigInt(ts)));
  const followed = reached.filter(({ ts, dur }) =>
    starts.some((start) => start >= BigInt(ts) && start <= BigInt(ts) + BigInt(dur) + HANDOVER_NS),
  );
  return followed.length / Math.max(1, reached.length);
}

/** Only what the trace holds: a stage that was not recorded has no lane. */
export function flowOf(
  rows: FlowRow[],
  pipelineIds: string[],
): Omit<ObservedFlow, 'schemaVersion' | 'context'> {
  const laneOf = (row: FlowRow): string =>
    LANES.find(({ stages }) => stages.some((stage) => stage === row.stage))?.role ?? '';
  const byLane = groupBy(rows, laneOf);
  const seen = LANES.flatMap((lane) => {
    const events = byLane.get(lane.role);
    return events ? [{ ...lane, events }] : [];
  });

  const dependencies = seen.flatMap(({ role, feeds, events }) => {
    const next = seen.filter((lane) => feeds.some((fed) => fed === lane.role));
    const isLastOfApp = next.length === 0 && role !== 'surfaceflinger' && role !== 'hwc_present';
    return (isLastOfApp ? seen.filter((lane) => lane.role === 'surfaceflinger') : next).map((to) => ({
      fromLaneId: role,
      toLaneId: to.role,
      relation: isLastOfApp
        ? ('composes_to' as const)
        : to.role === 'hwc_present'
          ? ('presents_to' as const)
          : ('produces_to' as const),
      confidence: followedShare(events, to.events),
    }));
  });

  const missingSignals = NEEDED.filter(({ roles }) => !roles.some((role) => byLane.has(role))).map(
    ({ advice }) => advice,
  );
  return {
    lanes: seen.map(({ role, title, events: [first] }) => ({
      id: role,
      role,
      title,
      pipelineIds,
      confidence: 1,
      evidenceSource: sourceOf(first),
      processName: first.process ?? undefined,
      threadName: first.thread ?? undefined,
    })),
    events: rows.map((row) => ({
      id: `slice-${row.slice_id}`,
      stage: row.stage,
      name: row.name ?? row.stage,
      laneId: laneOf(row),
      ts: row.ts,
      dur: String(row.dur),
      durMs: row.dur / 1e6,
      threadName: row.thread ?? undefined,
      confidence: 1,
      evidenceSource: sourceOf(row),
    })),
    dependencies: dependencies.filter(({ confidence }) => confidence > 0),
    completeness: {
      level: missingSignals.length === 0 ? 'high' : missingSignals.length === 1 ? 'medium' : 'low',
      missingSignals,
      warnings:
        rows.length > 0
          ? ['Events are the first 30 of each stage. Lanes are linked by timing, not by buffer.']
          : [],
    },
  };
}
