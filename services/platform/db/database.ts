import { Kysely, Migrator, PostgresDialect, sql, type Transaction } from 'kysely';
import pg from 'pg';
import { MIGRATIONS } from '../../../migrations/list.js';
import type { Config } from '../config.js';
import { CodedError } from '../errors.js';
import type { Logger } from '../logger.js';
import { Outage } from '../outage.js';
import { openEmbeddedPool, type Connection } from './embedded-pool.js';
import type { Tables } from './tables.js';
import { negotiate, type TlsParameters } from './tls.js';

export type Tx = Transaction<Tables>;

export interface Scope {
  tenantId: string;
  workspaceId: string;
}

/** For a tenant's administrator: the directory and audit rows of all its workspaces, and no workspace's data. */
export const wholeTenant = ({ tenantId }: Pick<Scope, 'tenantId'>): Scope => ({ tenantId, workspaceId: '*' });

export interface Database {
  /**
   * A short transaction that can see and write only its scope's rows, whatever its queries say.
   * Never wait for the engine, a stream or another transaction inside it: PGlite has one connection.
   */
  scoped<T>(scope: Scope, work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Sees every tenant. For what precedes or spans a scope; the linter allows it only in files named privileged.ts. */
  privileged<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Whether other processes may be using it too. */
  isShared: boolean;
  /** For changes of schema: processes that start together do `work` one after another. */
  oneAtATime<T>(work: () => Promise<T>): Promise<T>;
  forQueue: Connection['forQueue'];
  close(): Promise<void>;
}

/** Transactions of one workspace that lock the same name run one after another. */
export async function lockInWorkspace(tx: Tx, name: string): Promise<void> {
  await sql`SELECT pg_advisory_xact_lock(hashtext(${name}), hashtext(current_tenant() || '/' || current_workspace()))`.execute(
    tx,
  );
}

export const isForeignKeyViolation = (error: unknown): boolean =>
  (error as { code?: unknown }).code === '23503';

export const isUniqueViolation = (error: unknown): boolean => (error as { code?: unknown }).code === '23505';

const isDiskFull = (error: unknown): boolean => (error as { code?: unknown } | undefined)?.code === '53100';

/** An id as a query can take it. Postgres rejects some text outright, such as a NUL, and no id has any. */
export const asId = (text: string): string => (/^[\w.:@-]{1,200}$/.test(text) ? text : '');

/** The server is stopping or starting, or the driver has lost its connection. */
const isConnectionLoss = (error: unknown): boolean =>
  error instanceof pg.DatabaseError
    ? /^(57P0[1-3]|0800[036])$/.test(error.code ?? '')
    : error instanceof Error && /^Connection terminated|is not queryable$/.test(error.message);

async function openPostgres(url: string, tls: TlsParameters, log: Logger): Promise<Connection> {
  const settings = await negotiate(url, tls).catch((error: unknown) => {
    throw error instanceof CodedError ? error : new Outage('database_unavailable', error);
  });
  const { ssl } = settings;
  log.info({ tls: ssl !== false, verified: ssl && ssl.rejectUnauthorized }, 'database connected');
  const types = new pg.TypeOverrides();
  // Sizes and counts stay far below 2^53, and PGlite gives them as numbers too.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...settings, types });
  // Unheard, a lost connection's error event would end the process. Its query fails by itself.
  pool.on('connect', (client) => client.on('error', (err) => log.warn({ err }, 'database connection lost')));
  pool.on('error', () => undefined);
  return { pool, forQueue: { ...settings, max: 4 } };
}

export async function openDatabase(
  config: Pick<Config, 'databaseUrl' | 'databaseTls' | 'dataDir'>,
  log: Logger,
): Promise<Database> {
  const { pool, forQueue } = config.databaseUrl
    ? await openPostgres(config.databaseUrl, config.databaseTls, log)
    : await openEmbeddedPool(config.dataDir, log);
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });

  const isShared = Boolean(config.databaseUrl);

  async function transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    let hasBegun = false;
    try {
      return await db.transaction().execute((tx) => {
        hasBegun = true;
        return work(tx);
      });
    } catch (error) {
      if (isDiskFull(error)) throw new Outage('insufficient_storage', error);
      throw isShared && (!hasBegun || isConnectionLoss(error))
        ? new Outage('database_unavailable', error)
        : error;
    }
  }

  const oneAtATime: Database['oneAtATime'] = (work) =>
    isShared
      ? transaction((tx) =>
          sql`SELECT pg_advisory_xact_lock(hashtext('tracehound schema'))`.execute(tx).then(work),
        )
      : work();

  // Kysely and pg-boss have locks of their own, but neither covers the making of all its tables.
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  try {
    const { error, results = [] } = await oneAtATime(() => migrator.migrateToLatest());
    if (error) throw error as Error;
    if (isShared && results.length > 0)
      log.info({ migrations: results.map(({ migrationName }) => migrationName) }, 'database migrated');
  } catch (error) {
    await db.destroy();
    throw error;
  }

  return {
    isShared,
    oneAtATime,
    scoped: ({ tenantId, workspaceId }, work) =>
      transaction(async (tx) => {
        // Owners and superusers bypass row-level security, hence the role.
        await sql`SELECT set_config('role', 'tracehound_tenant', true),
                         set_config('tracehound.tenant', ${tenantId}, true),
                         set_config('tracehound.workspace', ${workspaceId}, true)`.execute(tx);
        return work(tx);
      }),
    privileged: transaction,
    forQueue,
    close: () => db.destroy(),
  };
}
