import { createVault } from '../platform/vault.js';
import { createModels, type Dependencies, type Models } from './models.js';
import { createProfiles, type Profiles } from './profiles.js';
import type { Holder } from './queries.js';
import { createUsage, type Usage } from './usage.js';

export type Providers = Models & Usage & { profiles: Record<Holder, Profiles> };

export function createProviders(dependencies: Dependencies): Providers {
  const { config, db } = dependencies;
  const vault = createVault(config, {
    code: 'provider_secret_unreadable',
    holder: 'profile',
    remedy: 'send them again',
  });
  const usage = createUsage(db);
  return {
    ...usage,
    ...createModels(dependencies, vault, usage),
    profiles: { user: createProfiles(db, vault, 'user'), workspace: createProfiles(db, vault, 'workspace') },
  };
}
