// Takes the secrets out of a profile's settings, and puts them back.
import type { ProviderSettings } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { baseUrlOf, SIDES } from './connection.js';

const MASK = '****';
const SECRET_NAME = /key|token|secret|auth|pass|credential|cookie|signature|session/i;

/** By their path in the settings, such as `connection.apiKey`. */
export type Secrets = Record<string, string>;

export const isMask = (value: string): boolean => value.startsWith(MASK);

const maskOf = (secret: string): string => MASK + (secret.length > 8 ? secret.slice(-4) : '');

function mapSecrets(
  settings: ProviderSettings,
  change: (value: string, path: string) => string,
): ProviderSettings {
  const within = <Entries extends object | undefined>(prefix: string, entries: Entries): Entries =>
    (entries &&
      Object.fromEntries(
        Object.entries(entries).map(([name, value]: [string, unknown]) => [
          name,
          SECRET_NAME.test(name) && typeof value === 'string' ? change(value, `${prefix}.${name}`) : value,
        ]),
      )) as Entries;
  const { connection, custom } = settings;
  return {
    ...settings,
    connection: within('connection', connection),
    custom: custom && {
      headers: within('custom.headers', custom.headers),
      envOverrides: within('custom.envOverrides', custom.envOverrides),
    },
  };
}

export const withSecrets = (masked: ProviderSettings, secrets: Secrets): ProviderSettings =>
  mapSecrets(masked, (_mask, path) => secrets[path] ?? '');

/** Where a secret could be sent, under either protocol. */
const originsOf = (settings: ProviderSettings, path: string): string[] =>
  SIDES.filter((side) => !/^connection\.(claude|openai)/.test(path) || path.startsWith(`connection.${side}`))
    .flatMap((side) => baseUrlOf(settings, side) ?? [])
    .map((url) => new URL(url).origin);

interface Stored {
  settings: ProviderSettings;
  /** Called only if a secret is kept, so that a profile whose secrets are lost can be given new ones. */
  open(): Secrets;
}

/** A mask keeps the stored secret, but not for a new host: who may edit a profile may not thereby read its key. */
export function splitSecrets(
  settings: ProviderSettings,
  stored?: Stored,
): { masked: ProviderSettings; secrets: Secrets } {
  const secrets: Secrets = {};
  function kept(path: string): string {
    const secret = stored?.open()[path];
    if (!stored || secret === undefined)
      throw new CodedError(
        'provider_key_required',
        `${path} is a mask, and no secret is stored for it. Send the secret.`,
      );
    const known = originsOf(stored.settings, path);
    const origin = originsOf(settings, path).find((each) => !known.includes(each));
    if (!origin) return secret;
    throw new CodedError(
      'provider_key_required',
      `The stored ${path} would be sent to ${origin}. Send it again with this change, or clear it.`,
    );
  }
  const masked = mapSecrets(settings, (value, path) =>
    maskOf((secrets[path] = isMask(value) ? kept(path) : value)),
  );
  return { masked, secrets };
}
