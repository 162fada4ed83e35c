// Which address and which key a profile's settings come to.
import type { ProviderSettings } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { openAiProtocolAt, runtimeOf, type Credentials, type Endpoint } from '../platform/models/endpoint.js';
import { ANTHROPIC_URL, DEFAULT_LIMITS, OPENAI_URL } from '../platform/settings/ai.js';
import { templateOf } from './templates.js';

/** The prefix of a protocol's own fields. */
export type Side = 'claude' | 'openai';

export const SIDES: Side[] = ['claude', 'openai'];
export const URL_FIELDS = ['baseUrl', 'claudeBaseUrl', 'openaiBaseUrl'] as const;
/** The first that is set is sent. */
const KEY_FIELDS = {
  claude: ['claudeAuthToken', 'claudeApiKey', 'apiKey'],
  openai: ['openaiApiKey', 'apiKey'],
} as const;

type Connected = Pick<ProviderSettings, 'type' | 'connection'>;

export function sideOf({ type, connection }: Connected): Side {
  if (connection.agentRuntime) return connection.agentRuntime === 'openai-agents-sdk' ? 'openai' : 'claude';
  const template = templateOf(type);
  if (template) return template.defaultConnection.claudeBaseUrl ? 'claude' : 'openai';
  const uses = (side: Side): boolean => Object.keys(connection).some((field) => field.startsWith(side));
  return uses('openai') && !uses('claude') ? 'openai' : 'claude';
}

/** Undefined if the profile cannot speak that protocol. */
export function baseUrlOf(settings: Connected, side: Side): string | undefined {
  const { type, connection } = settings;
  const given = connection[`${side}BaseUrl`] ?? connection.baseUrl;
  const template = templateOf(type);
  if (template) {
    const usual = template.defaultConnection[`${side}BaseUrl`];
    return usual && (given ?? usual);
  }
  if (URL_FIELDS.some((field) => connection[field]) || side !== sideOf(settings)) return given;
  return side === 'claude' ? ANTHROPIC_URL : OPENAI_URL;
}

export const keyFieldOf = (settings: Connected): (typeof KEY_FIELDS)[Side][number] =>
  KEY_FIELDS[sideOf(settings)].find((field) => settings.connection[field]) ?? 'apiKey';

/** The address that a profile calls, and the fields of its connection that hold that address and its key. */
export function connectionInUse(settings: Connected): {
  baseUrl?: string;
  urlField: (typeof URL_FIELDS)[number];
  keyField: ReturnType<typeof keyFieldOf>;
} {
  const side = sideOf(settings);
  return {
    baseUrl: baseUrlOf(settings, side),
    urlField: settings.connection[`${side}BaseUrl`] ? `${side}BaseUrl` : 'baseUrl',
    keyField: keyFieldOf(settings),
  };
}

export function endpointOf(settings: ProviderSettings): Endpoint {
  const { type, connection, models, tuning = {} } = settings;
  const side = sideOf(settings);
  const baseUrl = baseUrlOf(settings, side);
  if (!baseUrl) {
    const remedy = templateOf(type) ? 'Use the type custom' : `Set connection.${side}BaseUrl`;
    const protocol = side === 'claude' ? 'Anthropic' : 'OpenAI';
    throw new CodedError(
      'invalid_request',
      `This ${type} profile cannot use the ${protocol} protocol. ${remedy}.`,
    );
  }
  const openAiProtocol =
    connection.openaiProtocol ??
    templateOf(type)?.defaultConnection.openaiProtocol ??
    openAiProtocolAt(baseUrl);
  return {
    protocol: side === 'claude' ? 'anthropic' : openAiProtocol,
    baseUrl,
    models: { primary: models.primary, light: models.light },
    effort: tuning.effort,
    limits: {
      maxTurns: tuning.maxTurns ?? DEFAULT_LIMITS.maxTurns,
      quickMaxTurns: Math.min(tuning.maxTurns ?? Infinity, DEFAULT_LIMITS.quickMaxTurns),
      fullPerTurnMs: tuning.fullPerTurnMs ?? DEFAULT_LIMITS.fullPerTurnMs,
      quickPerTurnMs: tuning.quickPerTurnMs ?? DEFAULT_LIMITS.quickPerTurnMs,
    },
  };
}

export function credentialsOf(settings: ProviderSettings): Credentials {
  const field = keyFieldOf(settings);
  return {
    [field === 'claudeAuthToken' ? 'authToken' : 'apiKey']: settings.connection[field],
    headers: settings.custom?.headers,
  };
}

/** The settings that would make the same model the environment's default. */
export function environmentOf(settings: ProviderSettings): Record<string, string> {
  const endpoint = endpointOf(settings);
  const { protocol, baseUrl, models } = endpoint;
  const { apiKey, authToken } = credentialsOf(settings);
  const [api, family] = protocol === 'anthropic' ? ['ANTHROPIC', 'CLAUDE'] : ['OPENAI', 'OPENAI'];
  return {
    SMARTPERFETTO_AGENT_RUNTIME: runtimeOf(endpoint),
    [`${api}_BASE_URL`]: baseUrl,
    ...(apiKey && { [`${api}_API_KEY`]: apiKey }),
    ...(authToken && { ANTHROPIC_AUTH_TOKEN: authToken }),
    [`${family}_MODEL`]: models.primary,
    [`${family}_LIGHT_MODEL`]: models.light,
    ...(protocol !== 'anthropic' && { OPENAI_AGENTS_PROTOCOL: protocol }),
  };
}
