// Makes a profile's settings from what a request says, and refuses those that cannot work.
import type { NewProvider, ProviderChange, ProviderConnection } from '../../schemas/generated/providers.js';
import type { ProviderSettings } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { cloudNotSupported, supportedRuntime } from '../platform/models/endpoint.js';
import { httpUrl } from '../platform/settings/kinds.js';
import { endpointOf, URL_FIELDS } from './connection.js';
import { isMask } from './secrets.js';
import { templateOf, TEMPLATES } from './templates.js';

const CLOUD_FIELD = /^(useBedrock$|aws|gcp)/;
const TRANSPORT_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-(length|type|encoding))$/i;
const APPLIED_TUNING = ['maxTurns', 'effort', 'fullPerTurnMs', 'quickPerTurnMs'];

const invalid = (message: string): CodedError => new CodedError('invalid_request', message);

function mergeConnection(before: ProviderConnection, change: ProviderConnection = {}): ProviderConnection {
  const given = Object.entries(change)
    .map(([field, value]) => [field, typeof value === 'string' ? value.trim() : value] as const)
    // A mask stands for what is stored. One that stands for nothing is refused with the secrets.
    .filter(([field, value]) => !(field in before && typeof value === 'string' && isMask(value)));
  const merged = { ...before, ...Object.fromEntries(given) };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value));
}

function check(settings: ProviderSettings): ProviderSettings {
  const { name, connection, custom } = settings;
  if (!name) throw invalid('Give the profile a name.');
  if (Object.keys(connection).some((field) => CLOUD_FIELD.test(field))) throw cloudNotSupported();
  if (connection.agentRuntime) supportedRuntime(connection.agentRuntime);
  for (const [field, value] of Object.entries(connection))
    if (/[\t\r\n]/.test(String(value))) throw invalid(`connection.${field} must be one line.`);
  for (const field of URL_FIELDS) {
    const url = connection[field];
    // These parts are where a secret would hide, unmasked.
    if (url && (!httpUrl.parse(url) || /[?#]/.test(url) || new URL(url).username || new URL(url).password))
      throw invalid(`connection.${field} must be an HTTP or HTTPS URL with no user, query or fragment.`);
  }
  const header = Object.keys(custom?.headers ?? {}).find((known) => TRANSPORT_HEADER.test(known));
  if (header) throw invalid(`The header ${header} is set by the server. Remove it from custom.headers.`);
  endpointOf(settings);
  return settings;
}

export const changedSettings = (before: ProviderSettings, change: ProviderChange): ProviderSettings =>
  check({
    ...before,
    name: change.name?.trim() ?? before.name,
    models: { ...before.models, ...change.models },
    connection: mergeConnection(before.connection, change.connection),
    tuning: change.tuning === undefined ? before.tuning : (change.tuning ?? undefined),
    custom: change.custom === undefined ? before.custom : (change.custom ?? undefined),
  });

export function newSettings(request: NewProvider): ProviderSettings {
  const { name, type, models, category = type === 'custom' ? 'custom' : 'official' } = request;
  if (type === 'bedrock' || type === 'vertex') throw cloudNotSupported();
  if (type !== 'custom' && !templateOf(type))
    throw invalid(`The type must be custom or one of ${TEMPLATES.map((known) => known.type).join(', ')}.`);
  return changedSettings({ name, type, category, models, connection: {} }, request);
}

/** Existing clients send these, so they are kept. But nobody should rely on, say, a budget that does not bind. */
export const ignoredIn = ({ models, tuning = {}, custom }: ProviderSettings): string[] => [
  ...(models.subAgent ? ['models.subAgent'] : []),
  ...Object.keys(tuning)
    .filter((key) => !APPLIED_TUNING.includes(key))
    .map((key) => `tuning.${key}`),
  ...Object.keys(custom?.envOverrides ?? {}).map((key) => `custom.envOverrides.${key}`),
];
