// Stores and deletes traces, several together or not at all.
import { randomUUID } from 'node:crypto';
import type { MappingSummary, Quality, Tags } from '../../schemas/generated/common.js';
import { requirePermission, type Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import { checkMapping, traceMapping } from '../mappings/core/index.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { StagedBlob } from '../platform/blobs/staging.js';
import { distinct } from '../platform/collections.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { ignoreOutage } from '../platform/outage.js';
import { admitBytes } from '../quotas/index.js';
import { runsHolding } from '../runs/index.js';
import { blockingLeases, drainLeases } from './leases.js';
import type { TraceRow } from './queries.js';

const MAX_FILENAME_LENGTH = 255;

/** A file that has proved to be an R8 mapping. It is stored with the traces that name it, and goes with the last. */
export interface NewMapping {
  staged: StagedBlob;
  summary: MappingSummary;
}

/** A file that the engine has accepted, and that has no row yet. */
export interface NewTrace {
  id: string;
  filename: string;
  staged: StagedBlob;
  quality: Quality;
  mapping?: NewMapping;
  tags?: Tags;
}

/** What is stored or deleted in the same transaction as its traces. */
export interface Owner {
  buildId: string;
  /** Returns the bytes that it stored. It runs before the traces are stored, and after they are deleted. */
  write(tx: Tx): Promise<number | void>;
}

export interface TraceStorage {
  /** Refuses a file that is no trace. */
  inspect(actor: Actor, file: Omit<NewTrace, 'id' | 'quality'>, signal?: AbortSignal): Promise<NewTrace>;
  /** Refuses a file that is no mapping. */
  inspectMapping(actor: Actor, filename: string, staged: StagedBlob): Promise<NewMapping>;
  keep(actor: Actor, traces: NewTrace[], owner?: Owner): Promise<TraceRow[]>;
  /** `lock` finds the rows and locks them. */
  removeAll(actor: Actor, lock: (tx: Tx) => Promise<TraceRow[]>, owner?: Owner): Promise<void>;
}

export const displayName = (filename: string): string =>
  [...filename.replaceAll(/\p{Cc}/gu, '')].slice(-MAX_FILENAME_LENGTH).join('') || 'trace';

/** The refusal is returned rather than thrown, so that the draining of the traces' leases commits. */
async function refusalIfInUse(tx: Tx, actor: Actor, rows: TraceRow[], owner?: Owner) {
  const traceIds = rows.map(({ id }) => id);
  const buildIds = [owner?.buildId, ...rows.map(({ build_id }) => build_id ?? undefined)];
  const activeRuns = await runsHolding(tx, { traceIds, buildIds });
  // Only in a team may a viewer be somebody else's.
  if (!actor.isLocal) await drainLeases(tx, 'trace_id', ...traceIds);
  const blockedLeases = actor.isLocal ? [] : await blockingLeases(tx, traceIds);
  if (activeRuns.length === 0 && blockedLeases.length === 0) return undefined;
  const message = activeRuns.length
    ? `A run is using this ${owner ? 'build' : 'trace'}. Wait for it, or cancel it.`
    : `A viewer has ${owner ? 'a trace of this build' : 'this trace'} open, and is now being closed. Try again shortly.`;
  return new CodedError('trace_in_use', message, { activeRuns, blockedLeases });
}

export interface TraceDependencies {
  db: Database;
  blobs: Blobs;
  analysis: Analysis;
}

export function createTraceStorage({ db, blobs, analysis }: TraceDependencies): TraceStorage {
  return {
    async inspect(actor, { filename, staged, mapping }, signal) {
      const { tenantId } = actor;
      const twin = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('traces')
          .select('quality')
          .where('sha256', '=', staged.sha256)
          .where('mapping_sha256', 'is not distinct from', mapping?.staged.sha256 ?? null)
          .where('analysis_version', '=', analysis.version)
          .limit(1)
          .executeTakeFirst(),
      );
      const file = { tenantId, ...staged, mapping: mapping && traceMapping({ tenantId, ...mapping.staged }) };
      const quality = twin?.quality ?? (await analysis.inspect(file, signal));
      return { id: randomUUID(), filename: displayName(filename), staged, quality, mapping };
    },

    inspectMapping: async ({ tenantId }, filename, staged) => ({
      staged,
      summary: await checkMapping({ tenantId, ...staged }, displayName(filename || 'mapping')),
    }),

    keep(actor, traces, owner) {
      const files = [...traces, ...distinct(traces.map(({ mapping }) => mapping))].map(
        ({ staged }) => staged,
      );
      const values = traces.map(({ id, filename, staged, quality, mapping, tags = {} }) => ({
        id,
        user_id: actor.userId,
        filename,
        sha256: staged.sha256,
        size_bytes: staged.sizeBytes,
        quality: JSON.stringify(quality),
        analysis_version: analysis.version,
        build_id: owner?.buildId,
        mapping: mapping && JSON.stringify(mapping.summary),
        mapping_sha256: mapping?.staged.sha256,
        tags: JSON.stringify(tags),
      }));
      return blobs.keep(actor, files, async (tx) => {
        const ownBytes = (await owner?.write(tx)) ?? 0;
        const rows =
          values.length > 0 ? await tx.insertInto('traces').values(values).returningAll().execute() : [];
        await admitBytes(
          tx,
          actor,
          files.reduce((bytes, { sizeBytes }) => bytes + sizeBytes, ownBytes),
        );
        return rows;
      });
    },

    async removeAll(actor, lock, owner) {
      const { rows, refusal } = await db.scoped(actor, async (tx) => {
        const found = await lock(tx);
        if (found.some(({ user_id }) => user_id !== actor.userId))
          requirePermission(actor, 'trace:delete_any');
        const inUse = await refusalIfInUse(tx, actor, found, owner);
        if (inUse) return { rows: [], refusal: inUse };
        await tx
          .deleteFrom('traces')
          .where('id', 'in', ['', ...found.map(({ id }) => id)])
          .execute();
        await owner?.write(tx);
        return { rows: found };
      });
      if (refusal) throw refusal;
      // The traces are gone either way. Upkeep removes a file that cannot be removed now.
      for (const sha256 of distinct(rows.flatMap((row) => [row.sha256, row.mapping_sha256 ?? undefined])))
        if (await blobs.release(actor, sha256).catch(ignoreOutage))
          analysis.engine.unload(actor.tenantId, [sha256]);
    },
  };
}
