import type { Config } from '../platform/config.js';
import type { Database, Scope } from '../platform/db/database.js';
import type { Queue } from '../platform/queue.js';
import { loadStrategies, type Strategies } from './core/strategies.js';

const RELOADED = 'strategies-reloaded';

export interface Guidance {
  strategies(): Promise<Strategies>;
  /** Throws, and keeps what it has, if a file is wrong. */
  reload(scope: Scope): Promise<string[]>;
}

interface Dependencies {
  config: Config;
  db: Database;
  queue: Queue;
}

export function createGuidance({ config, db, queue }: Dependencies): Guidance {
  let loaded: Strategies | undefined;
  const load = async (): Promise<Strategies> => (loaded = await loadStrategies(config.agent.strategiesDir));
  queue.subscribe(RELOADED, () => void load().catch(() => undefined));

  return {
    strategies: async () => loaded ?? load(),

    async reload(scope) {
      const strategies = await load();
      await db.scoped(scope, (tx) => queue.notify(tx, RELOADED));
      return [...strategies.keys()];
    },
  };
}
