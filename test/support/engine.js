// Skills and gates on the real engine, with no server or database. Results are checked and shaped as replies are.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { localTrace } from '../../dist/cli/local-trace.js';
import { openTrace } from '../../dist/services/agent/core/workbench.js';
import { startAnalysis } from '../../dist/services/analysis/analysis.js';
import { presentRun } from '../../dist/services/analysis/skills/present.js';
import { toRows } from '../../dist/services/analysis/skills/rows.js';
import { deviceFrom } from '../../dist/services/gates/core/builds/benchmark-data.js';
import { looseBuild } from '../../dist/services/gates/core/builds/matching.js';
import { measureBenchmark } from '../../dist/services/gates/core/builds/measure.js';
import { assembleBuild } from '../../dist/services/gates/core/builds/assemble.js';
import { runGate } from '../../dist/services/gates/core/index.js';
import { remembered } from '../../dist/services/platform/collections.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { sha256 } from '../../dist/services/platform/hash.js';
import { checkAgainstSchema } from './contract.js';
import { shared } from './shared.js';

const asSent = (value) => JSON.parse(JSON.stringify(value));

/** As on a server, equal bytes are loaded once, and equal inputs share a result. A trace's id is its hash. */
export const sharedEngine = shared(async (t) => {
  const config = loadConfig({ SMARTPERFETTO_ENGINE_THREADS: '1' });
  const analysis = await startAnalysis(config.engine);
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-engine-'));
  t.teardown(() => analysis.engine.close().then(() => rmSync(folder, { recursive: true })));
  const [traces, results] = [new Map(), new Map()];

  function save(content) {
    const path = join(folder, sha256(content));
    if (!traces.has(basename(path))) writeFileSync(path, content);
    return path;
  }

  async function open(path) {
    await remembered(traces, basename(path), () => localTrace(analysis, path));
    return basename(path);
  }

  const load = (content) => open(save(content));

  const analyser = {
    concurrency: analysis.engine.concurrency,
    catalog: async () => analysis.catalog,
    async analyse(traceId, skillId, params, catalog) {
      const [plan, trace] = [analysis.plan(skillId, params, catalog), await traces.get(traceId)];
      return remembered(results, traceId + plan.cacheKey, () => trace.analyse(plan));
    },
  };

  async function run(skillId, traceId, params = {}, catalog = undefined) {
    const context = { traceId, cached: false, startedAt: performance.now() };
    const presented = asSent(presentRun(await analyser.analyse(traceId, skillId, params, catalog), context));
    checkAgainstSchema('SkillRun', presented);
    return presented;
  }

  /** Loads a trace, and gives a function that runs a Skill on it, which must succeed. */
  async function skillsOn(content) {
    const traceId = await load(content);
    return async (skillId, params) => {
      const result = await run(skillId, traceId, params);
      assert(result.success, JSON.stringify(result.diagnostics));
      return result;
    };
  }

  const table = async (traceId, sql) => analysis.query(await traces.get(traceId), sql);

  /** A side of a gate: a list of trace ids, or a build's files by name. */
  async function buildOf(side) {
    if (Array.isArray(side)) {
      const needs = { keys: [], sections: [], declared: [] };
      const { fingerprint, ...benchmark } = await measureBenchmark(
        looseBuild(side).benchmarks[0],
        needs,
        analyser,
      );
      return { device: deviceFrom(fingerprint), benchmarks: [benchmark] };
    }
    const files = Object.entries(side).map(([filename, content]) => ({ filename, path: save(content) }));
    const store = ({ path }) => open(path);
    const limits = { maxBytes: config.maxUploadBytes, maxFiles: Infinity };
    return assembleBuild(files, { ...limits, store, analyser, tenantId: 'local' });
  }

  return {
    catalog: analysis.catalog,
    engine: analysis.engine,
    analyser,
    load,
    loadAll: (contents) => Promise.all(contents.map(load)),
    run,
    skillsOn,
    /** A trace as the agent's tools see it. */
    opened: async (content) => {
      const id = await load(content);
      return openTrace(analysis, { ...(await traces.get(id)), id });
    },
    analyse: async (skillId, content, params) => (await skillsOn(content))(skillId, params),
    table,
    rows: async (traceId, sql) => (await table(traceId, sql)).rows,
    /** For a query that creates nothing. It spares the copy of the trace that free SQL gets. */
    async read(traceId, sql) {
      const trace = await traces.get(traceId);
      return toRows(await analysis.engine.withTrace(trace, {}, (session) => session.query(sql)));
    },
    async gate(baseline, candidate, options = {}) {
      const sides = { baseline: await buildOf(baseline), candidate: await buildOf(candidate) };
      const { verdict, summary, benchmarks } = await runGate(sides, options, analyser);
      const gate = asSent({ verdict, summary, benchmarks });
      for (const benchmark of gate.benchmarks) checkAgainstSchema('BenchmarkVerdict', benchmark);
      return gate;
    },
  };
});

/** Among the published traces: an early systrace page with no events, and a compressed file with trailing bytes. */
export const UNREADABLE = /catapult-android-systrace|catapult-atrace-compressed/;
