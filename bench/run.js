// `npm run bench [name ...]`. Every figure is a ratio within this run, against a server in a process of its own.
import { availableParallelism } from 'node:os';
import { realData } from '../test/support/real-data.js';
import { spawnServer } from '../test/support/server.js';
import { emptyStores } from '../test/support/stores.js';
import { agent } from './agent.js';
import { analysis } from './analysis.js';
import { batches } from './batches.js';
import { benchClient } from './client.js';
import { errorRates } from './error-rates.js';
import { frames } from './frames.js';
import { gate } from './gate.js';
import { skills } from './skills.js';
import { knowledge, knowledgeSettings } from './knowledge.js';
import { replay } from './replay.js';
import { teams } from './teams.js';
import { workers } from './workers.js';

const BENCHMARKS = {
  analysis,
  frames,
  batches,
  workers,
  gate,
  teams,
  errorRates,
  skills,
  agent,
  knowledge,
  replay,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (realData.skip) throw new Error(`The benchmark ${realData.skip}`);

console.log(
  `Node ${process.version}, ${availableParallelism()} cores, ${process.env.TEST_DATABASE_URL ? 'PostgreSQL' : 'embedded database'}`,
);
for (const name of names) {
  const stores = await emptyStores();
  const server = await spawnServer({
    ...stores.settings,
    ...knowledgeSettings,
    ...BENCHMARKS[name].settings,
  });
  try {
    console.log();
    await BENCHMARKS[name]({ ...server, client: benchClient(server.url) });
  } finally {
    await server.stop();
    await stores.remove();
  }
}
