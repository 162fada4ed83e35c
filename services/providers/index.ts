import type { Actor } from '../access/index.js';
import type { Scope } from '../platform/db/index.js';
import type { Model, ModelUsage } from '../platform/models/index.js';

export interface Providers {
  /** By id; for null the environment's; with neither, the active profile's or else the environment's. */
  resolve(actor: Actor, providerId?: string | null): Promise<Model | undefined>;
  recordUsage(scope: Scope, usage: ModelUsage): Promise<void>;
}

export const createProviders = (_dependencies: object): Providers => ({
  resolve: () => Promise.resolve(undefined),
  recordUsage: () => Promise.resolve(),
});
