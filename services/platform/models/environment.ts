import type { Config } from '../config.js';
import { OPENAI_URL, type AiSettings, type ModelLimits } from '../settings/ai.js';
import { cloudNotSupported, openAiProtocolAt, supportedRuntime, type Route } from './endpoint.js';
import type { Model } from './model.js';
import { modelAt } from './model-at.js';

const CREDENTIALS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'OPENAI_API_KEY'] as const;

/** The names of the settings that hold a key. */
export const credentialSourcesOf = ({ ai }: Pick<Config, 'ai'>): string[] =>
  CREDENTIALS.filter((name) => ai.defaults[name]);

const limitsOf = (values: AiSettings, prefix: 'CLAUDE' | 'OPENAI'): ModelLimits => ({
  maxTurns: values[`${prefix}_MAX_TURNS`],
  quickMaxTurns: values[`${prefix}_QUICK_MAX_TURNS`],
  fullPerTurnMs: values[`${prefix}_FULL_PER_TURN_MS`],
  quickPerTurnMs: values[`${prefix}_QUICK_PER_TURN_MS`],
});

function anthropic(values: AiSettings): Route | undefined {
  if (values.CLAUDE_CODE_USE_BEDROCK || values.CLAUDE_CODE_USE_VERTEX) throw cloudNotSupported();
  const { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_AUTH_TOKEN: authToken, CLAUDE_MODEL: primary } = values;
  if (!apiKey && !authToken) return undefined;
  return {
    providerId: null,
    credentials: { apiKey, authToken },
    endpoint: {
      protocol: 'anthropic',
      baseUrl: values.ANTHROPIC_BASE_URL,
      models: { primary, light: values.CLAUDE_LIGHT_MODEL ?? primary },
      effort: values.CLAUDE_EFFORT,
      limits: limitsOf(values, 'CLAUDE'),
    },
  };
}

function openAi(values: AiSettings): Route | undefined {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: primary } = values;
  // An endpoint of one's own, such as Ollama, may need no key.
  if (!apiKey && baseUrl === OPENAI_URL) return undefined;
  return {
    providerId: null,
    credentials: { apiKey },
    endpoint: {
      protocol: values.OPENAI_AGENTS_PROTOCOL ?? openAiProtocolAt(baseUrl),
      baseUrl,
      models: { primary, light: values.OPENAI_LIGHT_MODEL ?? primary },
      limits: limitsOf(values, 'OPENAI'),
    },
  };
}

/**
 * Refuses what is not supported here and not at start: other programs read the same variables, and work that needs
 * no model must go on.
 */
export function routeFromEnvironment({ ai: { defaults } }: Pick<Config, 'ai'>): Route | undefined {
  const runtime = defaults.SMARTPERFETTO_AGENT_RUNTIME;
  if (!runtime) return anthropic(defaults) ?? openAi(defaults);
  return supportedRuntime(runtime) === 'claude-agent-sdk' ? anthropic(defaults) : openAi(defaults);
}

/** Throws `not_supported` if the environment asks for Bedrock, Vertex or another runtime. */
export function modelFromEnvironment(config: Config, fetch?: Route['fetch']): Model | undefined {
  const route = routeFromEnvironment(config);
  return route && modelAt({ ...route, fetch });
}
