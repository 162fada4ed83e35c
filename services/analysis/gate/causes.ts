import type { Cause, GateMetric } from '../../../schemas/generated/gates.js';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { groupBy } from '../../platform/collections.js';
import { toRows } from '../skills/rows.js';
import { sum } from '../statistics.js';
import { pValue, unpaired } from './inference.js';
import { FULL_DISPLAY, INITIAL_DISPLAY } from './metric-keys.js';

/** There are hundreds of slices to pick from, so each must be clear of noise and a fair part of the change. */
const CAUSE_SIGNIFICANCE = 0.02;
const MIN_SHARE_OF_CHANGE = 0.04;
const MAX_CAUSES = 8;
const MIN_FLAME_SHARE = 0.005;

/** The Skill and column that hold a metric's critical path. */
export function profileFor(key: string): { skillId: string; column: string } | undefined {
  const launchColumn =
    key === FULL_DISPLAY
      ? 'ttfd_ms'
      : key === INITIAL_DISPLAY
        ? 'ttid_ms'
        : key === 'startup.total_ms'
          ? 'dur_ms'
          : undefined;
  if (launchColumn) return { skillId: 'launch_profile', column: launchColumn };
  if (!key.startsWith('scrolling.') || /frame(_sample)?_count/.test(key)) return undefined;
  return { skillId: 'frame_profile', column: `p${/p(\d\d)_/.exec(key)?.[1] ?? 95}_ms` };
}

interface Piece {
  stack: string[];
  thread: string;
  state?: Cause['state'];
  blockedOn?: string;
  ms: number;
  isCandidate: boolean;
  trace: number;
}

/** A call stack's mean time on each side, with what it called. */
export interface FlameNode {
  name: string;
  baselineMs: number;
  candidateMs: number;
  children: FlameNode[];
}

export interface Explanation {
  causes: Cause[];
  flame: FlameNode;
}

const piecesOf = (profiles: DataEnvelope[], column: string, isCandidate: boolean): Piece[] =>
  profiles.flatMap(({ data }, trace) =>
    toRows(data)
      .filter((row) => row[column])
      .map((row) => ({
        stack: String(row.stack).split('\x1f'),
        thread: String(row.thread ?? 'main'),
        state: (row.state ?? undefined) as Cause['state'],
        blockedOn: row.blocked_on?.toString(),
        ms: Number(row[column]),
        isCandidate,
        trace,
      })),
  );

/** Compares the two sides' critical paths, one profile a trace. */
export function explain(
  metric: GateMetric,
  column: string,
  ...sides: [DataEnvelope[], DataEnvelope[]]
): Explanation | undefined {
  const [baseline = [], candidate = []] = sides.map((profiles) =>
    profiles.filter(({ data }) => toRows(data).some((row) => row[column])),
  );
  if (Math.min(baseline.length, candidate.length) < 2) return undefined;
  const pieces = [...piecesOf(baseline, column, false), ...piecesOf(candidate, column, true)];
  const meanOf = (group: Piece[], isCandidate: boolean): number =>
    sum(group.filter((piece) => piece.isCandidate === isCandidate).map(({ ms }) => ms)) /
    (isCandidate ? candidate : baseline).length;
  const growthOf = (group: Piece[]): number => meanOf(group, true) - meanOf(group, false);

  /** The value of some detail under which the group grew most. */
  function grewMost(group: Piece[], detailOf: (piece: Piece) => string | undefined): string | undefined {
    const growths = [...groupBy(group, (piece) => detailOf(piece) ?? '')].map(([detail, part]) => ({
      detail,
      growth: growthOf(part),
    }));
    return growths.sort((a, b) => b.growth - a.growth)[0]?.detail || undefined;
  }

  function toCause(group: [Piece, ...Piece[]]): Cause[] {
    const [baselineMs, candidateMs] = [baseline.map(() => 0), candidate.map(() => 0)];
    for (const { isCandidate, trace, ms } of group) {
      const times = isCandidate ? candidateMs : baselineMs;
      times[trace] = (times[trace] ?? 0) + ms;
    }
    const estimate = unpaired(baselineMs, candidateMs);
    const change = metric.unit === 'ms' ? (metric.delta ?? 0) : 0;
    if (
      estimate.delta < Math.max(0.1, change * MIN_SHARE_OF_CHANGE) ||
      pValue(estimate) >= CAUSE_SIGNIFICANCE
    )
      return [];
    const [{ stack, thread, state }] = group;
    return [
      {
        ...{
          metricKey: metric.key,
          slice: stack.at(-1) ?? '',
          thread,
          state,
          deltaMs: estimate.delta,
          baselineMs,
          candidateMs,
        },
        within: grewMost(group, (piece) =>
          piece.stack.slice(0, -1).findLast((name) => name !== `on ${thread}` && !name.startsWith('(')),
        ),
        blockedOn: grewMost(group, ({ blockedOn }) => blockedOn),
        evidenceRefIds: [...baseline, ...candidate].map(({ meta }) => meta.evidenceRefId),
      },
    ];
  }

  const smallest = MIN_FLAME_SHARE * Math.max(meanOf(pieces, true), meanOf(pieces, false));
  function toNode(name: string, group: Piece[], depth: number): FlameNode {
    const children = [
      ...groupBy(
        group.filter(({ stack }) => stack.length > depth),
        ({ stack }) => stack[depth] ?? '',
      ),
    ]
      .filter(([, part]) => Math.max(meanOf(part, true), meanOf(part, false)) >= smallest)
      .map(([child, part]) => toNode(child, part, depth + 1))
      .sort((a, b) => b.candidateMs - a.candidateMs);
    return { name, baselineMs: meanOf(group, false), candidateMs: meanOf(group, true), children };
  }

  const bySlice = groupBy(pieces, ({ stack, thread, state }) =>
    JSON.stringify([stack.at(-1), thread, state]),
  );
  const causes = [...bySlice.values()].flatMap(toCause).sort((a, b) => b.deltaMs - a.deltaMs);
  return { causes: causes.slice(0, MAX_CAUSES), flame: toNode(metric.label, pieces, 0) };
}
