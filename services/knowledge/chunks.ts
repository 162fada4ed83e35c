import type { CodebaseExcerpt, SymbolResolution } from '../../schemas/generated/knowledge/codebases.js';
import {
  RagKind,
  type RagChunk,
  type RagKindStats,
  type RagSearch,
  type RagSearchResult,
} from '../../schemas/generated/knowledge/search.js';
import type { Actor } from '../access/index.js';
import { distinct } from '../platform/collections.js';
import { asId, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import { atDeclaration, locate, locateLiteral, type Located } from './locate.js';
import { chunksOf, rank, sourceOfChunk, type Chunk } from './ranking.js';
import {
  notFound,
  sourceOf,
  sourcesOf,
  updateSource,
  type Context,
  type RegisteredSource,
} from './registrations.js';

interface SymbolQuery {
  symbol?: string;
  query?: string;
  topK: number;
  buildId?: string;
  filePath?: string;
}

/** What is in the caller's codebases. A wiki's chunks are counted, and reach nobody but a model. */
export interface Chunks {
  stats(actor: Actor): Promise<Record<string, RagKindStats>>;
  get(actor: Actor, chunkId: string): Promise<RagChunk>;
  remove(actor: Actor, chunkId: string): Promise<void>;
  search(actor: Actor, request: RagSearch): Promise<RagSearchResult>;
  symbols(actor: Actor, codebaseId: string, query: SymbolQuery): Promise<SymbolResolution>;
  excerpt(
    actor: Actor,
    codebaseId: string,
    query: { chunkId: string; maxLines: number },
  ): Promise<CodebaseExcerpt>;
}

const MAX_QUERY_BYTES = 8192;
const NATIVE = ['c', 'cpp', 'rust'];

const placeOf = (source: RegisteredSource, chunk: Chunk) => ({
  chunkId: chunk.id,
  codebaseId: source.id,
  filePath: chunk.file_path,
  language: chunk.language,
  lineRange: { start: chunk.start_line, end: chunk.end_line },
  symbol: chunk.symbol ?? undefined,
});

function toChunk(sources: RegisteredSource[], chunk: Chunk): RagChunk {
  const source = sourceOfChunk(sources, chunk);
  const { licenseTag, commitHash = source.facts.revision, vendor, buildId } = source.details;
  return {
    ...placeOf(source, chunk),
    kind: source.kind,
    uri: `codebase://${source.id}/${encodeURI(chunk.file_path)}`,
    license: licenseTag,
    snippetHash: sha256(chunk.text).slice(0, 12),
    snippetLength: chunk.text.length,
    commitHash,
    vendor,
    buildId,
    indexedAt: source.facts.indexedAt,
    sourceGeneration: chunk.generation,
    registryOrigin: 'codebase_registry',
  };
}

const chunkIn = (tx: Tx, sources: RegisteredSource[], id: string): Promise<Chunk> =>
  chunksOf(tx, sources)
    .where('id', '=', asId(id))
    .executeTakeFirstOrThrow(
      () =>
        new CodedError(
          'chunk_not_found',
          'No active index of yours has this chunk. A reindex changes the ids: search again.',
        ),
    );

function degradation([best]: Located[], buildId?: string): SymbolResolution['degradedReason'] {
  if (!best) return 'no_match';
  if (best.confidence === 'text') return 'symbol_only_low_confidence';
  return NATIVE.includes(best.chunk.language) && !buildId ? 'missing_build_id' : undefined;
}

export const createChunks = ({ db }: Context): Chunks => ({
  stats: (actor) =>
    db.scoped(actor, async (tx) => {
      const stats: Record<string, RagKindStats> = Object.fromEntries(
        RagKind.enum.map((kind) => [kind, { chunkCount: 0 }]),
      );
      for (const source of [
        ...(await sourcesOf(tx, actor, 'codebase')),
        ...(await sourcesOf(tx, actor, 'wiki')),
      ]) {
        const { chunkCount = 0, lastIndexedAt = 0 } = stats[source.kind] ?? {};
        if (source.active_generation)
          stats[source.kind] = {
            chunkCount: chunkCount + source.chunk_count,
            lastIndexedAt: Math.max(lastIndexedAt, source.facts.indexedAt ?? 0),
          };
      }
      return stats;
    }),

  get: (actor, id) =>
    db.scoped(actor, async (tx) => {
      const sources = await sourcesOf(tx, actor, 'codebase');
      return toChunk(sources, await chunkIn(tx, sources, id));
    }),

  remove: (actor, id) =>
    db.scoped(actor, async (tx) => {
      const sources = await sourcesOf(tx, actor, 'codebase', undefined, 'update');
      const source = sourceOfChunk(sources, await chunkIn(tx, sources, id));
      await tx.deleteFrom('knowledge_chunks').where('id', '=', id).execute();
      await updateSource(tx, source.id, { chunk_count: source.chunk_count - 1 });
    }),

  async search(actor, { query, topK = 5, kinds, codebaseIds = [], vendor, buildId, languages, ...filters }) {
    if (!query.trim() || Buffer.byteLength(query) > MAX_QUERY_BYTES)
      throw new CodedError('invalid_rag_search_input', 'Send a query that is not blank, of 8 KiB at most.');
    return db.scoped(actor, async (tx) => {
      const named = await sourcesOf(tx, actor, 'codebase', codebaseIds);
      if (named.length < new Set(codebaseIds).size) throw notFound('codebase');
      const sources = named.filter(
        ({ kind, details }) =>
          (!kinds?.length || kinds.includes(kind)) &&
          (!vendor || details.vendor === vendor) &&
          (!buildId || details.buildId === buildId),
      );
      const found = await rank(tx, sources, query, topK, {
        ...filters,
        languages: languages?.length ? languages : undefined,
      });
      const now = Date.now();
      return {
        schemaVersion: 1 as const,
        source: 'postgres_full_text',
        createdAt: now,
        retrievedAt: now,
        query,
        results: found.map((chunk) => ({
          chunkId: chunk.id,
          score: chunk.score,
          chunk: toChunk(sources, chunk),
        })),
        probed: distinct(sources.map(({ kind }) => kind)),
        ...(!named.some(({ active_generation }) => active_generation) && {
          unsupportedReason: 'Nothing was searched. Name an indexed codebase in codebaseIds.',
        }),
      };
    });
  },

  async symbols(actor, codebaseId, { symbol, query: other, topK, buildId, filePath }) {
    const query = (symbol ?? other)?.trim();
    if (!query) throw new CodedError('invalid_request', 'Give the name to look for as `symbol`.');
    return db.scoped(actor, async (tx) => {
      const source = await sourceOf(tx, actor, 'codebase', codebaseId);
      const sources = !buildId || (source.details.buildId ?? buildId) === buildId ? [source] : [];
      let places = await locate(tx, sources, query, filePath);
      if (places.length === 0)
        places = (await locateLiteral(tx, sources, query)).filter(
          ({ chunk }) => !filePath || chunk.file_path === filePath,
        );
      if (places.length === 0)
        places = (await rank(tx, sources, query, topK, { filePathExact: filePath }))
          .filter(({ score }) => score === 1)
          .map((chunk) => atDeclaration(chunk, 'text'));
      return {
        success: places.length > 0,
        query,
        candidates: places
          .slice(0, topK)
          .map(({ chunk, ...place }) => ({ ...placeOf(source, chunk), ...place })),
        degradedReason: degradation(places, buildId),
      };
    });
  },

  excerpt: (actor, codebaseId, { chunkId, maxLines }) =>
    db.scoped(actor, async (tx) => {
      const source = await sourceOf(tx, actor, 'codebase', codebaseId);
      const chunk = await chunkIn(tx, [source], chunkId);
      const lines = chunk.text.split('\n');
      return {
        ...placeOf(source, chunk),
        text: lines.slice(0, maxLines).join('\n'),
        truncated: lines.length > maxLines,
      };
    }),
});
