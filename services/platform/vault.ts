// Encrypts the secrets of providers and webhooks. Stored data rests on the key's names, which say only "provider".
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Config } from './config.js';
import { flushFolderSync } from './disk.js';
import type { ErrorCode } from './error-codes.js';
import { CodedError } from './errors.js';

const KEY_FILE = 'provider-secrets.key';
const CIPHER = 'aes-256-gcm';
const [IV_BYTES, TAG_BYTES] = [12, 16];

/** What a ciphertext is bound to. Copied into another row, it does not open. */
export interface Binding {
  tenant_id: string;
  workspace_id: string;
  owner_id: string;
  id: string;
}

/** What to tell a caller whose secrets do not open. */
interface Unreadable {
  code: ErrorCode;
  holder: string;
  remedy: string;
}

export interface Vault<Secrets = Record<string, string>> {
  seal(row: Binding, secrets: Secrets): string;
  open(row: Binding & { sealed_secrets: string }): Secrets;
}

const keyFrom = (secret: string): Buffer =>
  Buffer.from(hkdfSync('sha256', secret, '', 'provider secrets', 32));

const boundTo = (row: Binding): Buffer =>
  Buffer.from(JSON.stringify([row.tenant_id, row.workspace_id, row.owner_id, row.id]));

/** The file appears whole or not at all, and of two processes that race, both end with the first one's. */
function makeKeyFile(path: string): void {
  const draft = `${path}.${randomUUID()}`;
  writeFileSync(draft, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft);
  }
  flushFolderSync(dirname(path));
}

function decrypt<Secrets>(key: Buffer, row: Binding, sealed: Buffer): Secrets | undefined {
  try {
    const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(boundTo(row)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = Buffer.concat([decipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]);
    return JSON.parse(plain.toString()) as Secrets;
  } catch {
    return undefined;
  }
}

/** The key file of this data folder, if it holds a key that other machines would not have. */
export function unsharedKeyFile({ access: { serverSecret }, dataDir }: Config): string | undefined {
  const path = join(dataDir, KEY_FILE);
  return existsSync(path) && readFileSync(path, 'utf8').trim() !== serverSecret ? path : undefined;
}

export function createVault<Secrets = Record<string, string>>(
  { access: { serverSecret }, dataDir }: Config,
  { code, holder, remedy }: Unreadable,
): Vault<Secrets> {
  const path = join(dataDir, KEY_FILE);
  const fileKey = (): Buffer => keyFrom(readFileSync(path, 'utf8').trim());

  return {
    seal(row, secrets) {
      if (!serverSecret && !existsSync(path)) makeKeyFile(path);
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv(CIPHER, serverSecret ? keyFrom(serverSecret) : fileKey(), iv);
      cipher.setAAD(boundTo(row));
      const parts = [iv, cipher.update(JSON.stringify(secrets)), cipher.final(), cipher.getAuthTag()];
      return Buffer.concat(parts).toString('base64');
    },

    open(row) {
      const sealed = Buffer.from(row.sealed_secrets, 'base64');
      // The file still opens what was sealed before the server had a secret.
      const secrets =
        (serverSecret ? decrypt<Secrets>(keyFrom(serverSecret), row, sealed) : undefined) ??
        (existsSync(path) ? decrypt<Secrets>(fileKey(), row, sealed) : undefined);
      if (secrets) return secrets;
      throw new CodedError(
        code,
        `This ${holder}'s secrets cannot be decrypted. Restore SMARTPERFETTO_SERVER_SECRET or ${KEY_FILE}, or ${remedy}.`,
      );
    },
  };
}
