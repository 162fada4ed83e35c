import type { RunHandler } from '../runs/index.js';

export interface Agent {
  jobs: Record<string, RunHandler>;
}

export const createAgent = (_dependencies: object): Agent => ({ jobs: {} });
