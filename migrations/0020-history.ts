import { executing, workspaceTable } from './statements.js';

const STATEMENTS = [
  `ALTER TABLE builds
     ADD position bigint NOT NULL DEFAULT 0,
     ADD committed_at timestamptz(3),
     ADD unmeasured_ancestors text[],
     ADD suite text,
     ADD gated_against text,
     ADD awaits_alerts boolean NOT NULL DEFAULT false`,
  // Stored builds keep the order in which their commits were first seen.
  `UPDATE builds SET position = commits.position FROM (
     SELECT tenant_id, workspace_id, branch, commit,
            1024 * row_number() OVER (PARTITION BY tenant_id, workspace_id, branch ORDER BY min(created_at), commit) AS position
     FROM builds GROUP BY tenant_id, workspace_id, branch, commit
   ) AS commits
   WHERE (builds.tenant_id, builds.workspace_id, builds.branch, builds.commit)
       = (commits.tenant_id, commits.workspace_id, commits.branch, commits.commit)`,
  `CREATE INDEX builds_in_history ON builds (tenant_id, workspace_id, branch, position DESC, created_at DESC, id DESC)`,
  `CREATE INDEX builds_by_commit ON builds (tenant_id, workspace_id, branch, commit)`,

  ...workspaceTable(
    'alerts',
    `id text PRIMARY KEY,
     created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
     branch text NOT NULL,
     state text NOT NULL,
     losses json NOT NULL,
     findings json NOT NULL,
     good_build_ids text[] NOT NULL,
     fixed_commit text,
     accepted_by text,
     reason text`,
  ),
  `CREATE INDEX alerts_newest_first ON alerts (tenant_id, workspace_id, created_at DESC, id DESC)`,
  `CREATE INDEX alerts_by_branch ON alerts (tenant_id, workspace_id, branch, state, created_at DESC)`,
];

export const up = executing(STATEMENTS);
