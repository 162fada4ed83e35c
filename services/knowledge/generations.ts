import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { sql } from 'kysely';
import type { IndexFacts, LastIngest } from '../platform/db/tables.js';
import { CodedError, messageOf } from '../platform/errors.js';
import type { SplitFile } from './core/split.js';
import type { Lease } from './lease.js';
import { updateSource, type Context } from './registrations.js';

// The embedded database runs on the event loop, so each statement is kept short.
const BATCH_CHARS = 48_000;
const REMOVED_AT_ONCE = 500;
const HEAD_CHUNKS = 2000;

const chunkId = (generation: string, number: number): string =>
  `${generation}_${String(number).padStart(7, '0')}`;

/** Every chunk has its generation among its words, so the text index alone narrows a search to it. */
export const generationWord = (generation: string): string => `'#${generation}'`;

/** Its first chunks have this word too. */
export const headWord = (generation: string): string => `'^${generation}'`;

export interface Staging {
  generation: string;
  add(path: string, file: SplitFile): Promise<void>;
  /** Switches to the generation in one commit. Returns how many chunks it has. */
  activate(facts: IndexFacts, ingest: LastIngest): Promise<number>;
}

/** Begins a generation, which no reader sees until it is activated. */
export async function stage({ log }: Context, lease: Lease): Promise<Staging> {
  const { source } = lease;
  const generation = `gen_${randomBytes(10).toString('hex')}`;
  await lease.write((tx) =>
    tx.insertInto('knowledge_generations').values({ id: generation, source_id: source.id }).execute(),
  );
  let rows: object[] = [];
  let [size, chars] = [0, 0];

  async function flush(): Promise<void> {
    const batch = JSON.stringify(rows);
    [rows, chars] = [[], 0];
    await lease.write(async (tx) => {
      await sql`INSERT INTO knowledge_chunks SELECT * FROM json_populate_recordset(NULL::knowledge_chunks, ${batch}::text::json)`.execute(
        tx,
      );
      await tx.updateTable('knowledge_generations').set({ size }).where('id', '=', generation).execute();
    });
    log.debug({ sourceId: source.id, size }, 'chunks staged');
  }

  return {
    generation,
    async add(path, { chunks, language, package: declared, title }) {
      for (const { text, symbol, qualified, symbolLine, startLine, endLine, words } of chunks) {
        rows.push({
          tenant_id: source.tenant_id,
          workspace_id: source.workspace_id,
          id: chunkId(generation, size++),
          generation,
          file_path: path,
          file_name: posix.basename(path),
          language,
          package: declared,
          title,
          symbol,
          qualified,
          symbol_line: symbolLine,
          start_line: startLine,
          end_line: endLine,
          text,
          words: `${generationWord(generation)} ${size <= HEAD_CHUNKS ? headWord(generation) : ''} ${words}`,
        });
        chars += text.length + words.length;
        if (chars >= BATCH_CHARS) await flush();
      }
    },
    async activate(facts, ingest) {
      await flush();
      await lease.write((tx) =>
        updateSource(tx, source.id, {
          active_generation: generation,
          index_generation: source.index_generation + 1,
          chunk_count: size,
          facts: JSON.stringify(facts),
          last_ingest: JSON.stringify(ingest),
        }),
      );
      return size;
    },
  };
}

/** Removes all generations but the active one, in steps that can be resumed. Returns how many chunks went. */
export async function removeInactive({ log }: Context, lease: Lease): Promise<number> {
  const sourceId = lease.source.id;
  const inactive = await lease.write((tx) =>
    tx
      .selectFrom('knowledge_generations as generation')
      .innerJoin('knowledge_sources as source', 'source.id', 'generation.source_id')
      .select(['generation.id', 'generation.size'])
      .where('source.id', '=', sourceId)
      .whereRef('generation.id', 'is distinct from', 'source.active_generation')
      .execute(),
  );
  let removed = 0;
  for (const { id, size } of inactive) {
    for (let end = size; end > 0; end -= REMOVED_AT_ONCE) {
      const start = Math.max(0, end - REMOVED_AT_ONCE);
      removed += await lease.write(async (tx) => {
        await tx.updateTable('knowledge_generations').set({ size: start }).where('id', '=', id).execute();
        const { numDeletedRows } = await tx
          .deleteFrom('knowledge_chunks')
          .where('id', '>=', chunkId(id, start))
          .where('id', '<', chunkId(id, end))
          .executeTakeFirst();
        return Number(numDeletedRows);
      });
      log.debug({ sourceId, removed }, 'chunks removed');
    }
    await lease.write((tx) => tx.deleteFrom('knowledge_generations').where('id', '=', id).execute());
  }
  return removed;
}

/** The same after a reindex, which it must not fail: the next reindex or delete tries again. */
export const tidyUp = (
  context: Context,
  lease: Lease,
): Promise<{ status: 'completed' | 'failed'; removedChunkCount: number }> =>
  removeInactive(context, lease).then(
    (removedChunkCount) => ({ status: 'completed', removedChunkCount }),
    (err: unknown) => {
      context.log.warn({ err, sourceId: lease.source.id }, 'old index generations not removed');
      return { status: 'failed', removedChunkCount: 0 };
    },
  );

/** Records why a reindex failed and drops what it staged. Returns the error for the caller. */
export async function failure(context: Context, lease: Lease, error: unknown): Promise<CodedError> {
  const sourceId = lease.source.id;
  // A database error can quote the row that it refused, so only its message is logged.
  if (!(error instanceof CodedError))
    context.log.error({ sourceId, cause: messageOf(error) }, 'reindex failed');
  const coded =
    error instanceof CodedError
      ? error
      : new CodedError(
          'reindex_failed',
          "The reindex failed, and the index is as it was. The server's log has the cause.",
        );
  const ingest: LastIngest = {
    lastIngestAt: Date.now(),
    lastIngestStatus: coded.code === 'source_root_blocked' ? 'blocked_by_security' : 'failed',
    lastIngestError: coded.message,
  };
  await lease.write((tx) => updateSource(tx, sourceId, { last_ingest: JSON.stringify(ingest) }));
  await tidyUp(context, lease);
  return coded;
}
