import { executing, OWNED, workspaceTable } from './statements.js';

const caseOf = (column: string): string =>
  `FOREIGN KEY (tenant_id, workspace_id, ${column}) REFERENCES cases (tenant_id, workspace_id, id) ON DELETE CASCADE`;

export const up = executing([
  ...workspaceTable(
    'memory_entries',
    `${OWNED},
     scope text NOT NULL,
     status text NOT NULL,
     project_hash text NOT NULL,
     insight_hash text NOT NULL,
     insight_terms text[] NOT NULL,
     tag_terms text[] NOT NULL,
     body json NOT NULL,
     promotion json,
     UNIQUE (tenant_id, workspace_id, project_hash, insight_hash)`,
  ),

  ...workspaceTable(
    'cases',
    `id text NOT NULL,
     status text NOT NULL,
     level text,
     tags text[] NOT NULL,
     profile json,
     body json NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, id)`,
  ),
  ...workspaceTable(
    'case_edges',
    `id text NOT NULL,
     from_id text NOT NULL,
     to_id text NOT NULL,
     body json NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, id),
     ${caseOf('from_id')},
     ${caseOf('to_id')}`,
  ),
  `CREATE INDEX ON case_edges (tenant_id, workspace_id, from_id)`,
  `CREATE INDEX ON case_edges (tenant_id, workspace_id, to_id)`,

  ...workspaceTable(
    'windows',
    `id text NOT NULL,
     user_id text NOT NULL,
     state json NOT NULL,
     updated_at timestamptz NOT NULL,
     expires_at timestamptz NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, user_id, id)`,
  ),
]);
