import { flag, setting, type Values } from './kinds.js';

export const SETTINGS = {
  SMARTPERFETTO_UPDATE_CHECK: setting(
    flag,
    true,
    '`off` stops the server from ever asking GitHub or npm for [a newer version](updates.md).',
  ),
};

export interface LibraryConfig {
  updates: { isEnabled: boolean };
}

export const configOf = (values: Values<typeof SETTINGS>): LibraryConfig => ({
  updates: { isEnabled: values.SMARTPERFETTO_UPDATE_CHECK },
});
