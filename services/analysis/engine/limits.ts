import type { Config } from '../../platform/config.js';
import { CodedError } from '../../platform/errors.js';
import type { ResultLimits } from './calls.js';
import { PAGE_BYTES } from './host-imports.js';
import type { Deadline } from './thread.js';

export const MIB = 1 << 20;
export const WASM_MAX_BYTES = 2 ** 32 - PAGE_BYTES;
/** A generous guess at an instance's memory per byte of trace. Work that outgrows it is run again. */
export const BYTES_PER_TRACE_BYTE = 16;

const deadline = (ms: number, what: string, setting: string): Deadline => ({
  ms,
  error: () =>
    new CodedError('query_timeout', `${what} was stopped after ${ms} ms. Reduce it, or raise ${setting}.`),
});

export const deadlinesOf = (limits: Config['engine']): Record<'load' | 'query', Deadline> => ({
  load: deadline(limits.loadTimeoutMs, 'Loading the trace', 'SMARTPERFETTO_LOAD_TIMEOUT_MS'),
  query: deadline(limits.queryTimeoutMs, 'The query', 'SMARTPERFETTO_QUERY_TIMEOUT_MS'),
});

export const resultLimitsOf = (limits: Config['engine']): ResultLimits => ({
  maxRows: limits.maxResultRows,
  maxBytes: limits.maxResultBytes,
});

/** Calls `stop` if the deadline passes, or a signal aborts, before `work` ends. That must make it fail. */
export async function stoppable<T>(
  work: () => Promise<T>,
  { ms, error }: Deadline,
  signals: AbortSignal[],
  stop: (reason: Error) => void,
): Promise<T> {
  for (const signal of signals) signal.throwIfAborted();
  const timer = setTimeout(() => stop(error()), ms);
  const onAbort = ({ target }: Event): void => stop((target as AbortSignal).reason as Error);
  for (const signal of signals) signal.addEventListener('abort', onAbort);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal.removeEventListener('abort', onAbort);
  }
}
