import type { RunHandler } from '../runs/index.js';

export interface Evolution {
  jobs: Record<string, RunHandler>;
}

export const createEvolution = (_dependencies: object): Evolution => ({ jobs: {} });
