// Released migrations are made of these, so they never change. Add new ones beside them.
import { sql, type Kysely } from 'kysely';

export const OWNED = `id text PRIMARY KEY, user_id text NOT NULL, created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp()`;

export const workspaceTable = (name: string, columns: string): string[] => [
  `CREATE TABLE ${name} (
     tenant_id text NOT NULL DEFAULT current_tenant(),
     workspace_id text NOT NULL DEFAULT current_workspace(),
     ${columns}
   )`,
  `ALTER TABLE ${name} ENABLE ROW LEVEL SECURITY`,
  `CREATE POLICY workspace ON ${name} USING (tenant_id = current_tenant() AND workspace_id = current_workspace())`,
  `GRANT SELECT, INSERT, UPDATE, DELETE ON ${name} TO tracehound_tenant`,
];

export const executing =
  (statements: string[]) =>
  async (db: Kysely<unknown>): Promise<void> => {
    for (const statement of statements) await sql.raw(statement).execute(db);
  };
