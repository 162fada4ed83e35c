// Runs a function where a large input can neither stall the server nor fill its memory. That takes a process: a
// thread that runs out of memory inside JSON.parse ends all the others.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { ErrorCode } from './error-codes.js';
import { CodedError } from './errors.js';
import { createTurns } from './turns.js';

const MAX_HEAP_MB = 400;

export interface Call {
  /** The URL of the module that exports it. */
  module: string;
  name: string;
  args: unknown[];
}

export interface Reply {
  value?: unknown;
  refusal?: { code: ErrorCode; message: string; fields: CodedError['fields'] };
  fault?: { message: string; code?: string };
}

/** Whose work it is. */
export interface Caller {
  tenantId: string;
  signal?: AbortSignal;
}

const turns = createTurns(1, 1);

/**
 * Calls the one function in `exported`, which the module at `module` must export under that name. One such call runs at a time.
 * `tooLarge` gives what to throw if it runs out of memory.
 */
export function offload<Args extends unknown[], Result>(
  { tenantId, signal }: Caller,
  tooLarge: () => CodedError,
  module: string,
  exported: Record<string, (...args: Args) => Promise<Result>>,
  ...args: Args
): Promise<Result> {
  // A function's own name may change when the command is bundled.
  const [name = ''] = Object.keys(exported);
  async function run(): Promise<Result> {
    const child = fork(new URL('./offloaded.js', import.meta.url), {
      execArgv: [`--max-old-space-size=${MAX_HEAP_MB}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      signal,
    });
    let reply: Reply | undefined;
    child.once('message', (message: Reply) => (reply = message));
    child.send({ module, name, args } satisfies Call);
    const [exitCode, endedBy] = (await once(child, 'close').catch((error: unknown) => {
      signal?.throwIfAborted();
      throw error;
    })) as [number | null, string | null];
    if (reply?.refusal) throw new CodedError(reply.refusal.code, reply.refusal.message, reply.refusal.fields);
    if (reply?.fault) throw Object.assign(new Error(reply.fault.message), { code: reply.fault.code });
    if (reply) return reply.value as Result;
    // V8 aborts at its limit, which Windows reports as 134.
    throw endedBy === 'SIGABRT' || exitCode === 134
      ? tooLarge()
      : new Error(`${name} ended with ${endedBy ?? exitCode}`);
  }
  return turns.during(tenantId, run, signal);
}
