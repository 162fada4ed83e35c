import { randomUUID } from 'node:crypto';
import type { NewProvider, ProviderChange, ProviderProfile } from '../../schemas/generated/providers.js';
import type { Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Vault } from '../platform/vault.js';
import { environmentOf, keyFieldOf } from './connection.js';
import {
  activeRow,
  lockProfiles,
  ownerOf,
  ownersFor,
  present,
  rowsOf,
  rowWithId,
  type Holder,
  type ProviderRow,
} from './queries.js';
import { splitSecrets } from './secrets.js';
import { changedSettings, newSettings } from './settings.js';

const MAX_PROFILES = 100;

type Effective =
  | { source: 'provider-manager'; provider: ProviderProfile; env: Record<string, string> }
  | { source: 'env-fallback'; provider: null };

/** One holder's profiles. No secret leaves here unmasked. */
export interface Profiles {
  list(actor: Actor): Promise<ProviderProfile[]>;
  get(actor: Actor, id: string): Promise<ProviderProfile>;
  effective(actor: Actor): Promise<Effective>;
  create(actor: Actor, request: NewProvider): Promise<ProviderProfile>;
  update(actor: Actor, id: string, change: ProviderChange): Promise<ProviderProfile>;
  rotate(
    actor: Actor,
    id: string,
    apiKey?: string,
  ): Promise<{ secretVersion: number; provider: ProviderProfile }>;
  remove(actor: Actor, id: string): Promise<void>;
  /** With no id, leaves none active. */
  activate(actor: Actor, id?: string): Promise<void>;
}

export function createProfiles(db: Database, vault: Vault, holder: Holder): Profiles {
  const find = (tx: Tx, actor: Actor, id: string) => rowWithId(tx, [ownerOf(actor, holder)], id);

  const changing = <T>(actor: Actor, work: (tx: Tx) => Promise<T>): Promise<T> =>
    db.scoped(actor, async (tx) => {
      await lockProfiles(tx);
      return work(tx);
    });

  function save(tx: Tx, row: ProviderRow, change: ProviderChange, isRotation = false): Promise<ProviderRow> {
    const stored = { settings: row.settings, open: () => vault.open(row) };
    const { masked, secrets } = splitSecrets(changedSettings(row.settings, change), stored);
    return tx
      .updateTable('providers')
      .set({
        settings: JSON.stringify(masked),
        sealed_secrets: vault.seal(row, secrets),
        secret_version: row.secret_version + Number(isRotation),
        updated_at: new Date(),
      })
      .where('id', '=', row.id)
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  return {
    list: async (actor) =>
      (await db.scoped(actor, (tx) => rowsOf(tx, [ownerOf(actor, holder)]))).map(present),

    get: async (actor, id) => present(await db.scoped(actor, (tx) => find(tx, actor, id))),

    async effective(actor) {
      const row = await db.scoped(actor, (tx) => activeRow(tx, ownersFor(actor, holder)));
      return row
        ? { source: 'provider-manager', provider: present(row), env: environmentOf(row.settings) }
        : { source: 'env-fallback', provider: null };
    },

    create: (actor, request) =>
      changing(actor, async (tx) => {
        const { masked, secrets } = splitSecrets(newSettings(request));
        const owner_id = ownerOf(actor, holder);
        if ((await rowsOf(tx, [owner_id])).length >= MAX_PROFILES)
          throw new CodedError(
            'too_many_providers',
            `There may be ${MAX_PROFILES} profiles at most. Delete one.`,
          );
        const binding = {
          tenant_id: actor.tenantId,
          workspace_id: actor.workspaceId,
          owner_id,
          id: randomUUID(),
        };
        const row = await tx
          .insertInto('providers')
          .values({
            ...binding,
            user_id: actor.userId,
            settings: JSON.stringify(masked),
            sealed_secrets: vault.seal(binding, secrets),
          })
          .returningAll()
          .executeTakeFirstOrThrow();
        return present(row);
      }),

    update: (actor, id, change) =>
      changing(actor, async (tx) => present(await save(tx, await find(tx, actor, id), change))),

    rotate: (actor, id, apiKey) =>
      changing(actor, async (tx) => {
        const row = await find(tx, actor, id);
        const connection = apiKey ? { [keyFieldOf(row.settings)]: apiKey } : {};
        const saved = await save(tx, row, { connection }, true);
        return { secretVersion: saved.secret_version, provider: present(saved) };
      }),

    remove: (actor, id) =>
      changing(actor, async (tx) => {
        if ((await find(tx, actor, id)).is_active)
          throw new CodedError('provider_active', 'This profile is active. Deactivate it first.');
        await tx.deleteFrom('providers').where('id', '=', id).execute();
      }),

    activate: (actor, id) =>
      changing(actor, async (tx) => {
        const theirs = tx.updateTable('providers').where('owner_id', '=', ownerOf(actor, holder));
        await theirs.set({ is_active: false }).where('is_active', '=', true).execute();
        if (id === undefined) return;
        await find(tx, actor, id);
        await theirs.set({ is_active: true }).where('id', '=', id).execute();
      }),
  };
}
