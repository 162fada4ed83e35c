import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { ApiKey, NewApiKey } from '../../schemas/generated/access.js';
import { distinct } from '../platform/collections.js';
import { asId, type Database } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import { reachOf, requireGrantable, requirePermission, workspaceNotFound, type Actor } from './actor.js';
import { recordAudit } from './audit.js';
import { hasWorkspace } from './directory.js';
import { asMember } from './member-keys.js';
import {
  ALL_PERMISSIONS,
  DEFAULT_SCOPES,
  permissionsOfKey,
  permissionsOfScopes,
  permissionsToRevoke,
} from './permissions.js';
import type { LookUp } from './privileged.js';
import { KEY_PREFIX, randomSecret } from './tokens.js';

const MAX_LIVE_KEYS = 1000;
const MAX_LISTED_KEYS = 5000;
const LATEST_EXPIRY_MS = Date.UTC(9999, 0);

export interface ApiKeys {
  list(actor: Actor): Promise<ApiKey[]>;
  create(actor: Actor, request: NewApiKey): Promise<{ apiKey: ApiKey; token: string }>;
  revoke(actor: Actor, id: string): Promise<ApiKey>;
}

const toApiKey = (row: Selectable<Tables['api_keys']>): ApiKey => ({
  id: row.id,
  tenantId: row.tenant_id,
  workspaceId: row.workspace_id ?? undefined,
  ownerUserId: row.owner_user_id ?? undefined,
  memberId: row.member_id === row.owner_user_id ? undefined : (row.member_id ?? undefined),
  name: row.name,
  scopes: row.scopes,
  roles: row.roles.length > 0 ? row.roles : undefined,
  createdAt: row.created_at.getTime(),
  expiresAt: row.expires_at?.getTime(),
  revokedAt: row.revoked_at?.getTime(),
  lastUsedAt: row.last_used_at?.getTime(),
});

function scopesOf(given: NewApiKey['scopes'] = []): string[] {
  const scopes = distinct([given].flat().flatMap((text) => text.split(/[\s,]+/))).filter(Boolean);
  const unknown = scopes.find((scope) => permissionsOfScopes([scope]).length === 0);
  if (unknown === undefined) return scopes;
  throw new CodedError(
    'invalid_request',
    `There is no scope "${unknown}". There are: *, ${[...ALL_PERMISSIONS].join(', ')}.`,
  );
}

/** A key that expires makes none that lasts longer, or its holder would never lose access. */
function expiryOf(given: NewApiKey['expiresAt'], { keyExpiresAt }: Actor): Date | undefined {
  const latest = keyExpiresAt === undefined ? undefined : new Date(keyExpiresAt);
  if (given === undefined || given === null) return latest;
  const date = new Date(given);
  if (!(+date > Date.now() && +date < LATEST_EXPIRY_MS))
    throw new CodedError(
      'invalid_request',
      'expiresAt must be in the future, as epoch milliseconds or ISO 8601.',
    );
  if (!latest || date <= latest) return date;
  const details = `Your key expires at ${latest.toISOString()}`;
  throw new CodedError('forbidden', `Forbidden. ${details}, and cannot make one that lasts longer.`, {
    details,
  });
}

/** A person's key acts as them. One made by another key or the operator acts as itself. */
const usualOwner = ({ isLocal, origin, userId }: Actor): string | null =>
  isLocal || origin?.credential === 'session' ? userId : null;

export function createApiKeys({ db, lookUp }: { db: Database; lookUp: LookUp }): ApiKeys {
  return {
    async list(actor) {
      const rows = await db.scoped(actor, (tx) =>
        tx.selectFrom('api_keys').selectAll().orderBy('created_at', 'desc').limit(MAX_LISTED_KEYS).execute(),
      );
      return rows.map(toApiKey);
    },

    async create(actor, request) {
      const { name = 'API key', workspaceId = actor.workspaceId, ownerUserId = usualOwner(actor) } = request;
      const [roles, named] = [distinct(request.roles ?? []), scopesOf(request.scopes)];
      const scopes = roles.length + named.length > 0 ? named : DEFAULT_SCOPES;
      const expiresAt = expiryOf(request.expiresAt, actor);
      requireGrantable(actor, permissionsOfKey({ roles, scopes }));
      if (workspaceId !== actor.workspaceId || (ownerUserId ?? actor.userId) !== actor.userId)
        requirePermission(actor, 'tenant:manage');
      const id = `ak_${randomUUID()}`;
      const token = `${KEY_PREFIX}${id}.${randomSecret()}`;

      const apiKey = await db.scoped(reachOf(actor), async (tx) => {
        if (workspaceId !== null && !(await hasWorkspace(tx, workspaceId))) throw workspaceNotFound();
        const oneTooMany = await tx
          .selectFrom('api_keys')
          .select('id')
          .where('workspace_id', 'is not distinct from', workspaceId)
          .where('revoked_at', 'is', null)
          .offset(MAX_LIVE_KEYS - 1)
          .executeTakeFirst();
        if (oneTooMany)
          throw new CodedError(
            'too_many_api_keys',
            `A workspace may have ${MAX_LIVE_KEYS} keys. Revoke some.`,
          );
        // Or a member would outlast their removal by way of a key that their key made.
        const isMakersOwn = request.ownerUserId === undefined || ownerUserId === actor.userId;
        const memberId = (isMakersOwn && actor.memberId) || (await asMember(tx, ownerUserId, workspaceId));
        const row = await tx
          .insertInto('api_keys')
          .values({
            id,
            name,
            workspace_id: workspaceId,
            owner_user_id: ownerUserId,
            member_id: memberId,
            roles: JSON.stringify(roles),
            scopes: JSON.stringify(scopes),
            token_hash: sha256(token),
            expires_at: expiresAt,
          })
          .returningAll()
          .executeTakeFirstOrThrow();
        const created = toApiKey(row);
        await recordAudit(
          tx,
          { ...actor, workspaceId: workspaceId ?? actor.workspaceId },
          { category: 'grant', action: 'createApiKey', details: created },
        );
        return created;
      });
      lookUp.refresh();
      return { apiKey, token };
    },

    revoke: (actor, id) =>
      db.scoped(reachOf(actor), async (tx) => {
        const row = await tx
          .updateTable('api_keys')
          .set({ revoked_at: new Date() })
          .where('id', '=', asId(id))
          .where('revoked_at', 'is', null)
          .returningAll()
          .executeTakeFirst();
        if (!row) throw new CodedError('api_key_not_found', 'This workspace has no live key with that id.');
        requireGrantable(actor, permissionsToRevoke(toApiKey(row)));
        await recordAudit(
          tx,
          { ...actor, workspaceId: row.workspace_id ?? actor.workspaceId },
          { category: 'grant', action: 'revokeApiKey', details: { id } },
        );
        return toApiKey(row);
      }),
  };
}
