import { executing, workspaceTable } from './statements.js';

// A run that reuses a report holds a copy under the same id, so deleting one run takes nothing from another.
export const up = executing([
  ...workspaceTable(
    'scene_reports',
    `run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
     id text NOT NULL,
     user_id text NOT NULL,
     created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
     cache_key text,
     expires_at timestamptz(3),
     body json NOT NULL,
     PRIMARY KEY (run_id, id)`,
  ),
  `CREATE INDEX scene_reports_by_id ON scene_reports (id)`,
  `CREATE INDEX scene_reports_by_key ON scene_reports (cache_key)`,
]);
