// Reads the critical path of one trace from the tables of a profile Skill.
import type { Cause } from '../../../../schemas/generated/gates.js';
import type { Analysed } from '../../skills/present.js';
import { toRows, type Row } from '../../skills/rows.js';
import { FULL_DISPLAY, INITIAL_DISPLAY } from '../metric-keys.js';

export const NO_SLICE = '(no slice)';

/** The Skill and column that hold a metric's critical path. `share` is the part of all frames that the column covers. */
export interface ProfileSource {
  skillId: string;
  column: string;
  share: number;
}

/** Time in one call stack and state. */
export interface Piece {
  stack: string[];
  thread: string;
  state?: Cause['state'];
  blockedOn?: string;
  after?: string;
  before?: string;
  ms: number;
  /** For frames, the time in an average one of all frames. */
  overallMs: number;
  span: { ts: string; dur: number };
}

export interface TraceProfile {
  traceId: string;
  evidenceRefIds: { stacks: string; jit?: string };
  sql?: string;
  pieces: Piece[];
  jitMethods: number;
  /** The system's slices by name. */
  system: Map<string, { times: number; ms: number }>;
}

const LAUNCH_COLUMNS = new Map([
  [INITIAL_DISPLAY, 'ttid_ms'],
  [FULL_DISPLAY, 'ttfd_ms'],
  ['startup.total_ms', 'dur_ms'],
]);

export function profileFor(key: string): ProfileSource | undefined {
  const column = LAUNCH_COLUMNS.get(key);
  if (column) return { skillId: 'launch_profile', column, share: 1 };
  if (!/^(scrolling\.|gfxFrame)/.test(key) || /frame(_sample)?_count|TotalCount/.test(key)) return undefined;
  const percent = Number(/(?:[._]p|Time)(50|90|95|99)/.exec(key)?.[1] ?? 95);
  return { skillId: 'frame_profile', column: `p${percent}_ms`, share: 1 - percent / 100 };
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

const toPiece = (row: Row, column: string): Piece => ({
  stack: String(row.stack).split('\x1f'),
  thread: textOf(row.thread) ?? 'main',
  state: textOf(row.state) as Cause['state'],
  blockedOn: textOf(row.blocked_on),
  after: textOf(row.after_slice),
  before: textOf(row.before_slice),
  ms: Number(row[column]),
  overallMs: Number(row.all_ms ?? row[column]),
  span: { ts: String(row.span_ts), dur: Number(row.span_dur) },
});

/** Undefined if the trace lacks the launch or the frames. */
export function readProfile(
  traceId: string,
  { envelopes }: Analysed,
  column: string,
): TraceProfile | undefined {
  const [stacks, jit, system] = ['stacks', 'jit', 'system'].map((step) =>
    envelopes.find(({ meta }) => meta.stepId === step),
  );
  const [rows = [], [compiled] = [], slices = []] = [stacks, jit, system].map(
    (one) => one && toRows(one.data),
  );
  const pieces = rows.map((row) => toPiece(row, column)).filter(({ overallMs }) => overallMs > 0);
  if (!stacks || !pieces.some(({ ms }) => ms > 0)) return undefined;
  return {
    traceId,
    evidenceRefIds: { stacks: stacks.meta.evidenceRefId, jit: jit?.meta.evidenceRefId },
    sql: stacks.meta.sql,
    pieces,
    jitMethods: Number(compiled?.methods ?? 0),
    system: new Map(
      slices.map((row) => [
        `${String(row.process)} ${String(row.name)}`,
        { times: Number(row.times), ms: Number(row.typical_ms) },
      ]),
    ),
  };
}
