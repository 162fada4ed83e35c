// Reads the critical path of one trace from the tables of a profile Skill.
import type { Cause } from '../../../../schemas/generated/gates/gates.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import { toRows, type Row } from '../../../analysis/skills/rows.js';

export const NO_SLICE = '(no slice)';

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
