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
import type { Config } from '../platform/config.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';

/** The members of the actor's workspace. */
export interface Members {
  list(actor: Actor): Promise<Member[]>;
  /** The id of the person whom an administrator means by an e-mail address or an id. */
  idOf(actor: Actor, addressOrId: string): Promise<string>;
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

/** Anybody can claim an address that the provider has not verified, so such a one finds nobody. */
async function knownIdOf(tx: Tx, addressOrId: string): Promise<string> {
  const users = tx.selectFrom('users').select('id');
  const [first, second] = await users
    .where('is_email_verified', '=', true)
    .where('signed_in_at', 'is not', null)
    .where((user) => user(user.fn('lower', ['email']), '=', user.fn('lower', [user.val(addressOrId)])))
    .limit(2)
    .execute();
  const known = second
    ? undefined
    : (first ?? (await users.where('id', '=', addressOrId).executeTakeFirst()));
  if (known) return known.id;
  const problem = second
    ? 'Several people have signed in with that address. Ask for the user id'
    : 'Nobody has signed in with that id or verified address. Ask them to sign in once, or for the user id';
  throw new CodedError('member_not_found', `${problem} that their page of workspaces shows.`);
}

export function createMembers({ db, config }: { db: Database; config: Config }): Members {
  return {
    // With no provider nobody signs in, and a member is any id that keys act as.
    idOf: async (actor, addressOrId) =>
      config.access.oidc ? db.scoped(actor, (tx) => knownIdOf(tx, addressOrId)) : addressOrId,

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
