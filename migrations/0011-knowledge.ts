import { executing, OWNED, workspaceTable } from './statements.js';

const STATEMENTS = [
  ...workspaceTable(
    'knowledge_sources',
    `${OWNED},
     kind text NOT NULL,
     root_path text NOT NULL,
     real_root text NOT NULL,
     root_authorization text NOT NULL,
     details json NOT NULL,
     is_deleting boolean NOT NULL DEFAULT false,
     has_consent boolean NOT NULL,
     consent_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
     index_generation integer NOT NULL,
     active_generation text,
     chunk_count integer NOT NULL DEFAULT 0,
     facts json NOT NULL,
     last_ingest json NOT NULL,
     lease text,
     lease_renewed_at timestamptz(3),
     updated_at timestamptz(3) NOT NULL DEFAULT clock_timestamp()`,
  ),
  `CREATE INDEX knowledge_sources_by_owner ON knowledge_sources (tenant_id, workspace_id, user_id)`,

  ...workspaceTable(
    'knowledge_generations',
    `id text PRIMARY KEY, source_id text NOT NULL REFERENCES knowledge_sources, size integer NOT NULL DEFAULT 0`,
  ),
  `CREATE INDEX knowledge_generations_by_source ON knowledge_generations (source_id)`,

  // An id is the generation and a number, so a generation is a range of the primary key. No index begins with the
  // generation: the statistics never know a new one, and the planner would take it for the most selective column.
  ...workspaceTable(
    'knowledge_chunks',
    `id text COLLATE "C" PRIMARY KEY,
     generation text NOT NULL,
     file_path text NOT NULL,
     file_name text NOT NULL,
     language text NOT NULL,
     package text,
     title text,
     symbol text,
     qualified text,
     symbol_line integer,
     start_line integer NOT NULL,
     end_line integer NOT NULL,
     text text NOT NULL,
     words tsvector NOT NULL`,
  ),
  `CREATE INDEX knowledge_chunks_by_symbol ON knowledge_chunks (symbol, generation) WHERE symbol IS NOT NULL`,
  `CREATE INDEX knowledge_chunks_by_file ON knowledge_chunks (file_name, generation)`,
  // Every search reads the pending list, and merging a long one would hold up the embedded database.
  `CREATE INDEX knowledge_chunks_by_word ON knowledge_chunks USING gin (words) WITH (gin_pending_list_limit = 256)`,

  // @@ is not leakproof, so under row-level security it gets no index. This runs as the table's owner, applies the
  // policy's condition itself and returns only ids. The rows are then read under the policy.
  `CREATE FUNCTION knowledge_matches(query tsquery, languages text[], path_prefix text, most integer)
     RETURNS SETOF text LANGUAGE sql STABLE SECURITY DEFINER SET enable_seqscan = off
   BEGIN ATOMIC
     SELECT id FROM knowledge_chunks
     WHERE words @@ query AND tenant_id = current_tenant() AND workspace_id = current_workspace()
       AND (languages IS NULL OR language = ANY (languages)) AND starts_with(file_path, path_prefix)
     LIMIT most;
   END`,
  `REVOKE ALL ON FUNCTION knowledge_matches FROM PUBLIC`,
  `GRANT EXECUTE ON FUNCTION knowledge_matches TO tracehound_tenant`,
];

export const up = executing(STATEMENTS);
