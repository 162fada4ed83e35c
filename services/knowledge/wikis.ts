import { basename } from 'node:path';
import {
  WikiDisposition,
  type WikiAudit,
  type WikiPreview,
  type WikiRegistration,
  type WikiReindexResult,
  type WikiSource,
} from '../../schemas/generated/knowledge/wikis.js';
import type { Actor } from '../access/index.js';
import type { Catalog } from '../analysis/skills/catalog.js';
import type { IndexFacts } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { auditArticles } from './core/dispositions.js';
import { failure, removeInactive, stage, tidyUp } from './generations.js';
import { withLease, type Lease } from './lease.js';
import {
  auditSource,
  setConsent,
  sourceOf,
  sourcesOf,
  updateSource,
  WIKI,
  WIKI_LICENSE,
  type Context,
  type RegisteredSource,
} from './registrations.js';
import { allowedRoot, registeredRoot } from './roots.js';
import { readWiki, wikiPreviewOf, type WikiFolder } from './wiki-folder.js';

const MAX_CHUNK_CHARS = 1800;

export interface Wikis {
  preview(rootPath: string): Promise<WikiPreview>;
  list(actor: Actor): Promise<WikiSource[]>;
  register(actor: Actor, request: WikiRegistration): Promise<WikiSource>;
  reindex(actor: Actor, id: string): Promise<WikiReindexResult>;
  audit(actor: Actor, id: string): Promise<WikiAudit>;
  setConsent(actor: Actor, id: string, isGiven: boolean): Promise<WikiSource>;
  clearIndex(actor: Actor, id: string): Promise<{ removedChunkCount: number; source: WikiSource }>;
}

const factsOf = ({ isDirty, repository: { revision, contentFingerprint } }: WikiFolder): IndexFacts => ({
  revision,
  contentFingerprint,
  isDirty,
});

function toWiki(source: RegisteredSource): WikiSource {
  const { revision = '', contentFingerprint = '', isDirty = true, fileCount } = source.facts;
  return {
    sourceId: source.id,
    kind: WIKI,
    displayName: source.details.displayName,
    license: WIKI_LICENSE,
    revision,
    contentFingerprint,
    dirty: isDirty,
    rightsAcknowledged: true,
    rightsAcknowledgedAt: source.created_at.getTime(),
    sendToProvider: source.has_consent,
    consentedBy: source.user_id,
    indexGeneration: source.index_generation,
    ...(source.has_consent && { consentedAt: source.consent_at.getTime() }),
    ...(source.active_generation && {
      activeGeneration: source.active_generation,
      indexedArticleCount: fileCount,
      indexedChunkCount: source.chunk_count,
    }),
  };
}

export function createWikis(context: Context, catalog: Catalog): Wikis {
  const { db, settings, split } = context;
  const readAt = async (path: string) => readWiki(context, await allowedRoot(path, settings.wikiRoots));
  const readRegistered = async (source: RegisteredSource) =>
    readWiki(context, await registeredRoot(source, settings.wikiRoots));

  async function ingest(lease: Lease): Promise<WikiReindexResult> {
    const folder = await readRegistered(lease.source);
    // An unmounted volume looks like an empty folder, and must not replace a good index.
    if (folder.articles.length === 0)
      throw new CodedError(
        'reindex_failed',
        'No article was found under src/, so the index is as it was. Check the folder.',
      );
    const eligible = folder.articles.filter(({ isEligible }) => isEligible);
    const staging = await stage(context, lease);
    for (const { path, body, title, tags } of eligible)
      await staging.add(path, await split({ path, text: body, title, tags, maxChunkChars: MAX_CHUNK_CHARS }));
    const indexedAt = Date.now();
    const indexedChunkCount = await staging.activate(
      { ...factsOf(folder), indexedAt, fileCount: eligible.length },
      { lastIngestAt: indexedAt, lastIngestStatus: 'ok' },
    );
    return {
      sourceId: lease.source.id,
      generation: staging.generation,
      ...folder.repository,
      indexedArticleCount: eligible.length,
      indexedChunkCount,
      cleanup: await tidyUp(context, lease),
    };
  }

  return {
    preview: async (rootPath) => wikiPreviewOf(await readAt(rootPath)),
    list: async (actor) => (await db.scoped(actor, (tx) => sourcesOf(tx, actor, 'wiki'))).map(toWiki),

    async register(actor, { rootPath, displayName, sendToProvider }) {
      const folder = await readAt(rootPath);
      const { root } = folder.listing;
      const id = `eks_${fingerprint([actor.tenantId, actor.workspaceId, actor.userId, root]).slice(0, 24)}`;
      const given = {
        root_path: rootPath,
        details: JSON.stringify({ displayName: displayName?.trim() || basename(root) }),
      };
      return db.scoped(actor, async (tx) => {
        await tx
          .insertInto('knowledge_sources')
          .values({
            id,
            user_id: actor.userId,
            kind: WIKI,
            ...given,
            real_root: root,
            has_consent: sendToProvider,
            root_authorization: 'configured_allowlist',
            index_generation: 0,
            facts: JSON.stringify(factsOf(folder)),
            last_ingest: '{}',
          })
          .onConflict((existing) => existing.column('id').doUpdateSet(given))
          .execute();
        const source = await setConsent(tx, actor, 'wiki', id, sendToProvider);
        await auditSource(tx, actor, 'registerWiki', source);
        return toWiki(source);
      });
    },

    reindex: (actor, id) =>
      withLease(context, actor, 'wiki', id, (lease) =>
        ingest(lease).catch(async (error: unknown) => {
          throw await failure(context, lease, error);
        }),
      ),

    async audit(actor, id) {
      const { articles, repository } = await readRegistered(
        await db.scoped(actor, (tx) => sourceOf(tx, actor, 'wiki', id)),
      );
      const rows = auditArticles(articles, catalog.all());
      const counts = WikiDisposition.enum.map(
        (name) => [name, rows.filter(({ disposition }) => disposition === name).length] as const,
      );
      return { repository, report: { totalArticles: rows.length, rows, counts: Object.fromEntries(counts) } };
    },

    setConsent: async (actor, id, isGiven) =>
      toWiki(await db.scoped(actor, (tx) => setConsent(tx, actor, 'wiki', id, isGiven))),

    clearIndex: (actor, id) =>
      withLease(context, actor, 'wiki', id, async (lease) => {
        const source = await lease.write((tx) =>
          updateSource(tx, id, { active_generation: null, chunk_count: 0 }),
        );
        return { removedChunkCount: await removeInactive(context, lease), source: toWiki(source) };
      }),
  };
}
