import { executing, OWNED, workspaceTable } from './statements.js';

export const up = executing([
  ...workspaceTable(
    'providers',
    `${OWNED},
     owner_id text NOT NULL,
     is_active boolean NOT NULL DEFAULT false,
     settings json NOT NULL,
     sealed_secrets text NOT NULL,
     secret_version integer NOT NULL DEFAULT 1,
     updated_at timestamptz(3) NOT NULL DEFAULT clock_timestamp()`,
  ),
  `CREATE INDEX ON providers (tenant_id, workspace_id, owner_id)`,
  `CREATE UNIQUE INDEX ON providers (tenant_id, workspace_id, owner_id) WHERE is_active`,
  ...workspaceTable(
    'model_usage',
    `model text NOT NULL,
     calls bigint NOT NULL,
     failures bigint NOT NULL,
     input_tokens bigint NOT NULL,
     output_tokens bigint NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, model)`,
  ),
]);
