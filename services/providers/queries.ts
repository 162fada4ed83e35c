import type { Selectable } from 'kysely';
import type { ProviderProfile } from '../../schemas/generated/providers.js';
import type { Actor } from '../access/index.js';
import { asId, lockInWorkspace, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { ignoredIn } from './settings.js';

export type ProviderRow = Selectable<Tables['providers']>;

/** Whose profiles are meant: the caller's own, or those that the workspace shares. */
export type Holder = 'user' | 'workspace';

export const ownerOf = (actor: Actor, holder: Holder): string => (holder === 'user' ? actor.userId : '');

/** A user may call their own profiles and the workspace's. */
export const ownersFor = (actor: Actor, holder: Holder = 'user'): string[] => [ownerOf(actor, holder), ''];

export const rowsOf = (tx: Tx, owners: string[]): Promise<ProviderRow[]> =>
  tx
    .selectFrom('providers')
    .selectAll()
    .where('owner_id', 'in', owners)
    .orderBy('created_at')
    .orderBy('id')
    .execute();

export async function rowWithId(tx: Tx, owners: string[], id: string): Promise<ProviderRow> {
  const row = await tx
    .selectFrom('providers')
    .selectAll()
    .where('owner_id', 'in', owners)
    .where('id', '=', asId(id))
    .executeTakeFirst();
  if (row) return row;
  throw new CodedError('PROVIDER_NOT_FOUND', 'There is no such provider profile. List them to find its id.');
}

/** A user's own comes before the workspace's. */
export const activeRow = (tx: Tx, owners: string[]): Promise<ProviderRow | undefined> =>
  tx
    .selectFrom('providers')
    .selectAll()
    .where('owner_id', 'in', owners)
    .where('is_active', '=', true)
    .orderBy('owner_id', 'desc')
    .executeTakeFirst();

/** Changes to a workspace's profiles take turns, so that none is lost and only one ends up active. */
export const lockProfiles = (tx: Tx): Promise<void> => lockInWorkspace(tx, 'providers');

export function present(row: ProviderRow): ProviderProfile {
  const ignoredSettings = ignoredIn(row.settings);
  return {
    id: row.id,
    ...row.settings,
    isActive: row.is_active,
    createdAt: row.created_at.toISOString(),
    updatedAt: row.updated_at.toISOString(),
    ...(ignoredSettings.length > 0 && { ignoredSettings }),
  };
}
