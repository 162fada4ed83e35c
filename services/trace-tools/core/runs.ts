import type { Diagnostic, SkillRun } from '../../../schemas/generated/skills.js';
import { CodedError } from '../../platform/errors.js';

/** Runs a Skill on the trace at hand, be it stored or a local file. */
export type RunSkill = (skillId: string, params: Record<string, unknown>) => Promise<SkillRun>;

/** A tool reshapes a Skill's tables, so it cannot do without any of them. */
export async function runWhole(run: RunSkill, ...request: Parameters<RunSkill>): Promise<SkillRun> {
  const result = await run(...request);
  const failure = result.diagnostics.find(({ id }) => id.startsWith('step_failed_'));
  if (failure)
    throw new CodedError('tool_failed', `${result.skillId} cannot analyse this trace. ${failure.message}`);
  return result;
}

/** A step's rows, in the shape that its SQL gives them. None if it was skipped. */
export const rowsIn = <Row>({ sections }: SkillRun, stepId: string): Row[] =>
  (sections[stepId]?.data ?? []) as Row[];

export const evidenceIn = (...runs: SkillRun[]): string[] =>
  runs.flatMap(({ envelopes }) => envelopes.map(({ meta }) => meta.evidenceRefId));

export const inWords = ({ message, suggestions = [] }: Diagnostic): string =>
  [message, ...suggestions].join(' ');

export const share = (part: number, whole: number): number => (100 * part) / whole;

type Window = { startTs?: number | string; endTs?: number | string };

/** The Skill parameters for a window of trace time. */
export function windowParams({ startTs, endTs }: Window): Record<string, unknown> {
  if (startTs !== undefined && endTs !== undefined && BigInt(endTs) <= BigInt(startTs))
    throw new CodedError('invalid_request', 'The window must end after it starts.');
  return { start_ts: startTs, end_ts: endTs };
}
