import {
  createAccess,
  createApiKeys,
  createAudit,
  createLookUp,
  createSessions,
  type Access,
  type ApiKeys,
  type Audit,
  type Sessions,
} from './access/index.js';
import { startAnalysis, type Analysis, type Catalog } from './analysis/index.js';
import {
  createBaselines,
  createThresholdRuns,
  type Baselines,
  type ThresholdRuns,
} from './baselines/index.js';
import { batchJob, createBatches, createPromotions, type Batches, type Promotions } from './batches/index.js';
import { createBuilds, type Builds } from './builds/index.js';
import { createComparisons, type Comparisons } from './comparisons/index.js';
import { createGates, gateJob, type Gates } from './gates/index.js';
import { openDiskStore } from './platform/blobs/disk-store.js';
import { createBlobs } from './platform/blobs/index.js';
import type { Config } from './platform/config.js';
import { openDatabase, type Database } from './platform/db/index.js';
import { createLogger, type Logger } from './platform/logger.js';
import { startQueue } from './platform/queue.js';
import { createReports, type Reports } from './reports/index.js';
import { createEventLog, createRuns, startWorker, type Runs } from './runs/index.js';
import { createSkillLibrary, type SkillLibrary } from './skill-library/index.js';
import { createTraceTools, type TraceTools } from './trace-tools/index.js';
import { createViewers, type Viewers } from './viewers/index.js';
import { createSkills, type Skills } from './skills/index.js';
import { createSnapshots, type Snapshots } from './snapshots/index.js';
import { createLegacyUsage, createRuntime, type LegacyUsage, type Runtime } from './runtime/index.js';
import {
  createMembers,
  createTombstones,
  createWorkspaces,
  PURGED_TOPIC,
  startUpkeep,
  type Members,
  type Tombstones,
  type Workspaces,
} from './tenants/index.js';
import { createLoadedTraces, createTraces, type LoadedTraces, type Traces } from './traces/index.js';

export interface Services {
  config: Config;
  log: Logger;
  db: Database;
  analysis: Analysis;
  runs: Runs;
  access: Access;
  sessions: Sessions;
  apiKeys: ApiKeys;
  audit: Audit;
  workspaces: Workspaces;
  members: Members;
  tombstones: Tombstones;
  runtime: Runtime;
  legacyUsage: LegacyUsage;
  traces: Traces;
  loadedTraces: LoadedTraces;
  skillLibrary: SkillLibrary;
  skills: Skills;
  traceTools: TraceTools;
  viewers: Viewers;
  batches: Batches;
  promotions: Promotions;
  snapshots: Snapshots;
  comparisons: Comparisons;
  reports: Reports;
  builds: Builds;
  gates: Gates;
  baselines: Baselines;
  thresholdRuns: ThresholdRuns;
  close(): Promise<void>;
}

/** Opens the stores, starts the engine and the jobs, and wires the families together. */
export async function startServices(
  config: Config,
  catalog?: Catalog,
  log: Logger = createLogger(config.logLevel),
): Promise<Services> {
  const store = await openDiskStore(config.dataDir);
  const db = await openDatabase(config, log);
  const queue = await startQueue(db, log);
  const analysis = await startAnalysis(config.engine, catalog);

  const events = createEventLog({ db, queue, heartbeatMs: config.runs.heartbeatMs });
  const runs = createRuns({ db, queue, events });
  const blobs = createBlobs(db, store);
  // Each factory's signature names the parts that it uses.
  const base = { config, log, db, queue, blobs, analysis, runs, lookUp: createLookUp(db) };
  const access = createAccess(base);
  const audit = createAudit(base);
  const legacyUsage = createLegacyUsage();
  queue.subscribe(PURGED_TOPIC, legacyUsage.forget);
  const traces = createTraces(base);
  const skillLibrary = createSkillLibrary(base);
  const onTraces = { ...base, traces, skillLibrary };
  const skills = createSkills(onTraces);
  const onSkills = { ...onTraces, skills };
  const viewers = createViewers(onTraces);
  const batches = createBatches({ ...onSkills, limits: config.batches });
  const snapshots = createSnapshots({ db });
  const comparisons = createComparisons({ db, runs });
  const loadedTraces = createLoadedTraces({ db, engine: analysis.engine });
  await startUpkeep(base);
  const interruptRuns = await startWorker(
    { db, queue, events, log, limits: config.runs },
    { batch: batchJob(onSkills), gate: gateJob({ db, skills }) },
  );

  return {
    ...{ config, log, db, traces, skillLibrary, skills, viewers, batches, snapshots, comparisons },
    traceTools: createTraceTools(onSkills),
    ...{ analysis, runs, access, audit, legacyUsage, loadedTraces },
    sessions: createSessions({ ...base, access }),
    apiKeys: createApiKeys(base),
    workspaces: createWorkspaces(base),
    members: createMembers(base),
    tombstones: createTombstones(base),
    runtime: createRuntime({ ...base, audit, loadedTraces }),
    promotions: createPromotions({ db, batches, comparisons }),
    reports: createReports({ db, sources: { analysis: snapshots, batch: batches, comparison: comparisons } }),
    builds: createBuilds({ db, blobs, traces, skills, maxBytes: config.maxUploadBytes }),
    gates: createGates({ db, runs, traces }),
    baselines: createBaselines({ db }),
    thresholdRuns: createThresholdRuns({ db }),
    async close() {
      interruptRuns();
      await viewers.close();
      await queue.close();
      await analysis.engine.close();
      await db.close();
    },
  };
}
