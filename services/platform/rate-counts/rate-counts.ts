import { groupBy } from '../collections.js';
import type { Database } from '../db/database.js';
import { sha256 } from '../hash.js';
import { addHits, type Hits } from './privileged.js';

export interface Count {
  /** The hits in this window, up to and including the caller's. */
  current: number;
  /** Milliseconds until the window ends. */
  ttl: number;
}

/** Counts `hits` in a fixed window that all servers share. Zero hits only reads. */
export type CountHits = (key: string, hits: number, windowMs: number) => Promise<Count>;

interface Waiting extends Hits {
  resolve(count: Count): void;
  reject(error: unknown): void;
}

const hitsOf = (callers: Hits[]): number => callers.reduce((sum, { hits }) => sum + hits, 0);

/** Exact, and cheap under load: one statement is in flight at a time, and the next carries all that came meanwhile. */
export function sharedCounts(db: Database): CountHits {
  const waiting: Waiting[] = [];
  let isSending = false;

  async function send(callers: Waiting[]): Promise<void> {
    const byKey = groupBy(callers, ({ key }) => key);
    const added = [...byKey].map(([key, own]) => ({ key, hits: hitsOf(own), windowMs: own[0].windowMs }));
    for (const { key, hits, ttl } of await addHits(db, added)) {
      const own: Waiting[] = byKey.get(key) ?? [];
      let current = hits - hitsOf(own);
      for (const caller of own) caller.resolve({ current: (current += caller.hits), ttl });
    }
  }

  async function sendAll(): Promise<void> {
    isSending = true;
    while (waiting.length > 0) {
      const callers = waiting.splice(0);
      await send(callers).catch((error: unknown) => callers.forEach((caller) => caller.reject(error)));
    }
    isSending = false;
  }

  return (key, hits, windowMs) =>
    new Promise((resolve, reject) => {
      waiting.push({ key: sha256(key), hits, windowMs, resolve, reject });
      if (!isSending) void sendAll();
    });
}
