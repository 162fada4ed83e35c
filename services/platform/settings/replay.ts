import { flag, integer, MAX_TIMER_MS, setting, type Values } from './kinds.js';

export const SETTINGS = {
  SMARTPERFETTO_REPLAY_EXPORT: setting(flag, true, '`off` makes every replay preview route answer 503.'),
  SMARTPERFETTO_REPLAY_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    300_000,
    'How long the preparation of a replay preview may take.',
  ),
};

export interface ReplayConfig {
  replay: { isEnabled: boolean; timeoutMs: number };
}

export const configOf = (values: Values<typeof SETTINGS>): ReplayConfig => ({
  replay: {
    isEnabled: values.SMARTPERFETTO_REPLAY_EXPORT,
    timeoutMs: values.SMARTPERFETTO_REPLAY_TIMEOUT_MS,
  },
});
