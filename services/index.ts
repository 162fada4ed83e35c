import { createAccess, type Access } from './access/index.js';
import { startAnalysis, type Catalog } from './analysis/index.js';
import { openDiskStore } from './platform/blobs/disk-store.js';
import { createBlobs } from './platform/blobs/index.js';
import type { Config } from './platform/config.js';
import { openDatabase, type Database } from './platform/db/index.js';
import { createLogger, type Logger } from './platform/logger.js';
import { createSkills, type Skills } from './skills/index.js';
import { createLoadedTraces, createTraces, type LoadedTraces, type Traces } from './traces/index.js';

export interface Services {
  config: Config;
  log: Logger;
  db: Database;
  access: Access;
  traces: Traces;
  loadedTraces: LoadedTraces;
  skills: Skills;
  close(): Promise<void>;
}

/** Opens the stores, starts the engine and wires the families together. `catalog` replaces the built-in Skills. */
export async function startServices(config: Config, catalog?: Catalog): Promise<Services> {
  const log = createLogger(config.logLevel);
  const store = await openDiskStore(config.dataDir);
  const db = await openDatabase(config, log);
  const analysis = await startAnalysis(config.engine, catalog);
  const traces = createTraces({ db, blobs: createBlobs(db, store), analysis });
  return {
    config,
    log,
    db,
    access: createAccess(config.access),
    traces,
    loadedTraces: createLoadedTraces({ db, engine: analysis.engine }),
    skills: createSkills({ db, traces, analysis }),
    async close() {
      await analysis.engine.close();
      await db.close();
    },
  };
}
