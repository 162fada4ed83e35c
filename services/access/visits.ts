// What a person in the console needs to know of their own access, and how a key becomes a session.
import type { AuditOrigin } from '../../schemas/generated/tenants.js';
import { wholeTenant, type Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Access } from './access.js';
import { DEFAULT_SCOPE, type Actor, type Pass } from './actor.js';
import type { Credential } from './credentials.js';
import { openSession } from './sign-in.js';

const MAX_LISTED_WORKSPACES = 1000;

export interface Visitor {
  name: string;
  workspaceName: string;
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
  /** Returns the token of a session that has the key's rights. Only the operator's key needs to be told a tenant. */
  exchange(key: Credential, tenantId: string | undefined, origin: AuditOrigin): Promise<string>;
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
        const names = await tx
          .selectNoFrom((row) => [
            row.selectFrom('workspaces').select('name').as('workspace'),
            row.selectFrom('api_keys').select('name').where('id', '=', credentialId).as('key'),
            row
              .selectFrom('users')
              .select((user) => user.fn.coalesce('display_name', 'email').as('name'))
              .where('id', '=', actor.userId)
              .as('person'),
          ])
          .executeTakeFirstOrThrow();
        return {
          name: names.key ?? names.person ?? (credentialId === 'operator' ? 'Operator' : actor.userId),
          workspaceName: names.workspace ?? actor.workspaceId,
        };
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
