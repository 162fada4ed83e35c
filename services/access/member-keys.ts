// Which keys follow a member. An owner is any id, and one who never signs in is known only by their memberships.
import type { Tx } from '../platform/db/database.js';
import { canGrant, type Actor } from './actor.js';
import { permissionsToRevoke } from './permissions.js';

/** The ids that a key, the operator and the local user act as. Listing one as a member says nothing of its keys. */
const NO_PERSON = /^(ak_[\da-f-]{36}|api-key-[\da-f]{8}|dev-user-123)$/;

const membershipsOf = (tx: Tx, userId: string) =>
  tx.selectFrom('memberships').select('workspace_id').where('user_id', '=', userId);

/** The user, if they are a member of this workspace or, for null, of any. Their removal waits for the transaction. */
export async function asMember(
  tx: Tx,
  userId: string | null,
  workspaceId: string | null,
): Promise<string | null> {
  if (userId === null || NO_PERSON.test(userId)) return null;
  const memberships = await membershipsOf(tx, userId).forShare().execute();
  return memberships.some(({ workspace_id }) => (workspaceId ?? workspace_id) === workspace_id)
    ? userId
    : null;
}

/**
 * Makes a user's keys follow them, once their membership of the actor's workspace has changed: those that reach it,
 * or all if no membership is left. It leaves alone any key that the actor could not revoke.
 */
export async function bindKeys(tx: Tx, actor: Actor, userId: string): Promise<void> {
  if (NO_PERSON.test(userId)) return;
  const isGone = !(await membershipsOf(tx, userId).executeTakeFirst());
  const keys = await tx
    .selectFrom('api_keys')
    .select(['id', 'workspace_id', 'roles', 'scopes'])
    .where('owner_user_id', '=', userId)
    .where('member_id', 'is', null)
    .where('revoked_at', 'is', null)
    .execute();
  const ids = keys
    .filter(({ workspace_id: id }) => id === null || isGone || id === actor.workspaceId)
    .filter((key) => canGrant(actor, permissionsToRevoke({ ...key, workspaceId: key.workspace_id })))
    .map(({ id }) => id);
  if (ids.length > 0)
    await tx.updateTable('api_keys').set({ member_id: userId }).where('id', 'in', ids).execute();
}
