import { CodedError } from '../platform/errors.js';
import { Outage, outlast } from '../platform/outage.js';
import type { RunContext } from './kind.js';

const ATTEMPTS_BEFORE_SKIPPING = 3;

/**
 * For a run's work on one of its traces. A fault of the server's may pass, so the run is tried again. One that stays
 * costs only this trace.
 */
export const outlastFaults = <T>(
  { run, signal }: Pick<RunContext, 'run' | 'signal'>,
  work: () => Promise<T>,
): Promise<T> =>
  outlast(work, signal).catch((error: unknown) => {
    const isExplained = error instanceof CodedError || error instanceof Outage;
    if (isExplained || run.attempt < ATTEMPTS_BEFORE_SKIPPING) throw error;
    throw new CodedError('unhandled_error', 'The server failed on this trace. Its log has the cause.');
  });
