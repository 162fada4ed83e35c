import type { ColumnType, Generated } from 'kysely';
import type { Baseline, ThresholdRun } from '../../../../schemas/generated/baselines.js';
import type { BatchEntry } from '../../../../schemas/generated/batches.js';
import type { Comparison } from '../../../../schemas/generated/comparisons.js';
import type { Build } from '../../../../schemas/generated/gates/builds.js';
import type { RunError, RunStatus } from '../../../../schemas/generated/runs.js';
import type { SceneType, Snapshot, Visibility } from '../../../../schemas/generated/snapshots.js';
import type { Json, OwnedRow, Sized, WorkspaceRow } from './rows.js';

export interface ResultTables {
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
    imported_bytes: Generated<number>;
  };
  run_holds: WorkspaceRow & { run_id: string; trace_id: string | null; build_id: string | null };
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
  builds: OwnedRow &
    Sized & {
      label: string | null;
      commit: string;
      branch: string;
      devices: string[];
      accepted_at: Date | null;
      idempotency_key: string | null;
      request_hash: string;
      body: Json<Pick<Build, 'device' | 'benchmarks' | 'skipped'>>;
    };
  gate_results: WorkspaceRow & Sized & { run_id: string; result: Json<unknown> };
  baselines: WorkspaceRow & Sized & { id: string; status: string; key: string; body: Json<Baseline> };
  threshold_runs: OwnedRow &
    Sized & { gate_id: string; status: string; ci_source: string; body: Json<ThresholdRun> };
  reports: OwnedRow & { kind: string; source_id: string };
}
