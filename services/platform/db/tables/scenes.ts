export type ScenesTables = object;
