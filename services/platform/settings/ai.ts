import ipaddr from 'ipaddr.js';
import {
  flag,
  httpUrl,
  integer,
  list,
  MAX_TIMER_MS,
  oneOf,
  section,
  setting,
  text,
  type Kind,
  type Values,
} from './kinds.js';

export const ANTHROPIC_URL = 'https://api.anthropic.com';
export const OPENAI_URL = 'https://api.openai.com/v1';
export const DEFAULT_MODELS = {
  anthropic: { primary: 'claude-sonnet-5', light: 'claude-haiku-4-5' },
  openai: { primary: 'gpt-5.5', light: 'gpt-5.4-mini' },
};

export interface ModelLimits {
  maxTurns: number;
  quickMaxTurns: number;
  fullPerTurnMs: number;
  quickPerTurnMs: number;
}

export const DEFAULT_LIMITS: ModelLimits = {
  maxTurns: 60,
  quickMaxTurns: 10,
  fullPerTurnMs: 60_000,
  quickPerTurnMs: 40_000,
};

const ranges: Kind<string[]> = {
  expected: 'addresses or CIDR ranges with commas between them',
  parse(value) {
    const items = (list.parse(value) ?? []).map((item) =>
      ipaddr.isValid(item) ? `${item}/${item.includes(':') ? 128 : 32}` : item,
    );
    return items.every((item) => ipaddr.isValidCIDR(item)) ? items : undefined;
  },
};

const turns = integer(1, 1000);
const duration = integer(1, MAX_TIMER_MS);
const LIMITS = {
  full: setting(turns, DEFAULT_LIMITS.maxTurns, 'The most model turns in a full analysis.'),
  quick: setting(turns, DEFAULT_LIMITS.quickMaxTurns, 'The most model turns in a quick one.'),
  fullMs: setting(
    duration,
    DEFAULT_LIMITS.fullPerTurnMs,
    'How long a model may send nothing in a full analysis.',
  ),
  quickMs: setting(
    duration,
    DEFAULT_LIMITS.quickPerTurnMs,
    'The same in a quick one, and how long a summary may take.',
  ),
};

const SETTINGS = {
  SMARTPERFETTO_AI_ENABLED: setting(
    text,
    undefined,
    '`false` refuses the agent and every call to a model. So does a value that is neither true nor false.',
    'true',
  ),
  SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: setting(
    ranges,
    undefined,
    'The private addresses or CIDR ranges that a provider profile or a webhook may reach in team mode.',
  ),
  SMARTPERFETTO_AGENT_RUNTIME: setting(
    text,
    undefined,
    '`claude-agent-sdk` takes the default model from the Anthropic settings, `openai-agents-sdk` from the OpenAI ones.',
    'the first that is set up',
  ),
  ANTHROPIC_API_KEY: setting(text, undefined, 'The key for the Anthropic protocol.'),
  ANTHROPIC_AUTH_TOKEN: setting(text, undefined, 'A bearer token, sent instead of that key.'),
  ANTHROPIC_BASE_URL: setting(httpUrl, ANTHROPIC_URL, 'Where the Anthropic protocol is served.'),
  CLAUDE_MODEL: setting(text, DEFAULT_MODELS.anthropic.primary, "The agent's model there."),
  CLAUDE_LIGHT_MODEL: setting(text, undefined, 'The model for summaries there.', '`CLAUDE_MODEL`'),
  CLAUDE_EFFORT: setting(text, undefined, 'The effort to ask of `CLAUDE_MODEL`, such as `low` or `high`.'),
  CLAUDE_MAX_TURNS: LIMITS.full,
  CLAUDE_QUICK_MAX_TURNS: LIMITS.quick,
  CLAUDE_FULL_PER_TURN_MS: LIMITS.fullMs,
  CLAUDE_QUICK_PER_TURN_MS: LIMITS.quickMs,
  CLAUDE_CODE_USE_BEDROCK: setting(flag, false, 'Not supported: `true` gets the default model refused.'),
  CLAUDE_CODE_USE_VERTEX: setting(flag, false, 'Not supported: `true` gets the default model refused.'),
  OPENAI_API_KEY: setting(text, undefined, 'The key for the OpenAI protocols.'),
  OPENAI_BASE_URL: setting(httpUrl, OPENAI_URL, "OpenAI's or a compatible endpoint."),
  OPENAI_MODEL: setting(text, DEFAULT_MODELS.openai.primary, "The agent's model there."),
  OPENAI_LIGHT_MODEL: setting(text, undefined, 'The model for summaries there.', '`OPENAI_MODEL`'),
  OPENAI_AGENTS_PROTOCOL: setting(
    oneOf('responses', 'chat_completions'),
    undefined,
    '`responses` or `chat_completions`.',
    '`responses` at OpenAI, else `chat_completions`',
  ),
  OPENAI_MAX_TURNS: LIMITS.full,
  OPENAI_QUICK_MAX_TURNS: LIMITS.quick,
  OPENAI_FULL_PER_TURN_MS: LIMITS.fullMs,
  OPENAI_QUICK_PER_TURN_MS: LIMITS.quickMs,
};

export type AiSettings = Values<typeof SETTINGS>;

export const ai = section(SETTINGS, (values) => ({
  ai: {
    enabledSetting: values.SMARTPERFETTO_AI_ENABLED,
    privateRanges: values.SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES ?? [],
    defaults: Object.fromEntries(Object.entries(values).filter(([name]) => name in SETTINGS)) as AiSettings,
  },
}));
