import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from '@fastify/rate-limit';
import type { Count, CountHits } from '../services/platform/rate-counts/rate-counts.js';

type Callback = (error: Error | null, count?: Count) => void;

/** A limit's options, as the library passes them on. One that belongs to no route needs a `nameSpace`. */
interface Limit {
  nameSpace?: string;
  routeInfo?: { method?: string | string[]; url?: string };
}

/** A store for @fastify/rate-limit whose counts all servers share. */
export const sharedStore = (countHits: CountHits): FastifyRateLimitStoreCtor =>
  class SharedStore implements FastifyRateLimitStore {
    readonly #name: string;

    constructor(limit: object) {
      const { nameSpace, routeInfo }: Limit = limit;
      this.#name = JSON.stringify([nameSpace, routeInfo?.method, routeInfo?.url]);
    }

    #count(key: string, hits: number, done: Callback, windowMs: number): void {
      countHits(this.#name + key, hits, windowMs).then((count) => done(null, count), done);
    }

    incr(key: string, done: Callback, windowMs: number): void {
      this.#count(key, 1, done, windowMs);
    }

    read(key: string, done: Callback, windowMs: number): void {
      this.#count(key, 0, done, windowMs);
    }

    child(limit: object): SharedStore {
      return new SharedStore(limit);
    }
  };
