import { createHash } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import type { Actor } from '../access/index.js';
import { wholeTenant, type Database, type Scope } from '../platform/db/database.js';
import { fingerprint } from '../platform/hash.js';
import { createTurns, LARGE_BYTES } from '../platform/turns.js';
import { LAYOUT, Listing, type Layout, type Row } from './export-layout.js';

const ROWS_AT_ONCE = 100;

/** A page takes many times its size while it is read and written. */
const reading = createTurns(2, 1);

const camelCased = (row: object): object =>
  Object.fromEntries(
    Object.entries(row).map(([column, value]) => [
      column.replaceAll(/_(.)/g, (_match, letter: string) => letter.toUpperCase()),
      value instanceof Date ? value.getTime() : value,
    ]),
  );

const directoryOf = (db: Database, actor: Actor) =>
  db.scoped(wholeTenant(actor), async (tx) => ({
    organization: await tx
      .selectFrom('tenants')
      .select(['tenant_id as id', 'name', 'created_at'])
      .executeTakeFirst(),
    workspaces: await tx
      .selectFrom('workspaces')
      .select(['id', 'name', 'kind', 'quota_policy', 'retention_policy', 'created_at'])
      .orderBy('id')
      .execute(),
    users: await tx
      .selectFrom('users')
      .select(['id', 'email', 'display_name', 'subject as idp_subject', 'created_at'])
      .execute(),
    memberships: await tx
      .selectFrom('memberships')
      .select(['workspace_id', 'user_id', 'role', 'created_at'])
      .execute(),
  }));

const listOf = (columns: string[]) => sql.join(columns.map((column) => sql.id(column)));

async function* pagesOf(
  db: Database,
  scope: Scope,
  { table, columns, options: { key = ['id'], present = (row: Row) => row } }: Listing,
): AsyncGenerator<string[]> {
  const order = listOf(key);
  /** The rows up to the one that takes them past the size of a page. */
  const firstOf = (rows: RawBuilder<Row>, sizeOf: (column: RawBuilder<unknown>) => RawBuilder<unknown>) => {
    const size = sql.join(
      columns.map((column) => sql`coalesce(${sizeOf(sql.id(column))}, 0)`),
      sql` + `,
    );
    const upToHere = sql`ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING`;
    return sql<Row>`
      SELECT ${listOf(columns)} FROM (SELECT *, sum(${size}) OVER (${upToHere}) AS bytes_before FROM (${rows}) AS next) AS page
      WHERE coalesce(bytes_before, 0) < ${LARGE_BYTES} ORDER BY ${order}`;
  };
  let last: unknown[] = [];
  do {
    const after = last.length > 0 ? sql`(${order}) > (${sql.join(last)})` : sql`true`;
    const next = sql<Row>`SELECT * FROM ${sql.table(table)} WHERE ${after} ORDER BY ${order} LIMIT ${ROWS_AT_ONCE}`;
    // A value's stored size is known without reading it, but may be a hundredth of its true one.
    const stored = firstOf(next, (column) => sql`pg_column_size(${column})`);
    const query = firstOf(stored, (column) => sql`octet_length(${column}::text)`);
    const page = await reading.during(scope.tenantId, async () => {
      const { rows } = await db.scoped(scope, (tx) => query.execute(tx));
      last = rows.slice(-1).flatMap((row) => key.map((column) => row[column]));
      return rows
        .map((row) => present(row))
        .filter((row) => row !== undefined)
        .map((row) => JSON.stringify(camelCased(row)));
    });
    if (page.length > 0) yield page;
  } while (last.length > 0);
}

async function* bundleOf(db: Database, actor: Actor): AsyncGenerator<string> {
  const { tenantId } = actor;
  const { organization, ...lists } = await directoryOf(db, actor);
  const workspaceIds = lists.workspaces.map(({ id }) => id);
  const tenant = {
    organization: organization ? camelCased(organization) : null,
    ...Object.fromEntries(Object.entries(lists).map(([name, rows]) => [name, rows.map(camelCased)])),
  };
  const identity = {
    tenantId,
    organizationHash: fingerprint(tenant.organization ?? {}),
    workspaceIds,
    generatedBy: actor.userId,
    requestId: actor.origin?.requestId,
  };
  const manifest: Record<string, number | false> = { traceFilesIncluded: false };

  async function* list(listing: Listing): AsyncGenerator<string> {
    let count = 0;
    for (const workspaceId of workspaceIds) {
      for await (const rows of pagesOf(db, { tenantId, workspaceId }, listing)) {
        yield (count > 0 ? ',' : '') + rows.join(',');
        count += rows.length;
      }
    }
    manifest[`${listing.noun}Count`] = count;
  }

  async function* members(layout: Layout): AsyncGenerator<string> {
    for (const [index, [name, part]] of Object.entries(layout).entries()) {
      const [open, close] = part instanceof Listing ? '[]' : '{}';
      yield `${index > 0 ? ',' : ''}"${name}":${open}`;
      yield* part instanceof Listing ? list(part) : members(part);
      yield close ?? '';
    }
  }

  const head = {
    schemaVersion: 1,
    generatedAt: new Date().toISOString(),
    tenantIdentityProof: { ...identity, proofHash: fingerprint(identity) },
    tenant,
  };
  yield `${JSON.stringify(head).slice(0, -1)},`;
  yield* members(LAYOUT);
  yield `,"manifest":${JSON.stringify(manifest)}}`;
}

/** A page waits in memory until its reader has taken it, so a tenant's exports go one after another. */
const exporting = createTurns(Infinity, 1);

/** The export as pieces of JSON text, so that its size does not decide the server's memory. */
export async function* exportTenant(db: Database, actor: Actor): AsyncGenerator<string> {
  const hash = createHash('sha256');
  yield '{"success":true,"bundle":';
  const endTurn = await exporting.take(actor.tenantId);
  try {
    for await (const piece of bundleOf(db, actor)) {
      hash.update(piece);
      yield piece;
    }
  } finally {
    endTurn();
  }
  yield `,"bundleSha256":"${hash.digest('hex')}"}`;
}
