import type { Worker } from 'node:worker_threads';
import { CodedError } from '../../platform/errors.js';
import { takeWorker } from './head-start.js';
import type { WorkerMethods, WorkerReply, WorkerSetup } from './protocol.js';

export interface Deadline {
  ms: number;
  error: () => CodedError;
}

export interface Resident {
  tenantId: string;
  sha256: string;
  bytes: number;
  loadMs: number;
  lastUsed: number;
}

/** One worker thread and the traces that it keeps loaded. It starts on first use, and again after a stop. */
export class EngineThread {
  readonly residents = new Map<string, Resident>();
  #worker?: Worker;
  #pending: { resolve(value: unknown): void; reject(error: unknown): void }[] = [];

  constructor(readonly setup: WorkerSetup) {}

  get started(): boolean {
    return this.#worker !== undefined;
  }

  async call<M extends keyof WorkerMethods>(
    method: M,
    argument: Parameters<WorkerMethods[M]>[0],
    deadline?: Deadline,
  ): Promise<Awaited<ReturnType<WorkerMethods[M]>>> {
    const timer = deadline && setTimeout(() => void this.stop(deadline.error()), deadline.ms);
    try {
      const reply = await new Promise<unknown>((resolve, reject) => {
        this.#pending.push({ resolve, reject });
        (this.#worker ??= this.#start()).postMessage({ method, argument });
      });
      return reply as Awaited<ReturnType<WorkerMethods[M]>>;
    } finally {
      clearTimeout(timer);
    }
  }

  evict(keys: string[]): void {
    const held = keys.filter((key) => this.residents.delete(key));
    // This fails only when the thread is stopped, which frees the memory as well.
    if (held.length > 0) this.call('evict', held).catch(() => undefined);
  }

  /** A call into Wasm cannot be interrupted, so stopping work means ending the thread. */
  async stop(reason: unknown): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    this.residents.clear();
    for (const call of this.#pending.splice(0)) call.reject(reason);
    await worker?.terminate();
  }

  #start(): Worker {
    const worker = takeWorker();
    worker.postMessage(this.setup);
    worker.on('message', (reply: WorkerReply) => {
      const call = worker === this.#worker ? this.#pending.shift() : undefined;
      if ('value' in reply) return call?.resolve(reply.value);
      const { code, message } = reply.error;
      call?.reject(code ? new CodedError(code, message) : new Error(message));
    });
    worker.on('error', (error) => {
      if (worker === this.#worker) void this.stop(error);
    });
    return worker;
  }
}
