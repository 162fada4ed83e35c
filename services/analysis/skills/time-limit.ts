import { createContext, Script } from 'node:vm';

// The script only calls our own function. It is there for its timeout, the one way to stop synchronous code.
const CALL = new Script('work()');
let context: object | undefined;

/** Runs synchronous work on what a user wrote, such as a regular expression, and gives up after `ms`. */
export function withinTime<T>(ms: number, work: () => T, otherwise: () => T): T {
  if (ms < 1) return otherwise();
  const sandbox = Object.assign((context ??= createContext()), { work });
  try {
    return CALL.runInContext(sandbox, { timeout: Math.floor(ms) }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return otherwise();
  } finally {
    Object.assign(sandbox, { work: undefined });
  }
}

/** The same for many pieces of work, which have `totalMs` between them and `eachMs` at most. */
export function timeBudget(totalMs: number, eachMs = totalMs): <T>(work: () => T, otherwise: () => T) => T {
  let leftMs = totalMs;
  return (work, otherwise) => {
    const allowedMs = Math.min(leftMs, eachMs);
    // Work that is stopped never gets to say what it took.
    let spentMs = allowedMs;
    const timed = () => {
      const startedAt = performance.now();
      try {
        return work();
      } finally {
        spentMs = performance.now() - startedAt;
      }
    };
    try {
      return withinTime(allowedMs, timed, otherwise);
    } finally {
      leftMs -= spentMs;
    }
  };
}
