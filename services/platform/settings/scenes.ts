import { flag, setting, type Values } from './kinds.js';

export const SETTINGS = {
  FEATURE_AGENT_SCENE_RECONSTRUCT: setting(
    flag,
    true,
    '`false` answers 503 on every `/scene-reconstruct` route.',
  ),
};

export interface ScenesConfig {
  isSceneReconstructionOn: boolean;
}

export const configOf = (values: Values<typeof SETTINGS>): ScenesConfig => ({
  isSceneReconstructionOn: values.FEATURE_AGENT_SCENE_RECONSTRUCT,
});
