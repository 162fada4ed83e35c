import type { Source } from '../reports/index.js';
import type { RunHandler } from '../runs/index.js';

export interface Agent {
  jobs: Record<string, RunHandler>;
  answers: Source;
}

export const createAgent = (_dependencies: object): Agent => ({ jobs: {}, answers: {} as Source });
