import { CodedError } from '../platform/errors.js';
import type { RunContext } from '../runs/index.js';

/** Gives a run less time than runs have in general. */
export async function within<T>(
  ms: number,
  { run, signal }: RunContext,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = AbortSignal.timeout(Math.max(0, Number(run.started_at) + ms - Date.now()));
  try {
    return await work(AbortSignal.any([signal, deadline]));
  } catch (error) {
    if (!deadline.aborted) throw error;
    throw new CodedError('run_deadline_exceeded', `It was stopped after ${ms / 60_000} minutes.`);
  }
}
