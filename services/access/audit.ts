import { randomUUID } from 'node:crypto';
import type { AuditCategory, AuditEvent } from '../../schemas/generated/tenants.js';
import type { Database, Tx } from '../platform/db/database.js';
import { newestFirst, type PageRequest } from '../platform/db/paging.js';
import { reachOf, type Actor } from './actor.js';
import { hasPurgeBegun } from './directory.js';

export interface Deed {
  category: AuditCategory;
  action: string;
  details?: object;
}

export interface AuditFilter extends PageRequest {
  workspaceId?: string;
  category?: AuditCategory;
  userId?: string;
}

export interface Audit {
  record(actor: Actor, deed: Deed): Promise<void>;
  list(actor: Actor, filter: AuditFilter): Promise<{ events: AuditEvent[]; nextCursor?: string }>;
}

/** Writes the event with the change that it tells of. The tenants' role cannot alter or delete one. */
export async function recordAudit(
  tx: Tx,
  actor: Actor,
  { category, action, details = {} }: Deed,
): Promise<void> {
  // A purge leaves nothing but its proof.
  if (await hasPurgeBegun(tx)) return;
  await tx
    .insertInto('audit_events')
    .values({
      id: `audit-${randomUUID()}`,
      workspace_id: actor.workspaceId,
      user_id: actor.userId,
      category,
      action,
      details: JSON.stringify(details),
      origin: JSON.stringify(actor.origin ?? {}),
    })
    .execute();
}

export function createAudit({ db }: { db: Database }): Audit {
  return {
    record: (actor, deed) => db.scoped(actor, (tx) => recordAudit(tx, actor, deed)),

    async list(actor, { workspaceId, category, userId, ...page }) {
      const { rows, nextCursor } = await db.scoped(reachOf(actor), (tx) =>
        newestFirst(
          tx
            .selectFrom('audit_events')
            .selectAll()
            .where((row) => row.and({ workspace_id: workspaceId, category, user_id: userId })),
          page,
        ),
      );
      const events = rows.map(
        ({ id, workspace_id, user_id, category, action, details, origin, created_at }) => ({
          id,
          workspaceId: workspace_id,
          userId: user_id,
          category,
          action,
          details,
          origin,
          createdAt: created_at.getTime(),
        }),
      );
      return { events, nextCursor };
    },
  };
}
