import type { RunHandler } from '../runs/index.js';

export interface Scenes {
  jobs: Record<string, RunHandler>;
}

export const createScenes = (_dependencies: object): Scenes => ({ jobs: {} });
