import { LRUCache } from 'lru-cache';
import type { SkillResult } from '../analysis/skills/result.js';
import { cacheLookUps } from '../platform/counters.js';
import { isForeignKeyViolation, type Database, type Scope } from '../platform/db/database.js';
import { ignoreOutage } from '../platform/outage.js';

declare module '../platform/db/stored.js' {
  interface Stored {
    skillResult: SkillResult;
  }
}

/** Parameters can vary without end, so each trace keeps only its latest results. */
const MAX_RESULTS_PER_TRACE = 200;

type Cached = { id: string; sha256: string };

const recentKey = ({ tenantId }: Scope, { id }: Cached, key: string): string => `${tenantId} ${id} ${key}`;

export interface ResultCache {
  /** Callers may get the very object that was put, so none may change it. */
  get(scope: Scope, trace: Cached, key: string): Promise<SkillResult | undefined>;
  put(scope: Scope, trace: Cached, key: string, result: SkillResult): Promise<void>;
}

/** Shared by a tenant's workspaces, and removed with the trace's blob. Check access to the trace first. */
export function createResultCache(db: Database): ResultCache {
  // A result is often wanted again at once. Under a trace's id, it is out of reach when that trace is deleted.
  const recent = new LRUCache<string, SkillResult>({ maxSize: 16e6, ttl: 60_000, ttlAutopurge: true });

  async function stored(scope: Scope, traceSha256: string, key: string): Promise<SkillResult | undefined> {
    const row = await db.scoped(scope, (tx) =>
      tx
        .selectFrom('skill_results')
        .select('result')
        .where('trace_sha256', '=', traceSha256)
        .where('cache_key', '=', key)
        .executeTakeFirst(),
    );
    return row?.result;
  }

  return {
    async get(scope, trace, key) {
      const result = recent.get(recentKey(scope, trace, key)) ?? (await stored(scope, trace.sha256, key));
      cacheLookUps.inc({ cache: 'results', outcome: result ? 'hit' : 'miss' });
      return result;
    },

    async put(scope, trace, key, result) {
      const [traceSha256, json] = [trace.sha256, JSON.stringify(result)];
      try {
        await db.scoped(scope, async (tx) => {
          await tx
            .insertInto('skill_results')
            .values({ trace_sha256: traceSha256, cache_key: key, result: json })
            .onConflict((row) => row.doNothing())
            .execute();
          const surplus = tx
            .selectFrom('skill_results')
            .select('cache_key')
            .where('trace_sha256', '=', traceSha256)
            .orderBy('created_at', 'desc')
            .offset(MAX_RESULTS_PER_TRACE);
          await tx
            .deleteFrom('skill_results')
            .where('trace_sha256', '=', traceSha256)
            .where('cache_key', 'in', surplus)
            .execute();
        });
        // Only now, since the database refuses the results of a trace that has no file, and those may change.
        recent.set(recentKey(scope, trace, key), result, { size: json.length });
      } catch (error) {
        // The trace was deleted while it was being analysed, or a store cannot take the result. It is good all the same.
        if (!isForeignKeyViolation(error)) ignoreOutage(error);
      }
    },
  };
}
