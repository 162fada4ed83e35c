import { executing, workspaceTable } from './statements.js';

const sized = (table: string, column: string): string =>
  `ALTER TABLE ${table} ADD size_bytes integer GENERATED ALWAYS AS (octet_length(${column}::text)) STORED`;

// A stored build is read as text: it may be too large for a regular expression, or hold escapes that JSON operators refuse.
const STATEMENTS = [
  String.raw`UPDATE builds
     SET body = replace(replace(replace(body::text, '\\', chr(1)), '\u0000', ''), chr(1), '\\')::json
     WHERE strpos(body::text, '\u0000') > 0`,
  `ALTER TABLE builds ADD label text`,
  String.raw`UPDATE builds
     SET label = substring(left(body::text, 2000) FROM '^\{"label":("(?:[^"\\]|\\.)*")')::json #>> '{}'`,

  `ALTER TABLE traces ADD build_id text REFERENCES builds ON DELETE SET NULL`,
  `UPDATE traces SET build_id = named.build_id
     FROM (SELECT id AS build_id, left(piece, 36) AS id FROM builds, string_to_table(body::text, '"traceId":"') AS piece) AS named
     WHERE named.id = traces.id`,
  `CREATE INDEX traces_by_build ON traces (build_id) WHERE build_id IS NOT NULL`,

  ...workspaceTable(
    'run_holds',
    `run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
     trace_id text REFERENCES traces ON DELETE CASCADE,
     build_id text REFERENCES builds ON DELETE CASCADE,
     UNIQUE (trace_id, run_id),
     UNIQUE (build_id, run_id)`,
  ),
  `CREATE INDEX run_holds_by_run ON run_holds (run_id)`,
  ...['trace', 'build'].map(
    (kind) => `INSERT INTO run_holds (tenant_id, workspace_id, run_id, ${kind}_id)
       SELECT tenant_id, workspace_id, runs.id, held.id FROM runs JOIN ${kind}s AS held USING (tenant_id, workspace_id)
       WHERE completed_at IS NULL AND strpos(input::text, held.id) > 0`,
  ),

  ...['builds', 'baselines', 'threshold_runs', 'cases', 'case_edges'].map((table) => sized(table, 'body')),
  sized('gate_results', 'result'),
  sized('replay_lines', 'data'),
  `ALTER TABLE runs ADD imported_bytes bigint NOT NULL DEFAULT 0`,
  `UPDATE runs SET imported_bytes = (SELECT coalesce(sum(size_bytes), 0) FROM replay_lines WHERE run_id = runs.id)
     WHERE kind = 'import'`,
];

export const up = executing(STATEMENTS);
