import { flag, setting, text, type Values } from './kinds.js';

export const SETTINGS = {
  SMARTPERFETTO_API_KEY: setting(
    text,
    undefined,
    'The operator key, which holds every permission. Once it is set, calls without it get 401.',
  ),
  SMARTPERFETTO_ENTERPRISE: setting(flag, false, 'Refuse anonymous calls, even with no operator key.'),
};

export interface AccessConfig {
  access: { operatorKey?: string; teamMode: boolean };
}

export const configOf = (values: Values<typeof SETTINGS>): AccessConfig => ({
  access: {
    operatorKey: values.SMARTPERFETTO_API_KEY,
    teamMode: values.SMARTPERFETTO_ENTERPRISE || values.SMARTPERFETTO_API_KEY !== undefined,
  },
});
