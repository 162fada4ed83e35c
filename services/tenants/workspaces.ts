import type { Selectable } from 'kysely';
import type { Tenant, TenantCounts, Workspace, WorkspaceChange } from '../../schemas/generated/tenants.js';
import { ensureWorkspace, recordAudit, workspaceNotFound, type Actor } from '../access/index.js';
import { wholeTenant, type Database, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import type { Queue } from '../platform/queue.js';
import { quotaUse, type QuotaUse } from '../quotas/index.js';
import { countsByWorkspace } from './privileged.js';

/** Taken for whoever signs in under that id. */
const PERSONAL_PREFIX = 'sso-personal-';

type WorkspaceRow = Selectable<Tables['workspaces']>;

export interface Workspaces {
  summary(actor: Actor): Promise<{ tenant: Tenant | null; workspaces: Workspace[]; counts: TenantCounts }>;
  list(actor: Actor): Promise<Workspace[]>;
  /** The actor's workspace, and how much of its quotas it has used. */
  own(actor: Actor): Promise<{ workspace: Workspace; used: QuotaUse }>;
  create(actor: Actor, request: WorkspaceChange & { workspaceId: string }): Promise<Workspace>;
  /** Changes the actor's workspace. */
  update(actor: Actor, change: WorkspaceChange): Promise<Workspace>;
}

const asJson = (policy: object | null | undefined): string | null | undefined =>
  policy && JSON.stringify(policy);

async function change(
  tx: Tx,
  actor: Actor,
  action: string,
  { name, quotaPolicy, retentionPolicy }: WorkspaceChange,
): Promise<WorkspaceRow> {
  const row = await tx
    .updateTable('workspaces')
    .set({
      name,
      quota_policy: asJson(quotaPolicy),
      retention_policy: asJson(retentionPolicy),
      updated_at: new Date(),
    })
    .where('id', '=', actor.workspaceId)
    .returningAll()
    .executeTakeFirst();
  if (!row) throw workspaceNotFound();
  await recordAudit(tx, actor, {
    category: 'configuration',
    action,
    details: { name, quotaPolicy, retentionPolicy },
  });
  return row;
}

export function createWorkspaces({ db, queue }: { db: Database; queue: Queue }): Workspaces {
  async function presenter({ tenantId }: Actor): Promise<(row: WorkspaceRow) => Workspace> {
    const count = await countsByWorkspace(db, tenantId);
    return (row) => ({
      id: row.id,
      tenantId,
      name: row.name,
      kind: row.kind,
      quotaPolicy: row.quota_policy,
      retentionPolicy: row.retention_policy,
      createdAt: row.created_at.getTime(),
      updatedAt: row.updated_at.getTime(),
      memberCount: count('memberships', row.id),
      traceCount: count('traces', row.id),
      providerCount: count('providers', row.id),
    });
  }

  async function list(actor: Actor): Promise<Workspace[]> {
    const rows = await db.scoped(wholeTenant(actor), (tx) =>
      tx.selectFrom('workspaces').selectAll().orderBy('name').orderBy('id').execute(),
    );
    return rows.map(await presenter(actor));
  }

  return {
    list,

    async own(actor) {
      const { row, used } = await db.scoped(actor, async (tx) => {
        const found = await tx.selectFrom('workspaces').selectAll().executeTakeFirst();
        if (!found) throw workspaceNotFound();
        return { row: found, used: await quotaUse(tx) };
      });
      return { workspace: (await presenter(actor))(row), used };
    },

    async summary(actor) {
      const workspaces = await list(actor);
      const sum = (key: 'memberCount' | 'providerCount'): number =>
        workspaces.reduce((total, workspace) => total + workspace[key], 0);
      const { row, tombstone, users } = await db.scoped(wholeTenant(actor), async (tx) => ({
        row: await tx.selectFrom('tenants').selectAll().executeTakeFirst(),
        tombstone: await tx.selectFrom('tombstones').select('requested_at').executeTakeFirst(),
        ...(await tx
          .selectFrom('users')
          .select((user) => user.fn.countAll<number>().as('users'))
          .executeTakeFirstOrThrow()),
      }));
      const tenant: Tenant | undefined = row && {
        id: row.tenant_id,
        name: row.name,
        status: tombstone ? 'tombstoned' : 'active',
        createdAt: row.created_at.getTime(),
        updatedAt: (tombstone?.requested_at ?? row.created_at).getTime(),
      };
      const counts = {
        workspaces: workspaces.length,
        users,
        memberships: sum('memberCount'),
        providers: sum('providerCount'),
      };
      return { tenant: tenant ?? null, workspaces, counts };
    },

    async create(actor, { workspaceId, ...request }) {
      if (workspaceId.startsWith(PERSONAL_PREFIX) || /^\.+$/.test(workspaceId)) {
        throw new CodedError(
          'invalid_request',
          `A workspace id cannot be only dots, or begin with ${PERSONAL_PREFIX}`,
        );
      }
      const row = await db.scoped({ tenantId: actor.tenantId, workspaceId }, async (tx) => {
        if (!(await ensureWorkspace(tx, actor.tenantId, { id: workspaceId, name: workspaceId }))) {
          throw new CodedError(
            'workspace_exists',
            'This tenant has a workspace with that id. Change it with PATCH.',
          );
        }
        return change(tx, { ...actor, workspaceId }, 'createWorkspace', request);
      });
      return (await presenter(actor))(row);
    },

    async update(actor, request) {
      if (
        [request.name, request.quotaPolicy, request.retentionPolicy].every((field) => field === undefined)
      ) {
        throw new CodedError('invalid_request', 'Send a name, a quotaPolicy or a retentionPolicy.');
      }
      const row = await db.scoped(actor, (tx) => change(tx, actor, 'updateWorkspace', request));
      if (request.retentionPolicy) await queue.askForUpkeep();
      return (await presenter(actor))(row);
    },
  };
}
