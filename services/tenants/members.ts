import type { Member, MemberChange } from '../../schemas/generated/tenants.js';
import {
  bindKeys,
  permissionsOfRoles,
  reachOf,
  recordAudit,
  requireGrantable,
  workspaceNotFound,
  type Actor,
} from '../access/index.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';

/** The members of the actor's workspace. */
export interface Members {
  list(actor: Actor): Promise<Member[]>;
  put(actor: Actor, userId: string, change: MemberChange): Promise<Member>;
  remove(actor: Actor, userId: string): Promise<void>;
}

async function membersOf(tx: Tx, { workspaceId }: Actor, userId?: string): Promise<Member[]> {
  const rows = await tx
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'user_id')
    .select([
      'user_id as userId',
      'email',
      'display_name as displayName',
      'subject as idpSubject',
      'role',
      'memberships.created_at',
    ])
    .where((row) => row.and({ workspace_id: workspaceId, user_id: userId }))
    .orderBy('memberships.created_at')
    .execute();
  return rows.map(({ created_at, ...member }) => ({ ...member, createdAt: created_at.getTime() }));
}

/** Holds the workspace against other changes, and returns the member as they are now. */
async function prepareChange(tx: Tx, actor: Actor, userId: string): Promise<Member | undefined> {
  const workspace = await tx
    .selectFrom('workspaces')
    .select('kind')
    .where('id', '=', actor.workspaceId)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!workspace) throw workspaceNotFound();
  if (workspace.kind === 'personal')
    throw new CodedError('invalid_request', 'A personal workspace has one member. Create a shared one.');
  const [member] = await membersOf(tx, actor, asId(userId));
  if (member) requireGrantable(actor, permissionsOfRoles([member.role]));
  return member;
}

export function createMembers({ db }: { db: Database }): Members {
  return {
    list: (actor) =>
      db.scoped(actor, async (tx) => {
        if (!(await tx.selectFrom('workspaces').select('id').executeTakeFirst())) throw workspaceNotFound();
        return membersOf(tx, actor);
      }),

    put: (actor, userId, { role = 'analyst', email, displayName, idpSubject }) =>
      db.scoped(actor, async (tx) => {
        if (!asId(userId))
          throw new CodedError(
            'invalid_request',
            'A user id is 1 to 200 letters, digits or any of . _ : @ -',
          );
        const before = await prepareChange(tx, actor, userId);
        requireGrantable(actor, permissionsOfRoles([role]));
        const profile = { id: userId, email, display_name: displayName, subject: idpSubject };
        await tx
          .insertInto('users')
          .values(profile)
          // An address can make an administrator, so nobody may overwrite what the identity provider said.
          .onConflict((row) =>
            row.columns(['tenant_id', 'id']).doUpdateSet(profile).where('users.signed_in_at', 'is', null),
          )
          .execute();
        await tx
          .insertInto('memberships')
          .values({ user_id: userId, role })
          .onConflict((row) => row.columns(['tenant_id', 'workspace_id', 'user_id']).doUpdateSet({ role }))
          .execute();
        await bindKeys(tx, actor, userId);
        await recordAudit(tx, actor, {
          category: 'grant',
          action: 'putMember',
          details: { userId, role, previousRole: before?.role },
        });
        return (await membersOf(tx, actor, userId))[0] as Member;
      }),

    remove: (actor, userId) =>
      db.scoped(reachOf(actor), async (tx) => {
        const member = await prepareChange(tx, actor, userId);
        if (!member) throw new CodedError('member_not_found', 'This workspace has no member with that id.');
        await tx
          .deleteFrom('memberships')
          .where((row) => row.and({ workspace_id: actor.workspaceId, user_id: userId }))
          .execute();
        await bindKeys(tx, actor, userId);
        await recordAudit(tx, actor, {
          category: 'grant',
          action: 'removeMember',
          details: { userId, previousRole: member.role },
        });
      }),
  };
}
