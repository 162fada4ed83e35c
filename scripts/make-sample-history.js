// The synthetic branch that the console's home page offers. One commit speeds up scrolling, and a later one makes
// the launch wait 25 ms longer for the disk in Settings.load. The builds on either side of that one have traces.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { folderOf, timedLaunch } from '../test/support/planted.js';
import { randomSource } from '../test/support/simulation.js';

const [target = join(import.meta.dirname, '../examples/synthetic-history.json.gz')] = process.argv.slice(2);
const [GAIN, LOSS] = ['Cache the sizes of product images', 'Read all settings before the first frame'];
const SUBJECTS = [
  'Add the benchmarks',
  'Show prices in the local currency',
  'Translate the basket',
  'Round the corners of product cards',
  'Retry a failed search',
  GAIN,
  'Sort reviews by date',
  'Update the payment library',
  'Explain why an item is sold out',
  'Remember the last search',
  'Add a dark theme to the basket',
  LOSS,
  'Shorten the address form',
  'Show the delivery date',
  'Fix the badge of an empty basket',
  'Add a wish list',
];
const ITERATIONS = 8;
const [gain, loss] = [GAIN, LOSS].map((subject) => SUBJECTS.indexOf(subject));
const { normal } = randomSource(2);
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const around = (level, noise) => Number((level * (1 + noise * normal())).toFixed(2));

function resultsOf(device, launchesMs, frameMs) {
  const className = 'com.example.shop.SyntheticBenchmark';
  const frames = repeat(ITERATIONS, () => repeat(40, () => around(frameMs, 0.12)));
  const benchmarks = [
    { name: 'coldStart', className, metrics: { timeToInitialDisplayMs: { runs: launchesMs } } },
    { name: 'scroll', className, metrics: {}, sampledMetrics: { frameDurationCpuMs: { runs: frames } } },
  ];
  const build = { fingerprint: `synthetic/${device}/${device}:13/SAMPLE/1:user/release-keys` };
  return Buffer.from(JSON.stringify({ context: { build }, benchmarks }));
}

function filesAt(index) {
  const io = index >= loss ? 25 : 0;
  const frameMs = index >= gain ? 8 : 10;
  const launches = repeat(ITERATIONS, (run) => timedLaunch(1 + index * ITERATIONS + run, { io }));
  const traces = folderOf(ITERATIONS, (run) => launches[run].content, 'phone/SyntheticBenchmark_coldStart');
  return {
    'phone/shop-benchmarkData.json': resultsOf(
      'phone',
      launches.map(({ ms }) => ms),
      frameMs,
    ),
    'tablet/shop-benchmarkData.json': resultsOf(
      'tablet',
      repeat(ITERATIONS, () => around(210 + io, 0.02)),
      1.3 * frameMs,
    ),
    ...(index === loss - 1 || index === loss ? traces : {}),
  };
}

const history = SUBJECTS.map((subject, index) => ({
  commit: `sample-${String(index + 1).padStart(2, '0')}`,
  subject,
  isGated: [gain, loss - 1, loss].includes(index),
  files: Object.fromEntries(
    Object.entries(filesAt(index)).map(([path, content]) => [path, content.toString('base64')]),
  ),
}));
writeFileSync(target, gzipSync(JSON.stringify(history), { level: 9 }));
