// `npm run bench [name ...]`. Every figure is a ratio within this run, against a server in a process of its own.
import { availableParallelism } from 'node:os';
import { realData } from '../test/support/real-data.js';
import { agent } from './agent.js';
import { analysis } from './analysis.js';
import { clusterRates, tailRates } from './batch-rates.js';
import { batches } from './batches.js';
import { commands, largeGate } from './commands.js';
import { branchLife, errorRates } from './error-rates.js';
import { frames } from './frames.js';
import { gate } from './gate.js';
import { history, historyPages } from './history.js';
import { knowledge, knowledgeSettings } from './knowledge.js';
import { largeTraces, largeUpload } from './large-traces.js';
import { limits } from './limits.js';
import { listing } from './listing.js';
import { mappings } from './mappings.js';
import { queries } from './queries.js';
import { replay } from './replay.js';
import { withNewServer } from './servers.js';
import { skills } from './skills.js';
import { teams } from './teams.js';
import { workers } from './workers.js';

const BENCHMARKS = {
  analysis,
  commands,
  largeGate,
  frames,
  largeTraces,
  largeUpload,
  mappings,
  listing,
  batches,
  clusterRates,
  tailRates,
  queries,
  workers,
  gate,
  teams,
  errorRates,
  branchLife,
  history,
  historyPages,
  skills,
  agent,
  knowledge,
  replay,
  limits,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (realData.skip) throw new Error(`The benchmark ${realData.skip}`);

console.log(
  `Node ${process.version}, ${availableParallelism()} cores, ${process.env.TEST_DATABASE_URL ? 'PostgreSQL' : 'embedded database'}`,
);
for (const name of names) {
  console.log();
  await withNewServer({ ...knowledgeSettings, ...BENCHMARKS[name].settings }, BENCHMARKS[name]);
}
