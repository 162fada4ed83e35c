import type { Config } from '../platform/config.js';
import { createVault, type Binding } from '../platform/vault.js';
import type { WebhookRow } from './queries.js';

/** The whole URL is one of them. */
export type Secrets = { url: string; secret: string; previousSecret?: string };

type Place = Pick<WebhookRow, 'tenant_id' | 'workspace_id' | 'id'>;

export interface SecretStore {
  seal(row: Place, secrets: Secrets): string;
  open(row: WebhookRow): Secrets;
}

/** A webhook belongs to its workspace, and to no user. */
const bindingOf = ({ tenant_id, workspace_id, id }: Place): Binding => ({
  tenant_id,
  workspace_id,
  owner_id: '',
  id,
});

export function createSecretStore(config: Config): SecretStore {
  const vault = createVault<Secrets>(config, {
    code: 'webhook_secret_unreadable',
    holder: 'webhook',
    remedy: 'create the webhook again',
  });
  return {
    seal: (row, secrets) => vault.seal(bindingOf(row), secrets),
    open: (row) => vault.open({ ...bindingOf(row), sealed_secrets: row.sealed_secrets }),
  };
}
