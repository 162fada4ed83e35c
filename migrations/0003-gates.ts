import { executing, OWNED, workspaceTable } from './statements.js';

const STATEMENTS = [
  ...workspaceTable(
    'builds',
    `${OWNED},
     commit text NOT NULL,
     branch text NOT NULL,
     device text NOT NULL,
     accepted_at timestamptz(3),
     idempotency_key text,
     request_hash text NOT NULL,
     body json NOT NULL,
     UNIQUE (tenant_id, workspace_id, user_id, idempotency_key)`,
  ),
  `CREATE INDEX builds_newest_first ON builds (tenant_id, workspace_id, created_at DESC, id DESC)`,
  `CREATE INDEX builds_by_branch ON builds (tenant_id, workspace_id, branch, created_at DESC, id DESC)`,

  ...workspaceTable(
    'gate_results',
    `run_id text PRIMARY KEY REFERENCES runs ON DELETE CASCADE, result json NOT NULL`,
  ),

  ...workspaceTable(
    'baselines',
    `id text NOT NULL,
     status text NOT NULL,
     key text NOT NULL,
     body json NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, id)`,
  ),

  ...workspaceTable(
    'threshold_runs',
    `${OWNED}, gate_id text NOT NULL, status text NOT NULL, ci_source text NOT NULL, body json NOT NULL`,
  ),
  `CREATE INDEX threshold_runs_newest_first ON threshold_runs (tenant_id, workspace_id, created_at DESC, id DESC)`,
];

export const up = executing(STATEMENTS);
