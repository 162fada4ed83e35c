import Value from 'typebox/value';
import { NewApiKey, type ApiKey, type SessionTenant } from '../../schemas/generated/access.js';
import {
  createAccess,
  createApiKeys,
  createLookUp,
  LOCAL_USER,
  permissionsOfRoles,
} from '../../services/access/index.js';
import { loadConfig, type Config } from '../../services/platform/config.js';
import { openDatabase } from '../../services/platform/db/database.js';
import { CodedError, hasCode } from '../../services/platform/errors.js';
import { createLogger } from '../../services/platform/logger.js';
import { serverClient } from '../server-client.js';
import { plain } from '../terminal.js';

export interface StoreOptions {
  tenant?: string;
  workspace?: string;
  server?: string;
  dataDir?: string;
}

export interface KeyOptions extends StoreOptions {
  name?: string;
  scopes?: string;
  roles?: string;
  expires?: string;
  owner?: string;
}

interface KeyStore {
  list(): Promise<ApiKey[]>;
  create(request: NewApiKey): Promise<{ apiKey: ApiKey; token: string }>;
  revoke(id: string): Promise<unknown>;
}

async function onServer(
  config: Config,
  server: string,
  { tenant, workspace }: StoreOptions,
): Promise<KeyStore> {
  const call = serverClient(server, config.access.operatorKey);
  const headers = {
    ...(tenant && { 'x-tenant-id': tenant }),
    ...(workspace && { 'x-workspace-id': workspace }),
  };
  const ask = async <T>(method: string, path: string, json?: object): Promise<T> =>
    (await (await call(path, { method, headers, json })).json()) as T;
  // A key of another tenant would ignore the header, and quietly act in its own.
  const reached =
    tenant && (await ask<{ tenant: SessionTenant | null }>('GET', '/api/tenant/admin/summary')).tenant;
  if (reached && reached.id !== tenant) {
    throw new CodedError(
      'forbidden',
      `That key belongs to the tenant ${reached.id}. Use the operator key, or leave out --server.`,
    );
  }
  return {
    list: async () => (await ask<{ apiKeys: ApiKey[] }>('GET', '/api/auth/api-keys')).apiKeys,
    create: (request) => ask('POST', '/api/auth/api-keys', request),
    revoke: (id) => ask('DELETE', `/api/auth/api-keys/${encodeURIComponent(id)}`),
  };
}

/** Whoever can open the database needs no credential. */
async function withStore<T>(
  options: StoreOptions,
  isWriting: boolean,
  work: (store: KeyStore) => Promise<T>,
): Promise<T> {
  const config = loadConfig({ SMARTPERFETTO_BACKEND_DATA_DIR: options.dataDir });
  if (options.server) return work(await onServer(config, options.server, options));
  const db = await openDatabase(config, createLogger('error')).catch((error: unknown) => {
    throw hasCode(error, 'data_folder_locked')
      ? new CodedError(
          error.code,
          'A server is using the data folder. Add --server with its URL, or stop it.',
        )
      : error;
  });
  try {
    const dependencies = { config, db, lookUp: createLookUp(db) };
    const access = createAccess(dependencies);
    const actor = await access.actorOf(LOCAL_USER, {
      wishes: { tenantId: options.tenant, workspaceId: options.workspace },
      isWriting,
    });
    if (isWriting) await access.requireLiveTenant(actor);
    const keys = createApiKeys(dependencies);
    return await work({
      list: () => keys.list(actor),
      create: (request) => keys.create(actor, request),
      revoke: (id) => keys.revoke(actor, id),
    });
  } finally {
    await db.close();
  }
}

export async function createKey(options: KeyOptions): Promise<void> {
  const roles = options.roles?.split(/ *, */) as NewApiKey['roles'];
  // With *, a workspace's key could make itself a tenant-wide one, or export the tenant.
  const usualScopes = options.workspace ? permissionsOfRoles(['workspace_admin']) : '*';
  const {
    name,
    scopes = roles ? [] : usualScopes,
    expires: expiresAt = null,
    workspace: workspaceId = null,
    owner: ownerUserId = null,
  } = options;
  const request = {
    ...(name && { name }),
    ...(roles && { roles }),
    scopes,
    expiresAt,
    workspaceId,
    ownerUserId,
  };
  const [problem] = Value.Errors(NewApiKey, request);
  if (problem)
    throw new CodedError('invalid_request', `${problem.instancePath.slice(1)} ${problem.message}.`);
  const { apiKey, token } = await withStore(options, true, (store) => store.create(request));
  const reach = apiKey.workspaceId ? `the workspace ${apiKey.workspaceId}` : 'every workspace';
  console.error(
    plain(
      `Created ${apiKey.id} for ${reach} of ${apiKey.tenantId}. A server with keys refuses anonymous calls.`,
    ),
  );
  if (apiKey.expiresAt) console.error(`It expires at ${new Date(apiKey.expiresAt).toISOString()}.`);
  console.error('This is its token. It is not shown again.');
  console.log(plain(token));
}

function stateOf({ revokedAt, expiresAt }: ApiKey): string {
  if (revokedAt) return 'revoked';
  if (!expiresAt) return 'live';
  return expiresAt < Date.now() ? 'expired' : `until ${new Date(expiresAt).toISOString()}`;
}

export async function listKeys(options: StoreOptions): Promise<void> {
  for (const key of await withStore(options, false, (store) => store.list())) {
    const grants = [...(key.roles ?? []), ...key.scopes].join(',');
    console.log([key.id, stateOf(key), key.workspaceId ?? '*', grants, key.name].map(plain).join('\t'));
  }
}

export async function revokeKey(id: string, options: StoreOptions): Promise<void> {
  await withStore(options, false, (store) => store.revoke(id));
  console.error(`Revoked ${plain(id)}.`);
}
