import { executing, OWNED, workspaceTable } from './statements.js';

const STATEMENTS = [
  ...workspaceTable(
    'agent_sessions',
    `${OWNED},
     kind text NOT NULL,
     trace_id text,
     setup json NOT NULL,
     focus json NOT NULL DEFAULT '[]'`,
  ),
  `CREATE INDEX agent_sessions_newest_first ON agent_sessions (tenant_id, workspace_id, user_id, created_at DESC)`,

  ...workspaceTable(
    'agent_turns',
    `id text PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
     session_id text NOT NULL REFERENCES agent_sessions ON DELETE CASCADE,
     sequence integer NOT NULL,
     request_id text NOT NULL,
     query json NOT NULL,
     pending json,
     outcome text,
     result json,
     manifest json,
     is_settled boolean NOT NULL DEFAULT false,
     UNIQUE (session_id, sequence)`,
  ),

  ...workspaceTable(
    'agent_feedback',
    `${OWNED},
     run_id text NOT NULL REFERENCES agent_turns ON DELETE CASCADE,
     feedback_id text NOT NULL,
     supersedes text UNIQUE REFERENCES agent_feedback ON DELETE CASCADE,
     idempotency_key text NOT NULL,
     request_hash text NOT NULL,
     is_private boolean NOT NULL,
     memory_id text,
     body json NOT NULL,
     UNIQUE (tenant_id, workspace_id, user_id, idempotency_key)`,
  ),
  `CREATE INDEX agent_feedback_by_run ON agent_feedback (run_id)`,
  `REVOKE UPDATE ON agent_feedback FROM tracehound_tenant`,

  ...workspaceTable(
    'issue_attestations',
    `digest text PRIMARY KEY,
     run_id text NOT NULL REFERENCES agent_turns ON DELETE CASCADE,
     expires_at timestamptz NOT NULL`,
  ),
  `CREATE INDEX issue_attestations_by_run ON issue_attestations (run_id)`,
];

export const up = executing(STATEMENTS);
