// What a person in the console needs to know of their own access, and how a key becomes a session.
import type { AuditOrigin } from '../../schemas/generated/tenants.js';
import { distinct } from '../platform/collections.js';
import { wholeTenant, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Access } from './access.js';
import { DEFAULT_SCOPE, reachOf, type Actor, type Pass } from './actor.js';
import { LOCAL_USER, type Credential } from './credentials.js';
import { openSession } from './sign-in.js';

const MAX_LISTED_WORKSPACES = 1000;
/** A member can be given any id, so these come from no table. A person's session has no name of its own. */
const BUILT_IN_NAMES = new Map([
  ['operator', 'Operator'],
  [LOCAL_USER.userId, 'Local user'],
]);
const UNNAMED = ['session', LOCAL_USER.id];

export interface Visitor {
  name: string;
  workspaceName: string;
  isOutsider?: boolean;
}

export interface ReachedWorkspace {
  id: string;
  name: string;
  kind: string;
}

export interface Visits {
  describe(actor: Actor): Promise<Visitor>;
  /** Those whose data the actor reaches, the shared ones first. */
  workspacesOf(actor: Actor): Promise<ReachedWorkspace[]>;
  /** The same caller, with the rights that they have in another workspace. */
  actorIn(actor: Actor, workspaceId: string): Promise<Actor>;
  /** What the people and keys with these ids are called. An id that has no name is left out. */
  namesOf(actor: Actor, ids: (string | undefined)[]): Promise<Map<string, string>>;
  /** Returns the token of a session that has the key's rights. Only the operator's key needs to be told a tenant. */
  exchange(key: Credential, tenantId: string | undefined, origin: AuditOrigin): Promise<string>;
}

async function namesIn(tx: Tx, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await tx
    .selectFrom('users')
    .select((user) => ['id', user.fn.coalesce('display_name', 'email', 'id').as('name')])
    .where('id', 'in', ids)
    .unionAll(tx.selectFrom('api_keys').select(['id', 'name']).where('id', 'in', ids))
    .execute();
  const named = rows.filter(({ id }) => !UNNAMED.includes(id)).map(({ id, name }) => [id, name] as const);
  return new Map([...named, ...BUILT_IN_NAMES]);
}

export function createVisits({ db, access }: { db: Database; access: Access }): Visits {
  async function reachedBy(credential: Credential, tenantId: string): Promise<ReachedWorkspace[]> {
    const ids = await credential.reach();
    if (ids?.length === 0) return [];
    return db.scoped(wholeTenant({ tenantId }), (tx) =>
      tx
        .selectFrom('workspaces')
        .select(['id', 'name', 'kind'])
        .$if(ids !== undefined, (query) => query.where('id', 'in', ids ?? []))
        .orderBy((row) => row('kind', '=', 'personal'))
        .orderBy('name')
        .limit(MAX_LISTED_WORKSPACES)
        .execute(),
    );
  }

  return {
    describe: (actor) =>
      db.scoped(actor, async (tx) => {
        const credentialId = actor.origin?.credential ?? '';
        const names = await namesIn(tx, [credentialId, actor.userId]);
        const workspace = await tx.selectFrom('workspaces').select('name').executeTakeFirst();
        return {
          name: names.get(credentialId) ?? names.get(actor.userId) ?? actor.userId,
          workspaceName: workspace?.name ?? actor.workspaceId,
          isOutsider: actor.isOutsider,
        };
      }),

    namesOf: (actor, ids) => db.scoped(reachOf(actor), (tx) => namesIn(tx, distinct(ids))),

    actorIn: async (actor, workspaceId) =>
      access.actorOf(await access.credentialOf(actor.pass as Pass), {
        wishes: actor,
        workspaceId,
        isWriting: false,
        origin: actor.origin,
      }),

    workspacesOf: async (actor) => reachedBy(await access.credentialOf(actor.pass as Pass), actor.tenantId),

    async exchange(key, wishedTenant, origin) {
      // Or a session could renew itself for ever.
      if (key.reference.startsWith('session:'))
        throw new CodedError('sign_in_refused', 'That is the token of a session. Enter an API key.');
      const claims = { wishes: { tenantId: wishedTenant }, isWriting: false, origin };
      // This also makes the default tenant of a new server.
      const tenantId = key.tenantId ?? (await access.actorOf(key, claims)).tenantId;
      const reached = await reachedBy(key, tenantId);
      const home = reached.find(({ id }) => id === DEFAULT_SCOPE.workspaceId) ?? reached[0];
      if (!home)
        throw new CodedError(
          'sign_in_refused',
          key.tenantId
            ? 'This key reaches no workspace. Ask an administrator for another.'
            : 'There is no such tenant. Check its id, or leave it out.',
        );
      const actor = await access.actorOf(key, { ...claims, workspaceId: home.id });
      return db.scoped(actor, (tx) => openSession(tx, actor, { action: 'signInWithKey' }, key.reference));
    },
  };
}
