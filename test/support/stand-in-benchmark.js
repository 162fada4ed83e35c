// `node stand-in-benchmark.js LEVEL [FOLDER]` writes one session of launches, as a benchmark on a phone would.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomSource } from './simulation.js';

const { TRACEHOUND_OUT, TRACEHOUND_ROUND, TRACEHOUND_SIDE } = process.env;
const [level, folder = TRACEHOUND_OUT] = process.argv.slice(2);
const { normal } = randomSource(100 * TRACEHOUND_ROUND + TRACEHOUND_SIDE.length);
const session = 1 + 0.02 * normal();
const runs = Array.from({ length: 10 }, () => level * (session + 0.05 * normal()));
const benchmark = { name: 'cold', className: 'Startup', metrics: { timeToInitialDisplayMs: { runs } } };

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'app-benchmarkData.json'), JSON.stringify({ benchmarks: [benchmark] }));
appendFileSync('order.txt', TRACEHOUND_SIDE === 'baseline' ? 'A' : 'B');
console.log('BUILD SUCCESSFUL');
