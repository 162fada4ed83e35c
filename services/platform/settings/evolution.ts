import { flag, setting, type Values } from './kinds.js';

export const SETTINGS = {
  SELF_EVOLUTION_ENABLED: setting(
    flag,
    false,
    'Allows [learning from feedback](self-evolution.md). While it is off, runs ignore overlays.',
  ),
  SELF_EVOLUTION_APPLY: setting(flag, false, 'Also allows applying and reverting proposals.'),
};

export interface EvolutionConfig {
  evolution: { enabled: boolean; applyEnabled: boolean };
}

export const configOf = (values: Values<typeof SETTINGS>): EvolutionConfig => ({
  evolution: { enabled: values.SELF_EVOLUTION_ENABLED, applyEnabled: values.SELF_EVOLUTION_APPLY },
});
