import type {
  Codebase,
  CodebaseAudit,
  CodebaseKind,
  CodebaseSummary,
} from '../../schemas/generated/knowledge/codebases.js';
import { fingerprint } from '../platform/hash.js';
import type { RegisteredSource } from './registrations.js';

export const consentHash = ({ id, user_id, has_consent, consent_at }: RegisteredSource): string =>
  fingerprint([id, user_id, has_consent, consent_at.getTime()]).slice(0, 16);

function indexOf(source: RegisteredSource): Omit<CodebaseAudit, 'rootAuthorization'> {
  const { contentFingerprint, revision, isDirty, blockedFileCount = 0, redactionHitCount = 0 } = source.facts;
  const inGit = isDirty ? 'dirty_git_worktree' : 'clean_git_revision';
  return {
    codebaseId: source.id,
    kind: source.kind as CodebaseKind,
    indexGeneration: source.index_generation,
    activeGeneration: source.active_generation ?? undefined,
    ...(contentFingerprint && { contentFingerprint, commitProvenance: revision ? inGit : 'content_only' }),
    ...(revision && { indexedRevision: revision, indexedDirty: isDirty }),
    ...source.last_ingest,
    chunkCount: source.chunk_count,
    blockedFileCount,
    redactionHitCount,
  };
}

function basicsOf(source: RegisteredSource): Omit<CodebaseSummary, 'rootAuthorization'> {
  const { displayName, commitHash, vendor, buildId } = source.details;
  return {
    ...indexOf(source),
    displayName,
    commitHash,
    vendor,
    buildId,
    lifecycleState: source.is_deleting ? 'deleting' : 'active',
    eligibleForSendToProvider: source.has_consent,
  };
}

export const toAudit = (source: RegisteredSource): CodebaseAudit => ({
  ...indexOf(source),
  rootAuthorization: source.root_authorization,
});

export const toSummary = (source: RegisteredSource): CodebaseSummary => ({
  ...basicsOf(source),
  rootAuthorization: source.root_authorization,
});

export const toCodebase = (source: RegisteredSource): Codebase => ({
  ...basicsOf(source),
  ...source.details,
  tenantId: source.tenant_id,
  workspaceId: source.workspace_id,
  userId: source.user_id,
  createdAt: source.created_at.getTime(),
  updatedAt: source.updated_at.getTime(),
  consent: {
    sendToProvider: source.has_consent,
    consentedAt: source.consent_at.getTime(),
    consentedBy: source.user_id,
    consentHash: consentHash(source),
  },
});
