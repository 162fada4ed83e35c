import { executing, OWNED, workspaceTable } from './statements.js';

export const up = executing([
  ...workspaceTable(
    'evolution_proposals',
    `${OWNED},
     idempotency_key text NOT NULL,
     status text NOT NULL DEFAULT 'draft',
     draft json NOT NULL,
     trained_on json NOT NULL,
     gate_session json,
     gate_result json,
     revisions json NOT NULL DEFAULT '[]',
     UNIQUE (tenant_id, workspace_id, idempotency_key)`,
  ),

  ...workspaceTable(
    'evolution_reconciliations',
    `fence integer NOT NULL,
     report json NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id)`,
  ),
]);
