// A local gate keeps no trace, so it must ask each one all that it needs while that is loaded.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runRounds } from '../../dist/cli/gates/ab.js';
import { localBuilds } from '../../dist/cli/gates/local-build.js';
import { localGate } from '../../dist/cli/gates/local-gate.js';
import { startAnalysis } from '../../dist/services/analysis/analysis.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { benchmarkData, zipOf } from '../support/gates.js';
import { lockedLaunch, shopMapping } from '../support/mappings.js';
import { folderOf } from '../support/planted.js';
import { scratchFolder, writeFiles } from '../support/repositories.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const ITERATIONS = 4;
const root = scratchFolder(t);
const at = (name) => join(root, name);
const analysis = await startAnalysis(loadConfig({ SMARTPERFETTO_ENGINE_THREADS: '1' }).engine);
t.teardown(() => analysis.engine.close());

/** Launches that wait about `ms` for a lock. */
const waits = (ms) => Array.from({ length: ITERATIONS }, (_, index) => ms + index / 4);
const traces = (ms) => folderOf(ITERATIONS, (index) => lockedLaunch(new TraceBuilder(), waits(ms)[index]));
const outputs = (ms) => ({
  ...traces(ms),
  ...benchmarkData({ timeToInitialDisplayMs: waits(110 + ms) }),
});
writeFiles(at('fast'), outputs(10));
writeFiles(at('slow'), outputs(60));
writeFiles(at('fast-traces'), traces(10));
writeFiles(at('slow-traces'), traces(60));
writeFileSync(at('fast.zip'), await zipOf(outputs(10)));
writeFileSync(at('mapping.txt'), shopMapping());

/** What `work` decides, how often the engine was asked for a trace that it did not hold, and which Skills ran. */
async function watched(t, work) {
  const { engine } = analysis;
  const { withTrace } = engine;
  const skills = new Set();
  let loads = 0;
  engine.withTrace = (trace, ...rest) => {
    if (!engine.stats('local').loaded.some(({ sha256 }) => sha256 === trace.sha256)) loads++;
    return withTrace(trace, ...rest);
  };
  const plan = (skillId, params) => (skills.add(skillId), analysis.plan(skillId, params));
  const builds = localBuilds({ ...analysis, plan }, scratchFolder(t), 1e8);
  const { gate } = await work(builds).finally(() => (engine.withTrace = withTrace));
  t.strictSame(engine.stats('local').loaded, [], 'no trace stays loaded');
  const hasCauses = gate.benchmarks[0].causes.length > 0;
  return { verdict: gate.verdict, hasCauses, loads, isProfiled: skills.has('launch_profile') };
}

const gateOn = (t, sides, options = {}) => watched(t, (builds) => localGate(builds, sides.map(at), options));
const FAILED = { verdict: 'fail', hasCauses: true, isProfiled: true, loads: 2 * ITERATIONS };
const ASKING = {
  rule: [{ metric: 'timeToInitialDisplayMs' }, { section: 'activityStart' }],
  budgets: [{ section: 'activityResume', max: 100 }],
};

t.test('each trace is loaded once, for its metrics, sections, budgets and causes', async (t) => {
  t.strictSame(await gateOn(t, ['fast.zip', 'slow'], ASKING), FAILED);
  t.strictSame(await gateOn(t, ['fast-traces', 'slow-traces']), FAILED, 'with no JSON to go by');
});

t.test('equal traces are loaded once, and none is profiled if the JSON shows no loss', async (t) => {
  t.hasStrict(await gateOn(t, ['fast', 'fast.zip']), { loads: ITERATIONS, isProfiled: false });
});

t.test('a trace is loaded once more with its mapping', async (t) => {
  const mapping = at('mapping.txt');
  t.strictSame(await gateOn(t, ['fast', 'slow'], { ...ASKING, mapping, baselineMapping: mapping }), {
    ...FAILED,
    loads: 4 * ITERATIONS,
  });
  t.hasStrict(await gateOn(t, ['fast', 'fast'], { mapping }), { loads: 2 * ITERATIONS });
});

t.test('ab loads a trace when its run ends, and once more for the causes', async (t) => {
  const rounds = 2;
  for (let round = 1; round <= rounds; round++) {
    writeFiles(at(`baseline-${round}`), outputs(10 + round));
    writeFiles(at(`candidate-${round}`), outputs(60 + 1.1 * round));
  }
  const copy = `cp "${root}/$TRACEHOUND_SIDE-$TRACEHOUND_ROUND"/* "$TRACEHOUND_OUT"`;
  const plan = { ...ASKING, rounds, out: at('runs'), commands: { baseline: copy, candidate: copy } };
  t.strictSame(await watched(t, (builds) => runRounds(builds, plan)), {
    ...FAILED,
    loads: 2 * (2 * rounds * ITERATIONS),
  });
});
