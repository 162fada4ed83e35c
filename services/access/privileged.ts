// What must be known before a request has a scope.
import { sql, type Selectable } from 'kysely';
import type { Database } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';

/** How long another server's first key or tombstone can go unnoticed. */
const DEPLOYMENT_TTL_MS = 1000;

export interface Deployment {
  /** Purging the last tenant must not open the server to anonymous callers, so a purged key counts. */
  hasHadKeys: boolean;
  tombstones: Map<string, Tables['tombstones']['status']>;
}

export interface LookUp {
  key(tokenHash: string): Promise<Selectable<Tables['api_keys']> | undefined>;
  signIn(tokenHash: string): Promise<Selectable<Tables['sign_ins']> | undefined>;
  deployment(): Promise<Deployment>;
  /** Call it after storing a key or changing a tombstone. */
  refresh(this: void): void;
}

export function createLookUp(db: Database): LookUp {
  let cached: { until: number; deployment: Promise<Deployment> } | undefined;

  const readDeployment = (): Promise<Deployment> =>
    db.privileged(async (tx) => {
      const key = await tx.selectFrom('api_keys').select('id').limit(1).executeTakeFirst();
      const rows = await tx
        .selectFrom('tombstones')
        .select([
          'tenant_id',
          'status',
          sql<number | null>`(job #>> '{proof,deletedCounts,api_keys}')::int`.as('keys'),
        ])
        .execute();
      return {
        hasHadKeys: key !== undefined || rows.some(({ keys }) => keys),
        tombstones: new Map(rows.map((row) => [row.tenant_id, row.status])),
      };
    });

  return {
    key: (tokenHash) =>
      db.privileged((tx) =>
        tx.selectFrom('api_keys').selectAll().where('token_hash', '=', tokenHash).executeTakeFirst(),
      ),

    signIn: (tokenHash) =>
      db.privileged((tx) =>
        tx
          .selectFrom('sign_ins')
          .selectAll()
          .where('token_hash', '=', tokenHash)
          .where('expires_at', '>', new Date())
          .executeTakeFirst(),
      ),

    deployment() {
      if (!cached || cached.until < performance.now()) {
        cached = { until: performance.now() + DEPLOYMENT_TTL_MS, deployment: readDeployment() };
      }
      return cached.deployment;
    },

    refresh: () => (cached = undefined),
  };
}
