import { totalmem } from 'node:os';
import type { TraceStats } from '../../schemas/generated/traces.js';
import type { Actor } from '../access/index.js';
import type { Engine } from '../analysis/engine/engine.js';
import type { Database } from '../platform/db/database.js';
import { countTraces, tracesWithHashes, type TraceRow } from './queries.js';

/** A workspace's view of what this process holds in memory. */
export interface LoadedTraces {
  stats(actor: Actor): Promise<Omit<TraceStats, 'leases'>>;
  unload(actor: Actor): Promise<{ cleanedProcessors: number; traceCount: number }>;
}

export function createLoadedTraces({ db, engine }: { db: Database; engine: Engine }): LoadedTraces {
  const hashesOf = (items: { sha256: string }[]): string[] => items.map(({ sha256 }) => sha256);
  const loadedRows = (actor: Actor): Promise<TraceRow[]> => {
    const { loaded, native } = engine.stats(actor.tenantId);
    return db.scoped(actor, (tx) => tracesWithHashes(tx, hashesOf([...loaded, ...native])));
  };

  return {
    async stats(actor) {
      const rows = await loadedRows(actor);
      const metadataCount = await db.scoped(actor, countTraces);
      const { budgetBytes, committedBytes, queueLength, loaded } = engine.stats(actor.tenantId);
      const items = loaded.flatMap(({ sha256, bytes, busy }) => {
        const row = rows.find((candidate) => candidate.sha256 === sha256);
        return row
          ? [{ traceId: row.id, status: busy ? ('busy' as const) : ('ready' as const), rssBytes: bytes }]
          : [];
      });
      return {
        ramBudget: {
          enabled: true,
          totalMemoryBytes: totalmem(),
          budgetBytes,
          observedProcessorRssBytes: items.reduce((sum, { rssBytes }) => sum + rssBytes, 0),
          availableForNewLeaseBytes: budgetBytes - committedBytes,
          activeProcessorCount: items.length,
        },
        processors: { count: items.length, traceIds: rows.map(({ id }) => id), queueLength, items },
        traces: {
          count: rows.length,
          metadataCount,
          items: rows.map(({ id, filename, created_at }) => ({
            id,
            filename,
            status: 'ready',
            uploadTime: created_at.toISOString(),
          })),
        },
      };
    },

    async unload(actor) {
      const rows = await loadedRows(actor);
      return { cleanedProcessors: engine.unload(actor.tenantId, hashesOf(rows)), traceCount: rows.length };
    },
  };
}
