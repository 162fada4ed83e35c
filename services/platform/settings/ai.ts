import { setting, text, type Values } from './kinds.js';

export const SETTINGS = {
  SMARTPERFETTO_AI_ENABLED: setting(
    text,
    undefined,
    '`false` refuses the agent and every call to a model. So does a value that is neither true nor false.',
    'true',
  ),
};

export interface AiConfig {
  ai: { enabledSetting?: string };
}

export const configOf = (values: Values<typeof SETTINGS>): AiConfig => ({
  ai: { enabledSetting: values.SMARTPERFETTO_AI_ENABLED },
});
