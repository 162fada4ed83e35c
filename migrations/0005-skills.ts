import { executing, workspaceTable } from './statements.js';

const STATEMENTS = [
  ...workspaceTable(
    'skill_packs',
    `id text NOT NULL,
     enabled boolean NOT NULL,
     body json NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, id)`,
  ),

  // A custom Skill belongs to no pack, and has '' for one.
  ...workspaceTable(
    'skill_files',
    `pack_id text NOT NULL,
     path text NOT NULL,
     kind text NOT NULL,
     sha256 text NOT NULL,
     content bytea NOT NULL,
     PRIMARY KEY (tenant_id, workspace_id, pack_id, path)`,
  ),
];

export const up = executing(STATEMENTS);
