import { executing } from './statements.js';

const STATEMENTS = [
  // Roles belong to the whole cluster, so another database or an administrator may have made it already.
  `DO $$ BEGIN
     IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'tracehound_tenant') THEN
       CREATE ROLE tracehound_tenant NOLOGIN;
       GRANT tracehound_tenant TO CURRENT_USER;
     END IF;
   EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
   END $$`,

  `CREATE FUNCTION current_tenant() RETURNS text LANGUAGE sql STABLE
     RETURN nullif(current_setting('tracehound.tenant', true), '')`,
  `CREATE FUNCTION current_workspace() RETURNS text LANGUAGE sql STABLE
     RETURN nullif(current_setting('tracehound.workspace', true), '')`,

  `CREATE TABLE blobs (
     tenant_id text NOT NULL DEFAULT current_tenant(),
     sha256 text NOT NULL,
     size_bytes bigint NOT NULL,
     PRIMARY KEY (tenant_id, sha256)
   )`,
  `ALTER TABLE blobs ENABLE ROW LEVEL SECURITY`,
  `CREATE POLICY tenant ON blobs USING (tenant_id = current_tenant())`,

  `CREATE TABLE traces (
     id text PRIMARY KEY,
     tenant_id text NOT NULL DEFAULT current_tenant(),
     workspace_id text NOT NULL DEFAULT current_workspace(),
     user_id text NOT NULL,
     filename text NOT NULL,
     sha256 text NOT NULL,
     size_bytes bigint NOT NULL,
     quality json NOT NULL,
     analysis_version text NOT NULL,
     created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
     FOREIGN KEY (tenant_id, sha256) REFERENCES blobs
   )`,
  `CREATE INDEX traces_newest_first ON traces (tenant_id, workspace_id, created_at DESC, id DESC)`,
  `CREATE INDEX traces_by_blob ON traces (tenant_id, sha256)`,
  `ALTER TABLE traces ENABLE ROW LEVEL SECURITY`,
  `CREATE POLICY workspace ON traces USING (tenant_id = current_tenant() AND workspace_id = current_workspace())`,

  `CREATE TABLE skill_results (
     tenant_id text NOT NULL DEFAULT current_tenant(),
     trace_sha256 text NOT NULL,
     cache_key text NOT NULL,
     result json NOT NULL,
     created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
     PRIMARY KEY (tenant_id, trace_sha256, cache_key),
     FOREIGN KEY (tenant_id, trace_sha256) REFERENCES blobs ON DELETE CASCADE
   )`,
  `ALTER TABLE skill_results ENABLE ROW LEVEL SECURITY`,
  `CREATE POLICY tenant ON skill_results USING (tenant_id = current_tenant())`,

  `GRANT SELECT, INSERT, UPDATE, DELETE ON blobs, traces, skill_results TO tracehound_tenant`,
];

export const up = executing(STATEMENTS);
