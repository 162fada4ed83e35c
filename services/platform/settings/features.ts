import { flag, httpUrl, integer, list, MAX_TIMER_MS, section, setting } from './kinds.js';

const SETTINGS = {
  SMARTPERFETTO_SKILL_PACK_ROOTS: setting(
    list,
    undefined,
    'The folders from which Skill packs may be installed in team mode.',
  ),
  FEATURE_AGENT_SCENE_RECONSTRUCT: setting(
    flag,
    true,
    '`false` answers 503 on every `/scene-reconstruct` route.',
  ),
  SMARTPERFETTO_REPLAY_EXPORT: setting(flag, true, '`off` makes every replay preview route answer 503.'),
  SMARTPERFETTO_REPLAY_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    300_000,
    'How long the preparation of a replay preview may take.',
  ),
  SMARTPERFETTO_PERFETTO_UI_URL: setting(
    httpUrl,
    'https://ui.perfetto.dev/',
    'The Perfetto UI that "Open in Perfetto" and `tracehound open` hand traces to.',
  ),
  SELF_EVOLUTION_ENABLED: setting(
    flag,
    false,
    'Allows [learning from feedback](../topics/self-evolution.md). While it is off, runs ignore overlays.',
  ),
  SELF_EVOLUTION_APPLY: setting(flag, false, 'Also allows applying and reverting proposals.'),
  SMARTPERFETTO_UPDATE_CHECK: setting(
    flag,
    true,
    '`off` stops the server from ever asking GitHub or npm for [a newer version](../topics/operations.md#updates).',
  ),
};

export const features = section(SETTINGS, (values) => ({
  skillPacks: { roots: values.SMARTPERFETTO_SKILL_PACK_ROOTS ?? [] },
  isSceneReconstructionOn: values.FEATURE_AGENT_SCENE_RECONSTRUCT,
  replay: {
    isEnabled: values.SMARTPERFETTO_REPLAY_EXPORT,
    timeoutMs: values.SMARTPERFETTO_REPLAY_TIMEOUT_MS,
  },
  perfettoUiUrl: values.SMARTPERFETTO_PERFETTO_UI_URL.replace(/#.*/, ''),
  evolution: { enabled: values.SELF_EVOLUTION_ENABLED, applyEnabled: values.SELF_EVOLUTION_APPLY },
  updates: { isEnabled: values.SMARTPERFETTO_UPDATE_CHECK },
}));
