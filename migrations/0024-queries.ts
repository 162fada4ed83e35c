import { sql, type Kysely } from 'kysely';
import { executing, workspaceTable } from './statements.js';

const STATEMENTS = [
  `ALTER TABLE traces ADD tags jsonb NOT NULL DEFAULT '{}'`,

  ...workspaceTable(
    'query_parts',
    `run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
     ordinal integer NOT NULL,
     outcome json NOT NULL,
     content json,
     is_counted boolean NOT NULL,
     PRIMARY KEY (run_id, ordinal)`,
  ),
];

interface Contents {
  device?: { name: string };
  benchmarks: { name: string; device?: { name: string }; iterations: { traceId?: string }[] }[];
}

const fitted = (value = ''): string | undefined =>
  [
    ...value
      .replaceAll(/[\p{Cc}\p{Cs}]/gu, '')
      .trim()
      .normalize(),
  ]
    .slice(0, 500)
    .join('')
    .trim() || undefined;

/** A stored build is read here and not in SQL, since it may hold escapes that JSON operators refuse. */
async function tagTracesOf(db: Kysely<unknown>, buildId: string): Promise<void> {
  const { rows } = await sql<{ commit: string; branch: string; body: string }>`
    SELECT commit, branch, body::text FROM builds WHERE id = ${buildId}`.execute(db);
  const tagged = rows.flatMap(({ commit, branch, body }) => {
    const build = JSON.parse(body) as Contents;
    return build.benchmarks.flatMap(({ name, device = build.device, iterations }) => {
      const tags = {
        commit: fitted(commit),
        branch: fitted(branch),
        benchmark: fitted(name),
        device: fitted(device?.name),
      };
      return iterations.flatMap(({ traceId }) => (traceId ? [{ id: traceId, tags }] : []));
    });
  });
  await sql`
    UPDATE traces SET tags = tagged.tags
    FROM jsonb_to_recordset(${JSON.stringify(tagged)}::text::jsonb) AS tagged (id text, tags jsonb)
    WHERE traces.id = tagged.id AND build_id = ${buildId}`.execute(db);
}

export async function up(db: Kysely<unknown>): Promise<void> {
  await executing(STATEMENTS)(db);
  const { rows } = await sql<{ id: string }>`
    SELECT DISTINCT build_id AS id FROM traces WHERE build_id IS NOT NULL`.execute(db);
  for (const { id } of rows) await tagTracesOf(db, id);
}
