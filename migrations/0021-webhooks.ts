import { executing, OWNED, workspaceTable } from './statements.js';

export const up = executing([
  ...workspaceTable(
    'webhooks',
    `${OWNED},
     shown_url text NOT NULL,
     events text[] NOT NULL,
     format text NOT NULL,
     sealed_secrets text NOT NULL,
     previous_secret_expires_at timestamptz(3),
     disabled_by text,
     failing_since timestamptz(3),
     paused_until timestamptz,
     task_id text,
     task_due_at timestamptz`,
  ),
  `CREATE INDEX ON webhooks (tenant_id, workspace_id)`,
  ...workspaceTable(
    'webhook_deliveries',
    `id text PRIMARY KEY,
     created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
     webhook_id text NOT NULL REFERENCES webhooks ON DELETE CASCADE,
     type text NOT NULL,
     body text NOT NULL,
     status text NOT NULL DEFAULT 'pending',
     failure text,
     attempts json NOT NULL DEFAULT '[]',
     retries integer NOT NULL DEFAULT 0,
     due_at timestamptz NOT NULL DEFAULT clock_timestamp()`,
  ),
  `CREATE INDEX ON webhook_deliveries (webhook_id, status, created_at)`,
  `CREATE INDEX ON webhook_deliveries (created_at)`,
]);
