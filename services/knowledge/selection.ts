import { requirePermission, type Actor } from '../access/index.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { consentHash } from './codebase-views.js';
import { sourcesOf, type Context, type RegisteredSource } from './registrations.js';
import { registeredRoot } from './roots.js';

const MODES = ['off', 'metadata_only', 'provider_send'] as const;
const MAX_IDS = 32;

/** The options as a client sent them. */
export interface SourceRequest {
  codeAwareMode?: unknown;
  codebaseIds?: unknown;
  knowledgeSourceIds?: unknown;
}

/** Plain JSON, to be pinned to a session. It grants nothing: each look-up checks again. */
export interface SourceSelection {
  /** `off` where only wikis are selected. */
  codeAwareMode: (typeof MODES)[number];
  codebaseIds: string[];
  knowledgeSourceIds: string[];
  /** Changes with the caller, the mode, the ids and any consent, but not with a reindex. */
  fingerprint: string;
}

function idsOf(given: unknown, field: string): string[] {
  const ids = given ?? [];
  if (!Array.isArray(ids) || !ids.every((id): id is string => typeof id === 'string' && id.trim() !== ''))
    throw new CodedError('INVALID_ANALYSIS_SOURCE_ALLOWLIST', `${field} must be a list of ids.`);
  const unique = [...new Set(ids.map((id) => id.trim()))];
  if (unique.length > MAX_IDS)
    throw new CodedError('ANALYSIS_SOURCE_ALLOWLIST_TOO_LARGE', `${field} may hold ${MAX_IDS} ids at most.`);
  return unique.sort();
}

export const isUsableWiki = ({ has_consent, chunk_count }: RegisteredSource): boolean =>
  has_consent && chunk_count > 0;

export async function selectSources(
  { db, settings }: Context,
  actor: Actor,
  request: SourceRequest,
): Promise<SourceSelection | undefined> {
  const mode = MODES.find((known) => known === (request.codeAwareMode ?? 'metadata_only'));
  if (!mode)
    throw new CodedError('UNSUPPORTED_CODE_AWARE_MODE', `codeAwareMode must be one of ${MODES.join(', ')}.`);
  const named = idsOf(request.codebaseIds, 'codebaseIds');
  const codebaseIds = mode === 'off' ? [] : named;
  const knowledgeSourceIds = idsOf(request.knowledgeSourceIds, 'knowledgeSourceIds');
  if (codebaseIds.length + knowledgeSourceIds.length === 0) return undefined;
  requirePermission(actor, 'codebase:read');
  if (codebaseIds.length > 0 && !settings.isCodeAware)
    throw new CodedError(
      'FEATURE_DISABLED',
      'SMARTPERFETTO_CODE_AWARE is off on this server. Leave codebaseIds out.',
      {},
      409,
    );

  const { codebases, wikis } = await db.scoped(actor, async (tx) => ({
    codebases: (await sourcesOf(tx, actor, 'codebase', codebaseIds)).filter(
      ({ is_deleting }) => !is_deleting,
    ),
    wikis: await sourcesOf(tx, actor, 'wiki', knowledgeSourceIds),
  }));
  if (codebases.length < codebaseIds.length)
    throw new CodedError(
      'ANALYSIS_CONTEXT_CODEBASE_NOT_FOUND',
      'One of codebaseIds is not a codebase of yours. GET /api/rag/codebases lists them.',
    );
  if (wikis.length < knowledgeSourceIds.length)
    throw new CodedError(
      'ANALYSIS_CONTEXT_SOURCE_NOT_FOUND',
      'One of knowledgeSourceIds is not a wiki of yours. GET /api/rag/android-internals/sources lists them.',
    );
  for (const codebase of codebases) {
    if (!(await registeredRoot(codebase, settings.codebaseRoots).catch(() => undefined)))
      throw new CodedError(
        'ANALYSIS_CONTEXT_CODEBASE_ROOT_UNAVAILABLE',
        `The folder of ${codebase.id} is gone, has moved or is no longer allowed. Restore it, or register it again.`,
      );
    if (mode === 'provider_send' && !codebase.has_consent)
      throw new CodedError(
        'ANALYSIS_CONTEXT_CODEBASE_NOT_CONSENTED',
        `The text of ${codebase.id} may not go to a model. Give consent, or use metadata_only.`,
      );
  }
  const unusable = wikis.find((wiki) => !isUsableWiki(wiki));
  if (unusable)
    throw new CodedError(
      'ANALYSIS_CONTEXT_SOURCE_UNAVAILABLE',
      `${unusable.id} needs consent and an index that is not empty. Give consent, and reindex it.`,
    );

  const selection = { codeAwareMode: codebaseIds.length > 0 ? mode : 'off', codebaseIds, knowledgeSourceIds };
  const authority = [
    actor.tenantId,
    actor.workspaceId,
    actor.userId,
    ...[...codebases, ...wikis].map(consentHash),
  ];
  return { ...selection, fingerprint: fingerprint({ selection, authority }) };
}
