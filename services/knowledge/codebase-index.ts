import { pMapIterable } from 'p-map';
import type { ReindexOptions, ReindexResult } from '../../schemas/generated/knowledge/codebases.js';
import type { Actor } from '../access/index.js';
import { CodedError, hasCode } from '../platform/errors.js';
import { failure, removeInactive, stage, tidyUp } from './generations.js';
import { withLease, type Lease } from './lease.js';
import { listFiles, readListed, type AcceptedFile } from './path-gate.js';
import { CODEBASE_LIMITS, pathRules, relativePath } from './path-rules.js';
import { witnessOf } from './provenance.js';
import { NOW, requireNotDeleting, updateSource, type Context } from './registrations.js';
import { registeredRoot } from './roots.js';

const MAX_CHUNKS = 1_000_000;
const READ_AHEAD = 16;
const ERRORS_SHOWN = 200;

async function ingest(context: Context, lease: Lease, options: ReindexOptions): Promise<ReindexResult> {
  const { pathPrefix, maxChunkChars = 2200, maxChunks = MAX_CHUNKS } = options;
  const { settings, split } = context;
  const root = await registeredRoot(lease.source, settings.codebaseRoots);
  const listing = await listFiles(root, pathRules(CODEBASE_LIMITS, { ...lease.source.details, pathPrefix }));
  const witness = await witnessOf(listing, settings.programFolders);
  const staging = await stage(context, lease);
  const counts = { filesProcessed: 0, chunksAdded: 0, chunksSkipped: 0, redactionHitCount: 0 };
  const errors: ReindexResult['errors'] = [];

  async function read(listed: AcceptedFile) {
    const path = listed.relativePath;
    const content = await readListed(root, listed);
    return 'reason' in content
      ? { path, reason: content.reason }
      : { path, content, file: await split({ path, text: content.text, maxChunkChars }) };
  }

  for await (const { path, reason, content, file } of pMapIterable(listing.accepted, read, {
    concurrency: READ_AHEAD,
  })) {
    if (!file) {
      errors.push({ filePath: path, reason });
      continue;
    }
    const chunks = file.chunks.slice(0, maxChunks - counts.chunksAdded);
    await staging.add(path, { ...file, chunks });
    witness.saw(path, content);
    counts.filesProcessed += 1;
    counts.chunksAdded += chunks.length;
    counts.chunksSkipped += file.chunks.length - chunks.length;
    counts.redactionHitCount += file.redactionHits;
  }
  // An unmounted volume looks like an empty folder, and must not replace a good index.
  if (counts.chunksAdded === 0)
    throw new CodedError(
      'reindex_failed',
      'No source file was found, so the index is as it was. Check the folder, pathFilters and pathPrefix.',
    );

  const { dirtyPaths, ...provenance } = witness.conclude();
  const [indexedAt, blockedFileCount] = [Date.now(), listing.skipped.length + errors.length];
  await staging.activate(
    {
      ...provenance,
      isDirty: dirtyPaths.length > 0,
      indexedAt,
      blockedFileCount,
      redactionHitCount: counts.redactionHitCount,
    },
    {
      lastIngestAt: indexedAt,
      lastIngestStatus: errors.length + counts.chunksSkipped > 0 ? 'partial' : 'ok',
    },
  );
  await tidyUp(context, lease);
  return { codebaseId: lease.source.id, ...counts, blockedFileCount, errors: errors.slice(0, ERRORS_SHOWN) };
}

export function reindexCodebase(
  context: Context,
  actor: Actor,
  id: string,
  options: ReindexOptions,
): Promise<ReindexResult> {
  const pathPrefix = options.pathPrefix ? relativePath(options.pathPrefix, 'pathPrefix') : undefined;
  return withLease(context, actor, 'codebase', id, (lease) => {
    requireNotDeleting(lease.source);
    return ingest(context, lease, { ...options, pathPrefix }).catch(async (error: unknown) => {
      throw await failure(context, lease, error);
    });
  });
}

export interface Deletion {
  codebaseId: string;
  removedChunkCount: number;
  alreadyDeleted?: true;
}

/** First one commit makes the codebase unusable. Then its chunks go, and last the registration. */
export async function deleteCodebase(context: Context, actor: Actor, codebaseId: string): Promise<Deletion> {
  let isRetired = false;
  try {
    return await withLease(context, actor, 'codebase', codebaseId, async (lease) => {
      isRetired = lease.source.is_deleting;
      await lease.write((tx) =>
        updateSource(tx, codebaseId, {
          is_deleting: true,
          has_consent: false,
          consent_at: NOW,
          active_generation: null,
          chunk_count: 0,
        }),
      );
      isRetired = true;
      const removedChunkCount = await removeInactive(context, lease);
      await lease.write((tx) => tx.deleteFrom('knowledge_sources').where('id', '=', codebaseId).execute());
      return { codebaseId, removedChunkCount };
    });
  } catch (err) {
    if (hasCode(err, 'codebase_not_found')) return { codebaseId, removedChunkCount: 0, alreadyDeleted: true };
    if (hasCode(err, 'CODEBASE_BUSY')) throw err;
    context.log.error({ err, codebaseId }, 'codebase not deleted');
    throw isRetired
      ? new CodedError(
          'CODEBASE_DELETE_INCOMPLETE',
          'The codebase can no longer be used, but some of its index remains. Repeat the request.',
        )
      : new CodedError('CODEBASE_DELETE_FAILED', 'The codebase is unchanged. Repeat the request.');
  }
}
