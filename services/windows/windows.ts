import { sql, type Selectable } from 'kysely';
import type { WindowHeartbeat, WindowState } from '../../schemas/generated/windows.js';
import type { Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';

const SHOWN = [
  'traceId',
  'backendTraceId',
  'activeSessionId',
  'latestSnapshotId',
  'traceTitle',
  'sceneType',
  'metadata',
] as const;
const MAX_STATE_LENGTH = 16_000;
const MAX_WINDOWS_PER_USER = 200;

interface Filter {
  excludeWindowId?: string;
  limit?: number;
}

/** What each open window of a client shows. Times are the database's, so replicas agree on what has expired. */
export interface Windows {
  beat(
    actor: Actor,
    windowId: string,
    heartbeat: WindowHeartbeat,
  ): Promise<{ windowState: WindowState; activeWindows: WindowState[] }>;
  active(actor: Actor, filter: Filter): Promise<WindowState[]>;
}

const NOW = sql<Date>`now()`;

const toWindow = (row: Selectable<Tables['windows']>): WindowState => ({
  tenantId: row.tenant_id,
  workspaceId: row.workspace_id,
  windowId: row.id,
  userId: row.user_id,
  ...row.state,
  updatedAt: row.updated_at.getTime(),
  expiresAt: row.expires_at.getTime(),
});

async function activeWindows(
  tx: Tx,
  actor: Actor,
  { excludeWindowId = '', limit = 20 }: Filter,
): Promise<WindowState[]> {
  const rows = await tx
    .selectFrom('windows')
    .selectAll()
    .where('expires_at', '>', NOW)
    .where((row) => row.not(row.and({ id: excludeWindowId, user_id: actor.userId })))
    .orderBy('updated_at', 'desc')
    .limit(limit)
    .execute();
  return rows.map(toWindow);
}

/** Drops expired windows and a user's surplus. It skips rows in use, so that heartbeats never deadlock. */
async function tidy(tx: Tx, { userId }: Actor): Promise<void> {
  await sql`
    DELETE FROM windows WHERE (user_id, id) IN (
      SELECT user_id, id FROM windows
      WHERE expires_at <= now() OR (user_id, id) IN (
        SELECT user_id, id FROM windows WHERE user_id = ${userId} AND expires_at > now()
        ORDER BY updated_at DESC OFFSET ${MAX_WINDOWS_PER_USER})
      FOR UPDATE SKIP LOCKED)`.execute(tx);
}

export function createWindows({ db }: { db: Database }): Windows {
  return {
    active: (actor, filter) => db.scoped(actor, (tx) => activeWindows(tx, actor, filter)),

    async beat(actor, windowId, { ttlMs = 120_000, ...shown }) {
      const state = JSON.stringify(
        Object.fromEntries(SHOWN.map((field) => [field, shown[field] ?? undefined])),
      );
      if (state.length > MAX_STATE_LENGTH)
        throw new CodedError(
          'invalid_request',
          `A heartbeat may take ${MAX_STATE_LENGTH} characters of JSON at most.`,
        );
      const latest = {
        state,
        updated_at: NOW,
        expires_at: sql<Date>`now() + ${ttlMs} * interval '1 millisecond'`,
      };
      return db.scoped(actor, async (tx) => {
        const row = await tx
          .insertInto('windows')
          .values({ id: windowId, user_id: actor.userId, ...latest })
          .onConflict((conflict) =>
            conflict.columns(['tenant_id', 'workspace_id', 'user_id', 'id']).doUpdateSet(latest),
          )
          .returningAll()
          .executeTakeFirstOrThrow();
        await tidy(tx, actor);
        return {
          windowState: toWindow(row),
          activeWindows: await activeWindows(tx, actor, { excludeWindowId: windowId }),
        };
      });
    },
  };
}
