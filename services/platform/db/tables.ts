// The columns of every table, as the migrations leave them.
import type { ColumnType, Generated } from 'kysely';
import type { Role } from '../../../schemas/generated/access.js';
import type { RunManifest } from '../../../schemas/generated/agent/results.js';
import type { FeedbackRequest, Focus } from '../../../schemas/generated/agent/sessions.js';
import type { Baseline, ThresholdRun } from '../../../schemas/generated/baselines.js';
import type { BatchEntry } from '../../../schemas/generated/batches.js';
import type { CaseEdge, LibraryCase } from '../../../schemas/generated/cases.js';
import type { MappingSummary, Quality, Tags } from '../../../schemas/generated/common.js';
import type { Comparison } from '../../../schemas/generated/comparisons.js';
import type {
  OverlayRevision,
  Proposal,
  ProposalGateResult,
  ProposalGateSession,
  ProposalStatus,
  Reconciliation,
} from '../../../schemas/generated/evolution.js';
import type { AlertState } from '../../../schemas/generated/gates/alerts.js';
import type { Build } from '../../../schemas/generated/gates/builds.js';
import type {
  Codebase,
  RootAuthorization,
  SourceLanguage,
} from '../../../schemas/generated/knowledge/codebases.js';
import type { RagKind } from '../../../schemas/generated/knowledge/search.js';
import type {
  MemoryEntry,
  MemoryPromotion,
  MemoryScope,
  MemoryStatus,
} from '../../../schemas/generated/memory.js';
import type { ProviderProfile } from '../../../schemas/generated/providers.js';
import type { ReplayPreview } from '../../../schemas/generated/replay/replay.js';
import type { RunError, RunStatus } from '../../../schemas/generated/runs.js';
import type { SceneReport } from '../../../schemas/generated/scenes/scenes.js';
import type { PackAsset, SkillPack } from '../../../schemas/generated/skill-library/packs.js';
import type { SceneType, Snapshot, Visibility } from '../../../schemas/generated/snapshots.js';
import type {
  AuditCategory,
  AuditOrigin,
  PurgeJob,
  QuotaPolicy,
  RetentionPolicy,
  Tombstone,
} from '../../../schemas/generated/tenants.js';
import type { LeaseHolder } from '../../../schemas/generated/viewers.js';
import type { Webhook, WebhookAttempt, WebhookDelivery } from '../../../schemas/generated/webhooks.js';
import type { WindowState } from '../../../schemas/generated/windows.js';
import type { RunKinds, Stored } from './stored.js';

/** Written as JSON text, read back parsed. */
type Json<T> = ColumnType<T, string, string>;

/** The scope columns default to the transaction's scope. */
interface TenantRow {
  tenant_id: Generated<string>;
}

interface WorkspaceRow extends TenantRow {
  workspace_id: Generated<string>;
}

interface OwnedRow extends WorkspaceRow {
  id: string;
  user_id: string;
  created_at: Generated<Date>;
}

/** The database measures the row's JSON, so that a reader can tell what it would load. */
interface Sized {
  size_bytes: Generated<number>;
}

type OptionalJson<T> = ColumnType<T | null, string | null | undefined, string | null>;

type StoredPass = { tenantId: string; workspaceId: string; credential: string; expiresAt?: number };

export type ProviderSettings = Pick<
  ProviderProfile,
  'name' | 'category' | 'type' | 'models' | 'connection' | 'tuning' | 'custom'
>;

type Later<T> = ColumnType<T | null, string | undefined, string | null>;

/** The part of a proposal that never changes. */
export type ProposalDraft = Pick<
  Proposal,
  | 'change'
  | 'title'
  | 'rationale'
  | 'expectedEffect'
  | 'expectedRegistryFingerprint'
  | 'expectedOverlayGeneration'
  | 'deltas'
  | 'evidence'
>;

export type RegisteredDetails = Pick<
  Codebase,
  'displayName' | 'commitHash' | 'vendor' | 'buildId' | 'licenseTag' | 'pathFilters' | 'excludeGlobs'
>;

/** What a reading of the folder found. There is no `revision` outside git. */
export interface IndexFacts {
  contentFingerprint?: string;
  revision?: string;
  isDirty?: boolean;
  indexedAt?: number;
  fileCount?: number;
  blockedFileCount?: number;
  redactionHitCount?: number;
}

export type LastIngest = Pick<Codebase, 'lastIngestAt' | 'lastIngestStatus' | 'lastIngestError'>;

/** What a snapshot is matched against. */
export interface CaseProfile extends Pick<LibraryCase, 'caseId' | 'key'> {
  tags: string[];
  findingIds: string[];
}

export interface Tables {
  // Tenants and access
  tenants: TenantRow & { name: string; created_at: Generated<Date> };
  workspaces: TenantRow & {
    id: string;
    name: string;
    kind: Generated<'managed' | 'personal'>;
    quota_policy: OptionalJson<QuotaPolicy>;
    retention_policy: OptionalJson<RetentionPolicy>;
    counted_month: Date | null;
    counted_runs: Generated<number>;
    created_at: Generated<Date>;
    updated_at: Generated<Date>;
  };
  users: TenantRow & {
    id: string;
    email: string | null;
    display_name: string | null;
    subject: string | null;
    is_email_verified: Generated<boolean>;
    /** Their groups at their last sign-in, of those that the settings then named. */
    admin_groups: Generated<string[]>;
    signed_in_at: Date | null;
    created_at: Generated<Date>;
  };
  memberships: WorkspaceRow & { user_id: string; role: Role; created_at: Generated<Date> };
  api_keys: TenantRow & {
    id: string;
    workspace_id: string | null;
    owner_user_id: string | null;
    /** The member whose roles bound it, and whose removal ends it. */
    member_id: string | null;
    name: string;
    roles: Json<Role[]>;
    scopes: Json<string[]>;
    token_hash: string;
    created_at: Generated<Date>;
    expires_at: Date | null;
    revoked_at: Date | null;
    last_used_at: Date | null;
  };
  sign_ins: WorkspaceRow & {
    token_hash: string;
    user_id: string;
    expires_at: Date;
    /** The key that was exchanged for it, as `Credential.reference`. */
    key_reference: string | null;
  };
  spent_states: TenantRow & { state_hash: string; expires_at: Date };
  audit_events: OwnedRow & {
    category: AuditCategory;
    action: string;
    details: Json<Record<string, unknown>>;
    origin: Json<AuditOrigin>;
  };
  tombstones: TenantRow & {
    status: Tombstone['status'];
    requested_by: string;
    requested_at: Generated<Date>;
    purge_after: Date;
    purged_by: string | null;
    job: OptionalJson<PurgeJob>;
  };

  // Traces
  blobs: TenantRow & { sha256: string; size_bytes: number };
  traces: OwnedRow & {
    filename: string;
    sha256: string;
    size_bytes: number;
    quality: Json<Quality>;
    analysis_version: string;
    build_id: string | null;
    mapping: ColumnType<MappingSummary | null, string | undefined>;
    mapping_sha256: string | null;
    tags: ColumnType<Tags, string | undefined, string>;
  };
  skill_results: TenantRow & {
    trace_sha256: string;
    cache_key: string;
    result: Json<Stored['skillResult']>;
    created_at: Generated<Date>;
  };
  viewer_leases: OwnedRow & {
    trace_id: string;
    session_hash: string | null;
    state: Generated<'active' | 'draining' | 'released'>;
    /** Rises with each restart, which tells every server to drop its instance. */
    generation: Generated<number>;
    holders: Json<(LeaseHolder & { pass?: StoredPass })[]>;
    capabilities: Json<{ hash: string; expiresAt: string; pass?: StoredPass }[]>;
    heartbeat_at: Date;
    expires_at: Date;
  };

  // Runs and their results
  runs: OwnedRow & {
    kind: keyof RunKinds;
    status: RunStatus;
    input: Json<RunKinds[keyof RunKinds]['input']>;
    error: ColumnType<RunError | null, never, string>;
    attempt: Generated<number>;
    last_event_id: Generated<number>;
    idempotency_key: string | null;
    request_hash: string | null;
    started_at: Date | null;
    completed_at: Date | null;
    imported_bytes: Generated<number>;
  };
  run_holds: WorkspaceRow & { run_id: string; trace_id: string | null; build_id: string | null };
  run_events: WorkspaceRow & { run_id: string; id: number; type: string; data: Json<object> };
  batch_entries: WorkspaceRow & {
    run_id: string;
    ordinal: number;
    entry: Json<BatchEntry>;
    analysis: Json<RunKinds['batch']['result']> | null;
    snapshot_id: string | null;
  };
  query_parts: WorkspaceRow & {
    run_id: string;
    ordinal: number;
    outcome: Json<Stored['queryOutcome']>;
    content: OptionalJson<Stored['queryContent']>;
    is_counted: boolean;
  };
  snapshots: OwnedRow & {
    trace_id: string;
    scene_type: SceneType;
    visibility: Visibility;
    body: Json<Snapshot>;
    analysis: Json<Stored['snapshotAnalysis']>;
  };
  comparisons: OwnedRow & { run_id: string; batch_id: string | null; body: Json<Comparison> };
  builds: OwnedRow &
    Sized & {
      label: string | null;
      commit: string;
      branch: string;
      devices: string[];
      accepted_at: Date | null;
      idempotency_key: string | null;
      request_hash: string;
      body: Json<Omit<Build, 'id' | 'commit' | 'branch' | 'createdAt'>>;
      position: number;
      committed_at: Date | null;
      unmeasured_ancestors: string[] | null;
      suite: string | null;
      gated_against: string | null;
      awaits_alerts: boolean;
    };
  alerts: Omit<OwnedRow, 'user_id'> & {
    branch: string;
    state: AlertState;
    losses: Json<Stored['alertLosses']>;
    findings: Json<Stored['alertFindings']>;
    /** Retention keeps these while it is open, since gates compare with them. */
    good_build_ids: string[];
    fixed_commit: string | null;
    accepted_by: string | null;
    reason: string | null;
  };
  gate_results: WorkspaceRow & Sized & { run_id: string; result: Json<RunKinds['gate']['result']> };
  baselines: WorkspaceRow & Sized & { id: string; status: string; key: string; body: Json<Baseline> };
  threshold_runs: OwnedRow &
    Sized & { gate_id: string; status: string; ci_source: string; body: Json<ThresholdRun> };
  reports: OwnedRow & { kind: string; source_id: string };
  scene_reports: OwnedRow & {
    run_id: string;
    cache_key: string | null;
    expires_at: Date | null;
    body: Json<SceneReport>;
  };

  // The Skill library
  skill_packs: WorkspaceRow & { id: string; enabled: boolean; body: Json<SkillPack> };
  skill_files: WorkspaceRow & {
    pack_id: string;
    path: string;
    kind: PackAsset['kind'];
    sha256: string;
    content: Uint8Array;
  };

  // Providers and the agent
  providers: OwnedRow & {
    /** The user whose own profile it is. Empty for one that the workspace shares. */
    owner_id: string;
    is_active: Generated<boolean>;
    /** With a mask in the place of each secret. */
    settings: Json<ProviderSettings>;
    sealed_secrets: string;
    secret_version: Generated<number>;
    updated_at: Generated<Date>;
  };
  model_usage: WorkspaceRow & {
    model: string;
    calls: number;
    failures: number;
    input_tokens: number;
    cache_read_tokens: number;
    cache_write_tokens: number;
    output_tokens: number;
  };
  agent_sessions: OwnedRow & {
    kind: 'analysis' | 'conversation';
    trace_id: string | null;
    setup: Json<Stored['sessionSetup']>;
    focus: ColumnType<Focus[], never, string>;
  };
  /** One for each of a session's runs, with the run's id. */
  agent_turns: WorkspaceRow & {
    id: string;
    session_id: string;
    sequence: number;
    request_id: string;
    /** As it may be shown. It is JSON because a text column refuses some characters. */
    query: Json<string>;
    /** The request, until the job has taken it. */
    pending: Later<Stored['pendingTask']>;
    outcome: 'answered' | 'needs_user_input' | 'recommend_full' | 'dismissed' | null;
    result: Later<RunKinds['analysis']['result']>;
    manifest: Later<RunManifest>;
    /** Its job has let go, which can be later than the run's end. */
    is_settled: Generated<boolean>;
  };
  agent_feedback: OwnedRow & {
    run_id: string;
    feedback_id: string;
    supersedes: string | null;
    idempotency_key: string;
    request_hash: string;
    is_private: boolean;
    memory_id: string | null;
    body: Json<FeedbackRequest>;
  };
  issue_attestations: WorkspaceRow & { digest: string; run_id: string; expires_at: Date };
  /** One that has been applied is an overlay. */
  evolution_proposals: OwnedRow & {
    idempotency_key: string;
    status: Generated<ProposalStatus>;
    draft: Json<ProposalDraft>;
    /** The hashes of the traces that curation looked at, which the gate may not use. */
    trained_on: Json<string[]>;
    gate_session: ColumnType<ProposalGateSession | null, never, string>;
    gate_result: ColumnType<ProposalGateResult | null, never, string | null>;
    /** Its apply, then its revert. */
    revisions: ColumnType<OverlayRevision[], never, string>;
  };
  /** A workspace's latest. `fence` counts them. */
  evolution_reconciliations: WorkspaceRow & { fence: number; report: Json<Reconciliation> };

  // Knowledge, memory, cases and windows
  /** Codebases and wikis. */
  knowledge_sources: OwnedRow & {
    kind: RagKind;
    root_path: string;
    real_root: string;
    root_authorization: RootAuthorization;
    details: Json<RegisteredDetails>;
    is_deleting: Generated<boolean>;
    has_consent: boolean;
    consent_at: Generated<Date>;
    index_generation: number;
    active_generation: string | null;
    chunk_count: Generated<number>;
    facts: Json<IndexFacts>;
    last_ingest: Json<LastIngest>;
    lease: string | null;
    lease_renewed_at: Date | null;
    updated_at: Generated<Date>;
  };
  knowledge_generations: WorkspaceRow & {
    id: string;
    source_id: string;
    /** Its chunks are numbered below this. */
    size: Generated<number>;
  };
  knowledge_chunks: WorkspaceRow & {
    id: string;
    generation: string;
    file_path: string;
    file_name: string;
    language: SourceLanguage;
    package: string | null;
    title: string | null;
    symbol: string | null;
    /** With package, namespaces and classes, joined by dots in every language. */
    qualified: string | null;
    /** Set on the one chunk that declares the symbol. */
    symbol_line: number | null;
    start_line: number;
    end_line: number;
    text: string;
    words: string;
  };
  memory_entries: OwnedRow & {
    scope: MemoryScope;
    status: MemoryStatus;
    project_hash: string;
    insight_hash: string;
    insight_terms: string[];
    tag_terms: string[];
    body: Json<Pick<MemoryEntry, 'projectKey' | 'tags' | 'insight' | 'confidence' | 'evidence'>>;
    promotion: ColumnType<MemoryPromotion | null, never, string>;
  };
  cases: WorkspaceRow &
    Sized & {
      id: string;
      status: string;
      level: string | null;
      tags: string[];
      /** Null unless the case may be given as a hint. */
      profile: ColumnType<CaseProfile | null, string | null, string | null>;
      body: Json<LibraryCase>;
    };
  case_edges: WorkspaceRow & Sized & { id: string; from_id: string; to_id: string; body: Json<CaseEdge> };
  windows: WorkspaceRow & {
    id: string;
    user_id: string;
    state: Json<Partial<WindowState>>;
    updated_at: Date;
    expires_at: Date;
  };

  // Webhooks
  webhooks: OwnedRow &
    Pick<Webhook, 'events' | 'format'> & {
      /** Masked. The whole URL is among the sealed secrets. */
      shown_url: string;
      sealed_secrets: string;
      previous_secret_expires_at: Date | null;
      disabled_by: NonNullable<Webhook['disabledBy']> | null;
      failing_since: Date | null;
      /** Its receiver is sent nothing before this. */
      paused_until: Date | null;
      /** The task that will make its next attempt, or is making it. */
      task_id: string | null;
      task_due_at: Date | null;
    };
  webhook_deliveries: WorkspaceRow & {
    id: string;
    created_at: Generated<Date>;
    webhook_id: string;
    type: string;
    body: string;
    status: Generated<WebhookDelivery['status']>;
    failure: NonNullable<WebhookDelivery['failure']> | null;
    attempts: ColumnType<Omit<WebhookAttempt, 'error'>[], never, string>;
    /** Since it was last queued. */
    retries: Generated<number>;
    due_at: Generated<Date>;
  };

  // Replay
  /** The lines of imported logs, each with the records that it gave. */
  replay_lines: WorkspaceRow &
    Sized & {
      run_id: string;
      id: number;
      session_key: string;
      digest: string;
      data: Json<RunKinds['import']['result']>;
    };
  replay_previews: OwnedRow & {
    slot: string;
    /** Until when each preparer or reader needs the row, unless it says so again. */
    holds: Json<Record<string, string>>;
    /** Null while it is being prepared. */
    expires_at: Date | null;
    sha256: string | null;
    body: Json<ReplayPreview> | null;
    /** Where each file's deflated bytes lie in the ZIP. */
    entries: Json<{ path: string; sha256: string; bytes: number; start: number; end: number }[]> | null;
  };
}
