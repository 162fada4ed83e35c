import type { ColumnType, Generated } from 'kysely';
import type { BatchEntry } from '../../../schemas/generated/batches.js';
import type { Baseline, ThresholdRun } from '../../../schemas/generated/baselines.js';
import type { Build } from '../../../schemas/generated/builds.js';
import type { Comparison } from '../../../schemas/generated/comparisons.js';
import type { RunError, RunStatus } from '../../../schemas/generated/runs.js';
import type { SceneType, Snapshot, Visibility } from '../../../schemas/generated/snapshots.js';
import type { Quality } from '../../../schemas/generated/common.js';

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

export interface Tables {
  runs: OwnedRow & {
    kind: string;
    status: RunStatus;
    input: Json<unknown>;
    error: ColumnType<RunError | null, never, string>;
    attempt: Generated<number>;
    last_event_id: Generated<number>;
    idempotency_key: string | null;
    request_hash: string | null;
    started_at: Date | null;
    completed_at: Date | null;
  };
  run_events: WorkspaceRow & { run_id: string; id: number; type: string; data: Json<object> };
  batch_entries: WorkspaceRow & {
    run_id: string;
    ordinal: number;
    entry: Json<BatchEntry>;
    analysis: Json<unknown> | null;
    snapshot_id: string | null;
  };
  snapshots: OwnedRow & {
    trace_id: string;
    scene_type: SceneType;
    visibility: Visibility;
    body: Json<Snapshot>;
    analysis: Json<unknown>;
  };
  comparisons: OwnedRow & { run_id: string; batch_id: string | null; body: Json<Comparison> };
  builds: OwnedRow & {
    commit: string;
    branch: string;
    device: string;
    accepted_at: Date | null;
    idempotency_key: string | null;
    request_hash: string;
    body: Json<Pick<Build, 'label' | 'device' | 'benchmarks' | 'skipped'>>;
  };
  gate_results: WorkspaceRow & { run_id: string; result: Json<unknown> };
  baselines: WorkspaceRow & { id: string; status: string; key: string; body: Json<Baseline> };
  threshold_runs: OwnedRow & { gate_id: string; status: string; ci_source: string; body: Json<ThresholdRun> };
  reports: OwnedRow & { kind: string; source_id: string };
  blobs: TenantRow & { sha256: string; size_bytes: number };
  traces: OwnedRow & {
    filename: string;
    sha256: string;
    size_bytes: number;
    quality: Json<Quality>;
    analysis_version: string;
  };
  skill_results: TenantRow & {
    trace_sha256: string;
    cache_key: string;
    result: Json<unknown>;
    created_at: Generated<Date>;
  };
}
