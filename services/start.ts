import {
  createAccess,
  createApiKeys,
  createAudit,
  createLookUp,
  createSessions,
  createVisits,
} from './access/index.js';
import { createAgent } from './agent/index.js';
import { startAnalysis } from './analysis/analysis.js';
import type { Catalog } from './analysis/skills/catalog.js';
import { createBaselines, createThresholdRuns } from './baselines/index.js';
import { announceBatch, batchKind, createBatches, createPromotions } from './batches/index.js';
import { createCases } from './cases/index.js';
import { createComparisons } from './comparisons/index.js';
import { createDistribution } from './distribution/index.js';
import { createEvolution, createOverlays } from './evolution/index.js';
import { createExternalIssues } from './external-issues/index.js';
import {
  createAlerts,
  createBuilds,
  createGates,
  createSampleHistory,
  gateKind,
  watchBranches,
} from './gates/index.js';
import { createKnowledge } from './knowledge/index.js';
import { createMcp } from './mcp/index.js';
import { createMemory } from './memory/index.js';
import { createMonitoring } from './monitoring/index.js';
import { createBlobs, openStorage } from './platform/blobs/blobs.js';
import type { Config } from './platform/config.js';
import { openDatabase } from './platform/db/database.js';
import { createLogger, type Logger } from './platform/logger.js';
import { startQueue } from './platform/queue.js';
import { sharedCounts } from './platform/rate-counts/rate-counts.js';
import { createTurns } from './platform/turns.js';
import { createProviders } from './providers/index.js';
import { createQueries, dropUnreadRows, helpQueries, queryKind } from './queries/index.js';
import { startReplay } from './replay/index.js';
import { createReports } from './reports/index.js';
import { createEventLog, createRuns, startWorker, type Kinds } from './runs/index.js';
import { createLegacyUsage, createRuntime } from './runtime/index.js';
import { createScenes } from './scenes/index.js';
import { createSkillLibrary } from './skill-library/index.js';
import { createSkills } from './skills/index.js';
import { createSnapshots } from './snapshots/index.js';
import {
  createMembers,
  createTombstones,
  createWorkspaces,
  PURGED_TOPIC,
  startUpkeep,
} from './tenants/index.js';
import { createTraceTools } from './trace-tools/index.js';
import { createLoadedTraces, createTraces } from './traces/index.js';
import { createUpdates } from './updates/index.js';
import { createViewers } from './viewers/index.js';
import { createWebhooks } from './webhooks/index.js';
import { createWindows } from './windows/index.js';

/** Adds a layer of families. Each factory gets all earlier layers, and its signature names the parts that it uses. */
const layer = <Below, Added>(below: Below, create: (below: Below) => Added): Below & Added => ({
  ...below,
  ...create(below),
});

type Opened = { close(): Promise<unknown> | void }[];

async function wire(config: Config, catalog: Catalog | undefined, log: Logger, opened: Opened) {
  const storage = await openStorage(config);
  opened.push(storage.store);
  const db = await openDatabase(config, log);
  opened.push(db);
  await storage.staging.removeLeftovers({ isAlone: !db.isShared });
  const queue = await startQueue(db, log);
  opened.push(queue);
  const blobs = createBlobs(db, queue, storage);
  const analysis = await startAnalysis(config.engine, catalog, blobs.withFile);
  opened.push(analysis.engine);
  const events = createEventLog({ db, queue, heartbeatMs: config.runs.heartbeatMs });
  const platform = {
    config,
    log,
    db,
    queue,
    analysis,
    events,
    blobs,
    /** For reading large builds and gates. */
    turns: createTurns(3, 2),
    /** For making them and large imports, which may wait for the engine. */
    longTurns: createTurns(3, 2),
    countHits: db.isShared ? sharedCounts(db) : undefined,
    lookUp: createLookUp(db),
  };

  const stores = layer(platform, (below) => ({
    access: createAccess(below),
    apiKeys: createApiKeys(below),
    audit: createAudit(below),
    workspaces: createWorkspaces(below),
    members: createMembers(below),
    tombstones: createTombstones(below),
    legacyUsage: createLegacyUsage(),
    runs: createRuns(below),
    traces: createTraces(below),
    skillLibrary: createSkillLibrary(below),
    baselines: createBaselines(below),
    thresholdRuns: createThresholdRuns(below),
    providers: createProviders(below),
    monitoring: createMonitoring(below),
    knowledge: createKnowledge(below),
    cases: createCases(below),
    memory: createMemory(below),
    overlays: createOverlays(below),
    webhooks: createWebhooks(below),
    windows: createWindows(below),
    updates: createUpdates(below),
  }));
  const onTraces = layer(stores, (below) => ({
    sessions: createSessions(below),
    visits: createVisits(below),
    skills: createSkills(below),
    viewers: createViewers(below),
    snapshots: createSnapshots(below),
    comparisons: createComparisons(below),
    gates: createGates(below),
    alerts: createAlerts(below),
  }));
  const onSkills = layer(onTraces, (below) => ({
    loadedTraces: createLoadedTraces({ ...below, engine: analysis.engine }),
    distribution: createDistribution({ ...below, helpWithQuery: helpQueries(below) }),
    queries: createQueries(below),
    traceTools: createTraceTools(below),
    batches: createBatches({ ...below, limits: config.batches }),
    builds: createBuilds({ ...below, maxBytes: config.maxUploadBytes }),
    scenes: createScenes(below),
  }));
  const onResults = layer(onSkills, (below) => ({
    promotions: createPromotions(below),
    sampleHistory: createSampleHistory(below),
    runtime: createRuntime(below),
    agent: createAgent(below),
    mcp: createMcp(below),
  }));
  const families = layer(onResults, (below) => ({
    reports: createReports({
      db,
      sources: {
        analysis: below.snapshots,
        answer: below.agent.answers,
        batch: below.batches,
        comparison: below.comparisons,
      },
    }),
    externalIssues: createExternalIssues(below),
    evolution: createEvolution(below),
  }));
  const kinds: Kinds = {
    batch: batchKind(families),
    query: queryKind(families),
    gate: gateKind(families),
    ...families.scenes.kinds,
    ...families.agent.kinds,
    ...families.evolution.kinds,
  };
  const replay = await startReplay({ ...families, kinds });
  opened.push(replay);

  events.onEnd('batch', announceBatch(families));
  events.onEnd('query', dropUnreadRows);
  queue.subscribe(PURGED_TOPIC, families.legacyUsage.forget);
  queue.subscribe(PURGED_TOPIC, families.skillLibrary.forgetTenant);
  queue.subscribe(PURGED_TOPIC, families.evolution.forgetTenant);
  await startUpkeep(families);
  await families.evolution.reconcileAll();
  const { runsJobs } = config.cluster;
  if (runsJobs) await families.webhooks.startSending();
  const worker = runsJobs ? await startWorker({ ...families, limits: config.runs }, kinds) : undefined;
  if (runsJobs) await watchBranches(families);
  const stopHelping = runsJobs ? families.distribution.help() : undefined;

  return {
    ...families,
    replay,
    /** Takes no further work, and gives the runs in hand up to `graceMs`. */
    async drain(graceMs: number) {
      stopHelping?.();
      await worker?.drain(graceMs);
    },
    async close() {
      stopHelping?.();
      worker?.interrupt();
      await replay.close();
      await families.viewers.close();
      await queue.close();
      await analysis.engine.close();
      await db.close();
      await storage.store.close();
    },
  };
}

export type Services = Awaited<ReturnType<typeof wire>>;

/** Opens the stores, starts the engine and the jobs, and wires the families together. */
export async function startServices(
  config: Config,
  catalog?: Catalog,
  log: Logger = createLogger(config.logLevel),
): Promise<Services> {
  const opened: Opened = [];
  try {
    return await wire(config, catalog, log, opened);
  } catch (error) {
    // Their timers and threads would keep the process from ending.
    for (const part of opened.reverse()) await part.close();
    throw error;
  }
}
