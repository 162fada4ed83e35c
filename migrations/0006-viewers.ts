import { executing, OWNED, workspaceTable } from './statements.js';

export const up = executing([
  ...workspaceTable(
    'viewer_leases',
    `${OWNED},
     trace_id text NOT NULL REFERENCES traces ON DELETE CASCADE,
     session_hash text,
     state text NOT NULL DEFAULT 'active',
     generation integer NOT NULL DEFAULT 0,
     holders json NOT NULL,
     capabilities json NOT NULL,
     heartbeat_at timestamptz(3) NOT NULL,
     expires_at timestamptz(3) NOT NULL`,
  ),
  `CREATE INDEX viewer_leases_by_trace ON viewer_leases (trace_id)`,
  `CREATE INDEX viewer_leases_by_workspace ON viewer_leases (tenant_id, workspace_id)`,

  // Whatever ends a lease, a cascade included, the server that holds its instance hears of it.
  `CREATE FUNCTION announce_viewer_change() RETURNS trigger LANGUAGE plpgsql AS $$
     BEGIN PERFORM pg_notify('tracehound', 'viewers'); RETURN NULL; END $$`,
  `CREATE TRIGGER announce AFTER DELETE OR UPDATE OF state, generation ON viewer_leases
     FOR EACH ROW EXECUTE FUNCTION announce_viewer_change()`,

  // An external trace has no blob, and its id in place of a hash.
  `ALTER TABLE traces
     ADD blob_sha256 text GENERATED ALWAYS AS (nullif(sha256, id)) STORED,
     DROP CONSTRAINT traces_tenant_id_sha256_fkey,
     ADD FOREIGN KEY (tenant_id, blob_sha256) REFERENCES blobs`,
  `CREATE INDEX traces_referring_to_blob ON traces (tenant_id, blob_sha256)`,
]);
