import { executing, OWNED, workspaceTable } from './statements.js';

const STATEMENTS = [
  ...workspaceTable(
    'replay_lines',
    `run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
     id integer NOT NULL,
     session_key text NOT NULL,
     digest text NOT NULL,
     data json NOT NULL,
     PRIMARY KEY (run_id, id)`,
  ),
  `CREATE INDEX replay_lines_by_session ON replay_lines (session_key, run_id)`,

  // No reference to the run: a frozen preview outlives it.
  ...workspaceTable(
    'replay_previews',
    `${OWNED},
     slot text NOT NULL UNIQUE,
     holds jsonb NOT NULL,
     expires_at timestamptz(3),
     sha256 text,
     body json,
     entries json,
     FOREIGN KEY (tenant_id, sha256) REFERENCES blobs`,
  ),
];

export const up = executing(STATEMENTS);
