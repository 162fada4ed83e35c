import { setTimeout as sleep } from 'node:timers/promises';
import { CodedError } from './errors.js';

const PATIENCE_MS = 60_000;
const PAUSE_MS = 1000;

const MESSAGES = {
  database_unavailable: 'The database cannot be reached. Try again shortly.',
  storage_unavailable: 'The file store cannot be reached. Try again shortly.',
  insufficient_storage: "The database's disk is full. Delete something or add space, then try again.",
};

/** A store is away, or full. It is no CodedError, since those are recorded as what is wrong with a trace or a run. */
export class Outage extends Error {
  constructor(
    readonly code: keyof typeof MESSAGES,
    cause: unknown,
  ) {
    super(MESSAGES[code], { cause });
  }

  /** As a caller is told of it. */
  toCoded(): CodedError {
    return new CodedError(this.code, this.message, { retryable: true });
  }
}

/** For `catch`, where the work will be done later anyway. */
export function ignoreOutage(error: unknown): undefined {
  if (!(error instanceof Outage)) throw error;
}

/** Repeats `work` through an outage as short as a restart. */
export async function outlast<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let giveUpAt: number | undefined; ; signal.throwIfAborted()) {
    try {
      return await work();
    } catch (error) {
      giveUpAt ??= performance.now() + PATIENCE_MS;
      if (!(error instanceof Outage) || performance.now() > giveUpAt) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
