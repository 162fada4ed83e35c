import type { PathSegment, PathWaker } from '../../../schemas/generated/trace-tools/critical-paths.js';
import { distinct, groupBy } from '../../platform/collections.js';

export interface ThreadRow {
  utid: number;
  tid: number | null;
  upid: number | null;
  thread: string;
  process: string | null;
}

export interface SpanRow extends ThreadRow {
  ts: string;
  dur: number;
  state: string | null;
  blocked_function: string | null;
  io_wait: number | null;
  cpu: number | null;
}

export interface SegmentRow extends SpanRow {
  segment_id: number;
  depth: number;
  cause: string;
  activity: string;
  slice: string | null;
}

type Span = Omit<PathSegment, 'startOffsetMs' | 'slices' | 'modules' | 'reasons' | 'recursionDepth'>;

export const threadOf = (row: ThreadRow): Omit<PathWaker, 'durationMs'> => ({
  utid: row.utid,
  tid: row.tid ?? undefined,
  upid: row.upid ?? undefined,
  threadName: row.thread,
  processName: row.process ?? undefined,
});

export const spanOf = (row: SpanRow): Span => ({
  ...threadOf(row),
  startTs: row.ts,
  dur: row.dur,
  durationMs: row.dur / 1e6,
  state: row.state ?? undefined,
  blockedFunction: row.blocked_function ?? undefined,
  ioWait: row.io_wait === null ? undefined : row.io_wait === 1,
  cpu: row.cpu ?? undefined,
});

/** Nests segments: those of one depth never overlap, so a segment's children are the next depth's within its time. */
export function wakeupChain(
  rows: SegmentRow[],
  startTs: string,
  { maxSegments = 160, segmentBudget = 16 }: { maxSegments?: number; segmentBudget?: number },
): { chain: PathSegment[]; count: number } {
  const segments = [...groupBy(rows, (row) => String(row.segment_id)).values()].map((parts) => ({
    parts,
    ...parts[0],
    offset: Number(BigInt(parts[0].ts) - BigInt(startTs)),
  }));
  let count = 0;
  const within = (depth: number, from: number, to: number): PathSegment[] =>
    segments
      .filter((segment) => segment.depth === depth && segment.offset >= from && segment.offset < to)
      .sort((a, b) => b.dur - a.dur)
      .slice(0, depth === 1 ? maxSegments : segmentBudget)
      .sort((a, b) => a.offset - b.offset)
      .map(({ parts, offset, ...row }) => {
        const children = within(depth + 1, offset, offset + row.dur);
        count++;
        return {
          ...spanOf(row),
          startOffsetMs: offset / 1e6,
          slices: distinct(parts.map(({ slice }) => slice ?? undefined)),
          modules: distinct(parts.map(({ activity }) => activity)),
          reasons: distinct(parts.map(({ cause }) => cause)),
          recursionDepth: depth - 1,
          ...(children.length > 0 && { children }),
        };
      });
  return { chain: within(1, 0, Infinity), count };
}
