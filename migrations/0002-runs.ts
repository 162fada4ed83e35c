import { executing, OWNED, workspaceTable } from './statements.js';

const STATEMENTS = [
  ...workspaceTable(
    'runs',
    `${OWNED},
     kind text NOT NULL,
     status text NOT NULL,
     input json NOT NULL,
     error json,
     attempt integer NOT NULL DEFAULT 0,
     last_event_id integer NOT NULL DEFAULT 0,
     idempotency_key text,
     request_hash text,
     started_at timestamptz(3),
     completed_at timestamptz(3),
     UNIQUE (tenant_id, workspace_id, user_id, kind, idempotency_key)`,
  ),
  `CREATE INDEX runs_newest_first ON runs (tenant_id, workspace_id, kind, created_at DESC, id DESC)`,

  ...workspaceTable(
    'run_events',
    `run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
     id integer NOT NULL,
     type text NOT NULL,
     data json NOT NULL,
     PRIMARY KEY (run_id, id)`,
  ),

  ...workspaceTable(
    'snapshots',
    `${OWNED},
     trace_id text NOT NULL,
     scene_type text NOT NULL,
     visibility text NOT NULL,
     body json NOT NULL,
     analysis json NOT NULL`,
  ),
  `CREATE INDEX snapshots_newest_first ON snapshots (tenant_id, workspace_id, created_at DESC, id DESC)`,
  `CREATE INDEX snapshots_by_trace ON snapshots (trace_id)`,

  ...workspaceTable(
    'batch_entries',
    `run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
     ordinal integer NOT NULL,
     entry json NOT NULL,
     analysis json,
     snapshot_id text REFERENCES snapshots ON DELETE SET NULL,
     PRIMARY KEY (run_id, ordinal)`,
  ),

  ...workspaceTable(
    'comparisons',
    `${OWNED},
     run_id text NOT NULL REFERENCES runs,
     batch_id text REFERENCES runs ON DELETE SET NULL,
     body json NOT NULL`,
  ),
  `CREATE INDEX comparisons_by_batch ON comparisons (batch_id)`,

  ...workspaceTable('reports', `${OWNED}, kind text NOT NULL, source_id text NOT NULL UNIQUE`),
];

export const up = executing(STATEMENTS);
