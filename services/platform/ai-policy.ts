import type { AiPolicy } from '../../schemas/generated/runtime.js';
import type { Config } from './config.js';
import { CodedError } from './errors.js';
import { flag } from './settings/kinds.js';

const KEY = 'SMARTPERFETTO_AI_ENABLED';

const DETERMINISTIC_FEATURES = [
  'trace_upload',
  'execute_sql',
  'invoke_deterministic_skill',
  'capture_config',
  'capture_android',
  'report_read',
  'provider_config_read',
  'provider_config_write',
  'provider_switch',
];

const AI_FEATURES = [
  'agent_analyze',
  'agent_resume',
  'scene_reconstruct_start',
  'provider_test',
  'cli_provider_test',
  'capture_analyze',
  'critical_path_ai_summary',
  'comparison_ai_conclusion',
  'flamegraph_ai_summary',
  'llm_skill_step',
] as const;

export function aiPolicyOf({ enabledSetting: rawValue }: Config['ai']): AiPolicy {
  const value = rawValue === undefined ? true : flag.parse(rawValue);
  const valid = value !== undefined;
  const message = valid
    ? `AI is turned off by ${KEY}.`
    : `AI is off, because ${KEY} is neither true nor false.`;
  return {
    schemaVersion: 1,
    aiEnabled: value === true,
    ...(rawValue === undefined
      ? { source: 'system_default' }
      : { source: 'env', env: { key: KEY, rawValue, valid } }),
    allowedDeterministicFeatures: DETERMINISTIC_FEATURES,
    blockedFeatures: value ? [] : [...AI_FEATURES],
    ...(!value && {
      disabledReason: message,
      blockingError: { code: 'AI_DISABLED', message, retryable: false },
    }),
  };
}

export type AiFeature = (typeof AI_FEATURES)[number];

export function requireAi(config: Config['ai'], feature: AiFeature): void {
  const aiPolicy = aiPolicyOf(config);
  if (!aiPolicy.blockingError) return;
  const { message } = aiPolicy.blockingError;
  throw new CodedError('AI_DISABLED', message, { message, retryable: false, feature, aiPolicy });
}
