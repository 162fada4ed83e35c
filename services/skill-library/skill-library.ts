import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import type { Catalog } from '../analysis/skills/catalog.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import { createCustomSkills, type CustomSkills } from './custom-skills.js';
import { createLibraries } from './libraries.js';
import { createSkillPacks, type SkillPacks } from './packs.js';

export interface SkillLibrary {
  /** The workspace's Skills as they are now: the built-in ones, its own and those of its enabled packs. */
  catalog(actor: Actor): Promise<Catalog>;
  custom: CustomSkills;
  packs: SkillPacks;
  forgetTenant(this: void, tenantId?: string): void;
}

interface Dependencies {
  config: Pick<Config, 'skillPacks'>;
  log: Logger;
  db: Database;
  analysis: Analysis;
}

export function createSkillLibrary({ config, log, db, analysis }: Dependencies): SkillLibrary {
  const libraries = createLibraries(db, analysis.catalog, log);
  return {
    catalog: async (actor) => (await libraries.read(actor)).catalog,
    custom: createCustomSkills(libraries),
    packs: createSkillPacks(db, libraries, config.skillPacks.roots),
    forgetTenant: libraries.forgetTenant,
  };
}
