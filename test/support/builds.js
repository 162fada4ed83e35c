// Small builds, for tests of how they are stored.
import { benchmarkData, runGate } from './gates.js';
import { folderOf } from './planted.js';
import { fullyDrawnAfter } from './runs.js';
import { succeed } from './teams.js';

export const traced = (ms) => folderOf(4, (index) => fullyDrawnAfter(ms + index));
export const launchesAround = (ms, fields) =>
  benchmarkData({ timeToInitialDisplayMs: [0, 1, 2, 3, 4].map((by) => ms + by) }, fields);

export const traceCount = async (client) =>
  (await succeed(client.get('/api/traces?limit=200'))).traces.length;
export const traceIdsOf = (build) => build.benchmarks[0].iterations.map(({ traceId }) => traceId);
export const againstMain = (client, build) =>
  runGate(client, { baseline: { branch: 'main' }, candidate: { buildId: build.id } });
