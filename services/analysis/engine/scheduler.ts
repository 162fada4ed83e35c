import type { EngineThread, Resident } from './thread.js';

/** Each instance reserves gigabytes of address space, so their number is bounded as well as their size. */
const MAX_RESIDENTS_PER_THREAD = 16;

export interface Claim {
  tenantId: string;
  /** The loaded instance that the work needs. */
  key: string;
  /** The most memory that the work may use, that instance included. */
  bytes: number;
}

type Thread = Pick<EngineThread, 'residents' | 'evict'>;

interface Waiting<T> extends Claim {
  since: number;
  resolve(thread: T): void;
  reject(reason: unknown): void;
}

/**
 * Decides which work gets which thread, within a memory budget. The last thread is a spare, for a
 * tenant with nothing running while others hold all the rest, so one tenant cannot stall another.
 */
export class Scheduler<T extends Thread> {
  readonly #running = new Map<T, Claim>();
  /** In the order in which tenants get their turn. */
  readonly #queues = new Map<string, Waiting<T>[]>();
  readonly #releasedAt = new Map<T, number>();
  #wakeUp?: NodeJS.Timeout;
  #heldBytes = 0;

  constructor(
    readonly threads: T[],
    readonly budgetBytes: number,
  ) {}

  acquire(claim: Claim, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#dequeue(waiting);
        waiting.reject(signal?.reason);
        this.#dispatch();
      };
      const waiting: Waiting<T> = {
        ...claim,
        since: performance.now(),
        reject,
        resolve(thread) {
          signal?.removeEventListener('abort', leave);
          resolve(thread);
        },
      };
      signal?.addEventListener('abort', leave, { once: true });
      const queue = this.#queues.get(claim.tenantId) ?? [];
      queue.push(waiting);
      this.#queues.set(claim.tenantId, queue);
      this.#dispatch();
    });
  }

  release(thread: T): void {
    this.#running.delete(thread);
    this.#releasedAt.set(thread, performance.now());
    this.#dispatch();
  }

  rejectWaiting(reason: Error): void {
    for (const waiting of [...this.#queues.values()].flat()) waiting.reject(reason);
    this.#queues.clear();
    clearTimeout(this.#wakeUp);
  }

  get waiting(): number {
    return [...this.#queues.values()].flat().length;
  }

  waitingFor(tenantId: string): number {
    return this.#queues.get(tenantId)?.length ?? 0;
  }

  isInUse(thread: T, key: string): boolean {
    return this.#running.get(thread)?.key === key;
  }

  /** Memory that is set aside for instances outside the pool. */
  get heldBytes(): number {
    return this.#heldBytes;
  }

  /** How much more can be set aside now, leaving room for running work and for any work that waits. */
  get holdableBytes(): number {
    const idle = this.#idleResidents().reduce((sum, { bytes }) => sum + bytes, 0);
    const largestWaiting = [...this.#queues.values()]
      .flat()
      .reduce((most, { bytes }) => Math.max(most, bytes), 0);
    return this.budgetBytes - Math.max(this.committedBytes - idle, this.#heldBytes + largestWaiting);
  }

  /** Sets memory aside, at most `holdableBytes`, or gives it back if `bytes` is negative. */
  hold(bytes: number): void {
    this.#heldBytes += bytes;
    for (const { thread, key } of this.#idleResidents())
      if (this.committedBytes > this.budgetBytes) thread.evict([key]);
    this.#dispatch();
  }

  /** What running work may use, what idle instances hold, and what is set aside. */
  get committedBytes(): number {
    let bytes = this.#heldBytes;
    for (const thread of this.threads) {
      bytes += this.#running.get(thread)?.bytes ?? 0;
      for (const [key, resident] of thread.residents) if (!this.isInUse(thread, key)) bytes += resident.bytes;
    }
    return bytes;
  }

  #dispatch(): void {
    clearTimeout(this.#wakeUp);
    while (this.#startNext());
  }

  #startNext(): boolean {
    const runningFor = (tenantId: string): number =>
      [...this.#running.values()].filter((claim) => claim.tenantId === tenantId).length;
    const queues = [...this.#queues].sort(([a], [b]) => runningFor(a) - runningFor(b));
    let nextWakeUp = Infinity;

    for (const [tenantId, queue] of queues) {
      const slots = this.threads.length - (runningFor(tenantId) > 0 ? 1 : 0);
      if (this.#running.size >= slots) continue;
      for (const waiting of queue.slice(0, this.threads.length)) {
        const placement = this.#place(waiting);
        if (typeof placement === 'number') {
          nextWakeUp = Math.min(nextWakeUp, placement);
          continue;
        }
        // Nothing overtakes work that waits for memory, or large traces would never get their turn.
        if (!this.#makeRoom(placement, waiting)) return false;
        this.#running.set(placement, waiting);
        this.#dequeue(waiting);
        if (this.#queues.delete(tenantId)) this.#queues.set(tenantId, queue);
        waiting.resolve(placement);
        return true;
      }
    }
    if (nextWakeUp < Infinity) this.#wakeUp = setTimeout(() => this.#dispatch(), nextWakeUp);
    return false;
  }

  /** An idle thread, or how many more milliseconds to wait for a busy one that has the trace loaded. */
  #place({ key, since }: Waiting<T>): T | number {
    const idle = this.threads.filter((thread) => !this.#running.has(thread));
    const holder = idle.find((thread) => thread.residents.has(key));
    if (holder) return holder;
    // Waiting as long as a second load would take costs at most twice the better choice.
    const loadMs = Math.max(...this.threads.map((thread) => thread.residents.get(key)?.loadMs ?? 0));
    const patience = since + loadMs - performance.now();
    if (patience > 0) return patience;
    // A thread that was just released is likely to be asked for the same trace again.
    const age = (thread: T): number =>
      thread === this.threads.at(-1) ? Number.MAX_VALUE : (this.#releasedAt.get(thread) ?? 0);
    return idle.reduce((best, thread) => (age(thread) < age(best) ? thread : best));
  }

  /** The instances of idle threads, least recently used first. */
  #idleResidents(): (Resident & { thread: T; key: string })[] {
    return this.threads
      .filter((thread) => !this.#running.has(thread))
      .flatMap((thread) => [...thread.residents].map(([key, resident]) => ({ thread, key, ...resident })))
      .sort((a, b) => a.lastUsed - b.lastUsed);
  }

  /** Evicts idle instances until the claim fits, if it can. */
  #makeRoom(target: T, claim: Claim): boolean {
    const evictable = this.#idleResidents().filter(
      ({ thread, key }) => thread !== target || key !== claim.key,
    );
    let excess =
      this.committedBytes - (target.residents.get(claim.key)?.bytes ?? 0) + claim.bytes - this.budgetBytes;
    if (excess > evictable.reduce((sum, { bytes }) => sum + bytes, 0)) return false;
    for (const { thread, key, bytes } of evictable) {
      const crowded =
        thread === target &&
        !target.residents.has(claim.key) &&
        target.residents.size >= MAX_RESIDENTS_PER_THREAD;
      if (excess <= 0 && !crowded) continue;
      thread.evict([key]);
      excess -= bytes;
    }
    return true;
  }

  #dequeue(waiting: Waiting<T>): void {
    const queue = this.#queues.get(waiting.tenantId) ?? [];
    const index = queue.indexOf(waiting);
    if (index >= 0) queue.splice(index, 1);
    if (queue.length === 0) this.#queues.delete(waiting.tenantId);
  }
}
