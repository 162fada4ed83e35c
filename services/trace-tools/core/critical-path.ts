import type {
  CriticalPath,
  CriticalPathRequest,
  PathModule,
} from '../../../schemas/generated/trace-tools/critical-paths.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { evidenceIn, inWords, rowsIn, runWhole, share, type RunSkill } from './runs.js';
import {
  spanOf,
  threadOf,
  wakeupChain,
  type SegmentRow,
  type SpanRow,
  type ThreadRow,
} from './wakeup-chain.js';

/** By the id of the Skill's finding. Its other diagnostics are warnings. */
const ANOMALY_TITLES: Record<string, string | undefined> = {
  blocker_starved: 'An awaited thread had no CPU',
  blocker_io: 'An awaited thread was blocked in the kernel',
  blocker_waits: 'An awaited thread was waiting too',
  blocker_busy: 'An awaited thread was busy',
  own_scheduling: 'The thread had no CPU',
  own_io: 'The thread was blocked in the kernel',
};

type TaskRow = SpanRow &
  Record<'total_ms' | 'recorded_ms' | 'blocking_ms' | 'segments' | 'has_wakers', number>;

interface WorkRow {
  activity: string;
  activity_ms: number;
  activity_segments: number;
  who: string;
  slice: string | null;
}

function refusal(path: string, message: string): CodedError {
  const issues = [{ path, message }];
  return new CodedError('invalid_request', message, { details: issues, issues });
}

function taskParams({
  threadStateId,
  utid,
  startTs,
  dur,
  endTs,
}: CriticalPathRequest): Record<string, unknown> {
  if (threadStateId !== undefined) return { thread_state_id: threadStateId };
  if (utid === undefined || startTs === undefined || (dur ?? endTs) === undefined)
    throw refusal('body', 'Give threadStateId, or utid and startTs with dur or endTs.');
  const length = dur === undefined ? BigInt(endTs ?? 0) - BigInt(startTs) : BigInt(dur);
  if (length <= 0 || length > Number.MAX_SAFE_INTEGER)
    throw refusal(
      dur === undefined ? 'body.endTs' : 'body.dur',
      'The window must end after it starts, and within 2^53 ns.',
    );
  return { utid, start_ts: startTs, end_ts: String(BigInt(startTs) + length) };
}

const modulesOf = (work: WorkRow[], blockingMs: number): PathModule[] =>
  [...groupBy(work, ({ activity }) => activity)]
    .map(([module, rows]) => ({
      module,
      durationMs: rows[0].activity_ms,
      percentage: share(rows[0].activity_ms, blockingMs),
      segmentCount: rows[0].activity_segments,
      examples: rows.map(({ who, slice }) => (slice ? `${who}: ${slice}` : who)),
    }))
    .sort((a, b) => b.durationMs - a.durationMs);

/** The totals count the whole path. Only `wakeupChain` is subject to the limits. */
export async function analyseCriticalPath(
  run: RunSkill,
  request: CriticalPathRequest,
): Promise<CriticalPath> {
  const { threadStateId, utid, recursionEnabled = true, recursionDepth = 2 } = request;
  const result = await runWhole(run, 'critical_path', {
    ...taskParams(request),
    max_depth: 1 + (recursionEnabled ? recursionDepth : 0),
  });
  const [task] = rowsIn<TaskRow>(result, 'task');
  if (!task) {
    const asked = threadStateId === undefined ? `thread with utid ${utid}` : `thread state ${threadStateId}`;
    throw new CodedError(
      'thread_not_found',
      `The trace has no ${asked}. Its tables \`thread\` and \`thread_state\` list them.`,
    );
  }
  const available = task.recorded_ms > 0 && task.has_wakers === 1;
  const { chain, count } = wakeupChain(rowsIn<SegmentRow>(result, 'segments'), task.ts, request);
  const [waker] = rowsIn<ThreadRow & { dur_ms: number }>(result, 'wakers').map((row) => ({
    ...threadOf(row),
    durationMs: row.dur_ms,
  }));
  const findings = result.diagnostics.filter(({ id }) => ANOMALY_TITLES[id]);
  return {
    available,
    task: {
      ...spanOf(task),
      ...(threadStateId !== undefined && { threadStateId: Number(threadStateId), waker }),
    },
    totalMs: task.total_ms,
    blockingMs: available ? task.blocking_ms : null,
    selfMs: available ? task.total_ms - task.blocking_ms : null,
    externalBlockingPercentage: available ? share(task.blocking_ms, task.total_ms) : null,
    wakeupChain: chain,
    moduleBreakdown: modulesOf(rowsIn<WorkRow>(result, 'work'), task.blocking_ms),
    anomalies: findings.map(({ id, severity, message, evidenceRefIds = [] }) => ({
      severity,
      title: ANOMALY_TITLES[id] ?? id,
      detail: message,
      evidence: evidenceRefIds,
    })),
    summary: result.summary,
    recommendations: distinct(findings.flatMap(({ suggestions = [] }) => suggestions)),
    warnings: result.diagnostics.filter(({ id }) => !ANOMALY_TITLES[id]).map(inWords),
    rawRows: task.segments,
    truncated: count < task.segments,
    directWaker: waker,
    evidenceRefIds: evidenceIn(result),
  };
}

export const describeCriticalPath = ({ summary, anomalies, recommendations }: CriticalPath): string =>
  [summary, ...anomalies.map(({ detail }) => detail), ...recommendations].join(' ');
