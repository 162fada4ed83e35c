import { executing } from './statements.js';

const NOW = 'timestamptz(3) NOT NULL DEFAULT clock_timestamp()';

const tenantTable = (name: string, columns: string, alsoRequired = 'true'): string[] => [
  `CREATE TABLE ${name} (tenant_id text NOT NULL DEFAULT current_tenant(), ${columns})`,
  `ALTER TABLE ${name} ENABLE ROW LEVEL SECURITY`,
  `CREATE POLICY tenant ON ${name} USING (tenant_id = current_tenant() AND ${alsoRequired})`,
  `GRANT SELECT, INSERT, UPDATE, DELETE ON ${name} TO tracehound_tenant`,
];

/** No workspace can be called `*`. It is the scope of a tenant's administrator. */
const IN_WORKSPACE = `current_workspace() IN (workspace_id, '*')`;

const STATEMENTS = [
  ...tenantTable('tenants', `name text NOT NULL, created_at ${NOW}, PRIMARY KEY (tenant_id)`),

  ...tenantTable(
    'workspaces',
    `id text NOT NULL,
     name text NOT NULL,
     kind text NOT NULL DEFAULT 'managed',
     quota_policy json,
     retention_policy json,
     counted_month timestamptz,
     counted_runs integer NOT NULL DEFAULT 0,
     created_at ${NOW},
     updated_at ${NOW},
     PRIMARY KEY (tenant_id, id),
     FOREIGN KEY (tenant_id) REFERENCES tenants`,
    `current_workspace() IN (id, '*')`,
  ),

  ...tenantTable(
    'users',
    `id text NOT NULL,
     email text,
     display_name text,
     subject text,
     is_email_verified boolean NOT NULL DEFAULT false,
     signed_in_at timestamptz(3),
     created_at ${NOW},
     PRIMARY KEY (tenant_id, id)`,
  ),

  ...tenantTable(
    'memberships',
    `workspace_id text NOT NULL DEFAULT current_workspace(),
     user_id text NOT NULL,
     role text NOT NULL,
     created_at ${NOW},
     PRIMARY KEY (tenant_id, workspace_id, user_id),
     FOREIGN KEY (tenant_id, workspace_id) REFERENCES workspaces,
     FOREIGN KEY (tenant_id, user_id) REFERENCES users`,
    IN_WORKSPACE,
  ),
  `CREATE INDEX memberships_by_user ON memberships (tenant_id, user_id)`,

  ...tenantTable(
    'api_keys',
    `id text PRIMARY KEY,
     workspace_id text,
     owner_user_id text,
     name text NOT NULL,
     scopes json NOT NULL,
     token_hash text NOT NULL UNIQUE,
     created_at ${NOW},
     expires_at timestamptz(3),
     revoked_at timestamptz(3),
     last_used_at timestamptz(3)`,
    `(workspace_id IS NULL OR ${IN_WORKSPACE})`,
  ),
  `CREATE INDEX api_keys_by_workspace ON api_keys (tenant_id, workspace_id)`,

  ...tenantTable(
    'sign_ins',
    `token_hash text PRIMARY KEY,
     workspace_id text NOT NULL DEFAULT current_workspace(),
     user_id text NOT NULL,
     expires_at timestamptz(3) NOT NULL`,
    IN_WORKSPACE,
  ),
  ...tenantTable('spent_states', `state_hash text PRIMARY KEY, expires_at timestamptz(3) NOT NULL`),

  ...tenantTable(
    'audit_events',
    `id text PRIMARY KEY,
     workspace_id text NOT NULL DEFAULT current_workspace(),
     user_id text NOT NULL,
     category text NOT NULL,
     action text NOT NULL,
     details json NOT NULL,
     origin json NOT NULL,
     created_at ${NOW}`,
    IN_WORKSPACE,
  ),
  `CREATE INDEX audit_events_newest_first ON audit_events (tenant_id, created_at DESC, id DESC)`,
  `REVOKE UPDATE, DELETE ON audit_events FROM tracehound_tenant`,

  ...tenantTable(
    'tombstones',
    `status text NOT NULL,
     requested_by text NOT NULL,
     requested_at ${NOW},
     purge_after timestamptz(3) NOT NULL,
     purged_by text,
     job json,
     PRIMARY KEY (tenant_id)`,
  ),

  `CREATE INDEX runs_unfinished ON runs (tenant_id, workspace_id) WHERE completed_at IS NULL`,

  // Until now a workspace was only a name on its rows.
  `CREATE TEMPORARY TABLE used ON COMMIT DROP AS
     ${['traces', 'runs', 'snapshots', 'builds', 'baselines', 'threshold_runs']
       .map((table) => `SELECT tenant_id, workspace_id FROM ${table}`)
       .join(' UNION ')}`,
  `INSERT INTO tenants (tenant_id, name) SELECT DISTINCT tenant_id, tenant_id FROM used`,
  `INSERT INTO workspaces (tenant_id, id, name) SELECT tenant_id, workspace_id, workspace_id FROM used`,
];

export const up = executing(STATEMENTS);
