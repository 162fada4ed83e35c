import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileAnalyser } from '../dist/cli/batches/local-batch.js';
import { startAnalysis } from '../dist/services/analysis/analysis.js';
import { explainSlowTail } from '../dist/services/batches/core/index.js';
import { loadConfig } from '../dist/services/platform/config.js';
import { sha256 } from '../dist/services/platform/hash.js';
import { drawnTails, entriesOf, falseClusters, foundClusters, SHAPES } from '../test/support/batch-rates.js';
import { noisyLaunch } from '../test/support/planted.js';
import { macrobenchmarkIterations } from '../test/support/real-data.js';
import { LAUNCH_KEYS } from '../test/support/simulation.js';
import { report } from './measure.js';

const SEED = 2026;
const SIZES = [5, 6, 10, 20, 50, 200, 1000];
const MIXTURES = [{ apart: 3 }, { apart: 4 }, { apart: 6 }, { apart: 10 }, { apart: 10, share: 0.2 }];
const trialsOf = (size) => (size < 200 ? 1000 : 200);

export function clusterRates() {
  console.log(`Percent of seeded samples that are said to hold clusters, with ${SIZES.join(', ')} values`);
  const print = (name, rate) =>
    console.log(` ${name}: ${SIZES.map((size) => rate(size, trialsOf(size), SEED).toFixed(1)).join(' ')}`);
  for (const shape of Object.keys(SHAPES)) print(shape, (...trial) => falseClusters(shape, ...trial));
  for (const mixture of MIXTURES)
    print(JSON.stringify(mixture), (...trial) => foundClusters(mixture, ...trial));
}

const percent = (tails, test) => (100 * tails.filter(test).length) / tails.length;
const namesAnything = (tail) => tail.causes.length > 0 || tail.slowerAlike;

async function measureTails(analyser, poolOf) {
  const launches = (first, count, extra) =>
    poolOf(Array.from({ length: count }, (_, index) => noisyLaunch(SEED + first + index, extra)));
  const [unchanged, planted] = [await launches(0, 40), await launches(100, 4, { io: 25 })];
  for (const size of [10, 20, 30]) {
    const tails = await drawnTails(analyser, [[unchanged, size]], 100, SEED);
    report(`a cause among ${size} unchanged built launches`, percent(tails, namesAnything), '%', {
      atMost: 2,
    });
    const found = await drawnTails(
      analyser,
      [
        [unchanged, size - 2],
        [planted, 2],
      ],
      30,
      SEED,
    );
    const isRight = ({ causes }) => causes.map(({ slice }) => slice).join() === 'Settings.load';
    report('and only the right one, if two wait 25 ms longer for the disk', percent(found, isRight), '%');
  }

  // Traces of other kinds raise the number that may be profiled, so that all nine are.
  const others = unchanged.map((entry) => ({ ...entry, subject: { package: entry.traceId } }));
  const contents = macrobenchmarkIterations().map(({ content }) => content);
  for (const first of [0, 10]) {
    const real = await poolOf(contents.slice(first, first + 10));
    const tails = [];
    for (const wanted of LAUNCH_KEYS) {
      const all = real.map((entry) => ({
        ...entry,
        metrics: entry.metrics.filter(({ key }) => key === wanted),
      }));
      for (const entries of [all, ...all.map((_, left) => [...all.toSpliced(left, 1), ...others])])
        tails.push(
          await explainSlowTail(
            entries.map((entry, ordinal) => ({ ...entry, ordinal })),
            {},
            analyser,
          ),
        );
    }
    report(
      `a cause in ${tails.length} batches of one build's real launches`,
      percent(tails, namesAnything),
      '%',
    );
  }
}

export async function tailRates() {
  console.log('What batches say of their slowest traces');
  const analysis = await startAnalysis({ ...loadConfig({}).engine, threads: 1 });
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-tails-'));
  const [files, results] = [await fileAnalyser(analysis), new Map()];
  async function analyse(path, skillId, params) {
    if (!results.has(skillId + path)) results.set(skillId + path, await files.analyse(path, skillId, params));
    return results.get(skillId + path);
  }
  function save(content) {
    writeFileSync(join(folder, sha256(content)), content);
    return join(folder, sha256(content));
  }
  const analyser = { ...files, analyse };
  try {
    await measureTails(analyser, (contents) => entriesOf(analyser, contents.map(save)));
  } finally {
    await analysis.engine.close();
    rmSync(folder, { recursive: true });
  }
}
