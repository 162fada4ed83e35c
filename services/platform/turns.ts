// Work that takes much memory waits its turn, so that many requests at once need no more than a few.
import { setImmediate } from 'node:timers/promises';

/** An input or a reply of more than this is large. */
export const LARGE_BYTES = 1 << 20;

const SLICE_MS = 50;

/** Hears of each part that some work is about to load. */
export type Weigh = (bytes: number) => Promise<void>;

export interface Turns {
  /** Resolves with the function that ends the turn. */
  take(tenantId: string, signal?: AbortSignal): Promise<() => void>;
  during<T>(tenantId: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
  /** The same for work on so many bytes, which begins at once if they are few. */
  ifLarge<T>(tenantId: string, bytes: number, work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
  /** The same for work that learns its size as it goes. It waits once its parts come to several large ones. */
  onceLarge<T>(
    tenantId: string,
    signal: AbortSignal | undefined,
    work: (weigh: Weigh) => Promise<T>,
  ): Promise<T>;
}

/** First come, first served, but a tenant that has had its share is passed over, and goes behind the others. */
export function createTurns(inAll: number, eachTenant: number): Turns {
  const waiting = new Map<string, Set<() => void>>();
  const holders: string[] = [];

  function admit(): void {
    for (const [tenantId, queue] of waiting) {
      if (holders.length === inAll) return;
      if (holders.filter((holder) => holder === tenantId).length === eachTenant) continue;
      const [begin] = queue;
      waiting.delete(tenantId);
      if (!begin) continue;
      queue.delete(begin);
      waiting.set(tenantId, queue);
      holders.push(tenantId);
      begin();
    }
  }

  const take: Turns['take'] = (tenantId, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const queue = waiting.get(tenantId) ?? new Set();
      const leave = (): void => void (queue.delete(begin) && reject(signal?.reason as Error));
      function begin(): void {
        signal?.removeEventListener('abort', leave);
        let hasEnded = false;
        resolve(() => {
          if (!hasEnded) holders.splice(holders.indexOf(tenantId), 1);
          hasEnded = true;
          // The next one begins after the server has looked at its sockets.
          globalThis.setImmediate(admit);
        });
      }
      signal?.addEventListener('abort', leave);
      waiting.set(tenantId, queue.add(begin));
      admit();
    });

  const during: Turns['during'] = async (tenantId, work, signal) => {
    const end = await take(tenantId, signal);
    return work().finally(end);
  };

  return {
    take,
    during,
    ifLarge: (tenantId, bytes, work, signal) =>
      bytes > LARGE_BYTES ? during(tenantId, work, signal) : work(),
    async onceLarge(tenantId, signal, work) {
      let total = 0;
      let end: (() => void) | undefined;
      return work(async (bytes) => {
        if ((total += bytes) > 4 * LARGE_BYTES) end ??= await take(tenantId, signal);
      }).finally(() => end?.());
    },
  };
}

/** A service's method that always waits its turn, since its size is known only once it has been read. */
export const inTurn =
  <Caller extends { tenantId: string }, Args extends unknown[], T>(
    turns: Turns,
    method: (caller: Caller, ...args: Args) => Promise<T>,
  ) =>
  (caller: Caller, ...args: Args): Promise<T> =>
    turns.during(caller.tenantId, () => method(caller, ...args));

/** Shared, so that the time of loops within loops and of one after another adds up. */
let lastPause = 0;

/** `items.map`, letting the server answer other requests whenever it has computed for a while. */
export async function mapInSlices<T, R>(items: T[], work: (item: T) => R | Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    results.push(await work(item));
    if (performance.now() - lastPause > SLICE_MS)
      lastPause = await setImmediate().then(() => performance.now());
  }
  return results;
}
