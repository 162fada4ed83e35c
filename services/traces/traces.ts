import type { Readable } from 'node:stream';
import type { Quality } from '../../schemas/generated/common.js';
import type { Trace, TracePage } from '../../schemas/generated/traces.js';
import type { Actor } from '../access/index.js';
import type { TraceFile } from '../analysis/engine/session.js';
import type { StagedBlob } from '../platform/blobs/staging.js';
import type { ByteRange } from '../platform/blobs/store.js';
import { asId } from '../platform/db/database.js';
import type { PageRequest } from '../platform/db/paging.js';
import { withinTraceQuota } from '../quotas/index.js';
import { externalRecord, externalTrace, rpcPortOf } from './external.js';
import {
  countTraces,
  findTrace,
  pageOfTraces,
  traceNotFound,
  type TraceFilter,
  type TraceRow,
} from './queries.js';
import { selectTraces, type SelectedTrace, type Selection, type SelectionRules } from './selection.js';
import { createTraceStorage, displayName, type TraceDependencies, type TraceStorage } from './storage.js';
import { storedFile } from './stored-file.js';
import { changeTags, inKeyOrder, parseTags } from './tags.js';

export interface Upload {
  filename: string;
  content: AsyncIterable<Uint8Array>;
  /** The size that the sender announced, if any. */
  expectedBytes?: number;
  /** It was sent as the R8 mapping of the traces beside it. */
  isMapping?: boolean;
}

/** A trace that the actor may read, as analysis needs it. */
export interface StoredTrace extends TraceFile {
  id: string;
  filename: string;
  quality: Quality;
  read(range?: ByteRange): Promise<Readable>;
}

export interface Traces extends TraceStorage {
  /** Takes a trace, or one trace and its mapping in either order. `tags` gives KEY=VALUE texts once all has been read. */
  upload(
    actor: Actor,
    sent: Upload | AsyncIterable<Upload>,
    signal?: AbortSignal,
    tags?: () => string[],
  ): Promise<Trace>;
  /** Records the trace that a trace processor on this machine has loaded, and returns its id. */
  registerRpc(
    actor: Actor,
    processor: { port: number; name?: string },
    signal?: AbortSignal,
  ): Promise<string>;
  list(actor: Actor, page: PageRequest, filter?: TraceFilter): Promise<TracePage>;
  count(actor: Actor, filter: TraceFilter): Promise<number>;
  get(actor: Actor, id: string): Promise<Trace>;
  open(actor: Actor, id: string): Promise<StoredTrace>;
  /** `open` for any of these traces, with one look-up for them all. */
  opener(actor: Actor, ids: string[]): Promise<(id: string) => StoredTrace>;
  /** The names and sizes of those of these traces that exist. */
  describe(actor: Actor, ids: string[]): Promise<Map<string, { filename: string; sizeBytes: number }>>;
  /** Each trace once, with its name and tags: those with these ids in their order, or with these tags oldest first. */
  select(actor: Actor, selection: Selection, rules: SelectionRules): Promise<SelectedTrace[]>;
  /** A null removes its key, and the keys that are not named stay. It changes all these traces or none. */
  tag(actor: Actor, ids: string[], changes: Record<string, string | null>): Promise<void>;
  remove(actor: Actor, id: string): Promise<void>;
  isAvailable(actor: Actor): Promise<boolean>;
}

export function createTraces({ db, blobs, analysis }: TraceDependencies): Traces {
  const storage = createTraceStorage({ db, blobs, analysis });
  const find = (actor: Actor, id: string): Promise<TraceRow> => db.scoped(actor, (tx) => findTrace(tx, id));

  function toTrace(row: TraceRow): Trace {
    const { loaded, native } = analysis.engine.stats(row.tenant_id);
    const instances = [...loaded, ...native].filter(({ sha256 }) => sha256 === row.sha256);
    const port = rpcPortOf(row.id);
    const loadedStatus = instances.some(({ busy }) => busy) ? 'busy' : 'ready';
    return {
      id: row.id,
      filename: row.filename,
      size: row.size_bytes,
      ...(port ? { externalRpc: true, port } : { sha256: row.sha256 }),
      uploadedAt: row.created_at.toISOString(),
      status: 'ready',
      tenantId: row.tenant_id,
      workspaceId: row.workspace_id,
      userId: row.user_id,
      quality: row.quality,
      tags: inKeyOrder(row.tags),
      mapping: row.mapping ?? undefined,
      hasProcessor: instances.length > 0,
      processorStatus: instances.length > 0 ? loadedStatus : 'unknown',
    };
  }

  function toStored(actor: Actor, row: TraceRow): StoredTrace {
    const { id, filename, sha256, quality } = row;
    if (rpcPortOf(id)) return { ...externalTrace(actor, id), filename, quality };
    const key = { tenantId: actor.tenantId, sha256 };
    const read = (range?: ByteRange): Promise<Readable> =>
      blobs.read(key, range).catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'ENOENT' ? traceNotFound(id) : error;
      });
    return { ...storedFile(blobs, row), id, filename, quality, read };
  }

  return {
    ...storage,

    async upload(actor, sent, signal, tagTexts) {
      const files: { filename: string; staged: StagedBlob; isMapping?: boolean }[] = [];
      try {
        for await (const { filename, content, expectedBytes = 0, isMapping } of 'content' in sent
          ? [sent]
          : sent) {
          if (files.length === 0) await blobs.requireSpace(2 * expectedBytes);
          const staged = await blobs.stage(isMapping ? content : withinTraceQuota(db, actor, content));
          files.push({ filename, staged, isMapping });
        }
        const tags = parseTags(tagTexts?.());
        const given = files.find(({ isMapping }) => isMapping);
        const mapping = given && (await storage.inspectMapping(actor, given.filename, given.staged));
        const file = files.find((other) => other !== given) as (typeof files)[number];
        const trace = await storage.inspect(actor, { ...file, mapping }, signal);
        const [row] = await storage.keep(actor, [{ ...trace, tags }]);
        return toTrace(row as TraceRow);
      } finally {
        for (const { staged } of files) await staged.discard();
      }
    },

    async registerRpc(actor, { port, name }, signal) {
      const record = await externalRecord(actor, analysis, port, signal);
      const values = {
        ...record,
        user_id: actor.userId,
        filename: displayName(name || 'External RPC Trace'),
      };
      // Two requests in one millisecond name the same trace.
      await db.scoped(actor, (tx) =>
        tx
          .insertInto('traces')
          .values(values)
          .onConflict((row) => row.doNothing())
          .execute(),
      );
      return record.id;
    },

    async list(actor, page, filter) {
      const { rows, nextCursor } = await db.scoped(actor, (tx) => pageOfTraces(tx, page, filter));
      return { traces: rows.map(toTrace), nextCursor };
    },

    count: (actor, filter) => db.scoped(actor, (tx) => countTraces(tx, filter)),

    get: async (actor, id) => toTrace(await find(actor, id)),

    open: async (actor, id) => toStored(actor, await find(actor, id)),

    async opener(actor, ids) {
      const rows = await db.scoped(actor, (tx) =>
        tx.selectFrom('traces').selectAll().where('id', 'in', ids.map(asId)).execute(),
      );
      const byId = new Map(rows.map((row) => [row.id, row]));
      return (id) => {
        const row = byId.get(id);
        if (!row) throw traceNotFound(id);
        return toStored(actor, row);
      };
    },

    async describe(actor, ids) {
      const rows = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('traces')
          .select(['id', 'filename', 'size_bytes as sizeBytes'])
          .where('id', 'in', ids.map(asId))
          .execute(),
      );
      return new Map(rows.map(({ id, ...file }) => [id, file]));
    },

    select: (actor, selection, rules) => db.scoped(actor, (tx) => selectTraces(tx, actor, selection, rules)),

    tag: (actor, ids, changes) =>
      db.scoped(actor, async (tx) => {
        // In one order, as deleting them locks them.
        for (const id of ids.toSorted()) {
          const tags = JSON.stringify(changeTags((await findTrace(tx, id, { lock: true })).tags, changes));
          await tx.updateTable('traces').set({ tags }).where('id', '=', id).execute();
        }
      }),

    remove: (actor, id) => storage.removeAll(actor, async (tx) => [await findTrace(tx, id, { lock: true })]),

    async isAvailable(actor) {
      const checks = [blobs.assertWritable(), db.scoped(actor, (tx) => pageOfTraces(tx, { limit: 1 }))];
      return (await Promise.allSettled(checks)).every(({ status }) => status === 'fulfilled');
    },
  };
}
