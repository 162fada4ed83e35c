import type { Actor } from '../access/index.js';
import type { Agent, WorkbenchDependencies } from '../agent/index.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import type { Providers } from '../providers/index.js';
import type { EventLog, Runs } from '../runs/index.js';
import { standingOf, type Base, type Standing } from './overlays.js';

export interface Dependencies extends WorkbenchDependencies {
  config: Config;
  db: Database;
  log: Logger;
  runs: Runs;
  events: EventLog;
  providers: Providers;
  agent: Pick<Agent, 'guidance'>;
}

export const baseOf = async ({ skillLibrary, agent }: Dependencies, actor: Actor): Promise<Base> => ({
  catalog: await skillLibrary.catalog(actor),
  strategies: await agent.guidance.strategies(),
});

export async function currentStanding(dependencies: Dependencies, actor: Actor): Promise<Standing> {
  const base = await baseOf(dependencies, actor);
  return dependencies.db.scoped(actor, (tx) => standingOf(tx, base, dependencies.config));
}
