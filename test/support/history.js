// A branch on a server, and the CI jobs that run on it.
import { runGate, uploadBuild } from './gates.js';
import { WORKSPACE } from './runs.js';
import { randomSource } from './simulation.js';
import { eventually, inDatabase, succeed } from './teams.js';

export const ALERTS = `${WORKSPACE}/alerts`;

/** A job's output, with ten launches around each benchmark's level. A number alone is the level of `cold`. */
export function jobOutput(levels, { normal }, system = '14/UQ1A') {
  const benchmarks = Object.entries(typeof levels === 'number' ? { cold: levels } : levels).map(
    ([name, level]) => ({
      name,
      className: 'com.example.StartupBenchmark',
      metrics: {
        timeToInitialDisplayMs: { runs: Array.from({ length: 10 }, () => level * (1 + 0.03 * normal())) },
      },
    }),
  );
  const context = { build: { fingerprint: `google/oriole/oriole:${system}/1:user/release-keys` } };
  return { 'app-benchmarkData.json': JSON.stringify({ context, benchmarks }) };
}

export function ciOn(server, client, branch, seed = 1) {
  const random = randomSource(seed);
  const upload = (commit, levels, { system, files, ...fields } = {}) =>
    uploadBuild(client, files ?? jobOutput(levels, random, system), { branch, commit, ...fields });
  const gate = (build, { at, ...request } = {}) =>
    runGate(client, { baseline: { branch, at }, candidate: { buildId: build.id }, ...request });

  return {
    upload,
    gate,
    /** Commits named c1, c2 and so on from `first`, one for each level. */
    async push(first, levels) {
      const builds = [];
      for (const [index, level] of levels.entries()) builds.push(await upload(`c${first + index}`, level));
      return builds;
    },
    onBranch: async (commit, levels, fields) => gate(await upload(commit, levels, fields)),
    pullRequest: async (commit, levels, { at, ...fields } = {}) =>
      gate(await upload(commit, levels, { branch: `pull/${commit}`, ...fields }), { at }),
    /** Oldest first, once every upload has been looked at. */
    async alerts(query = `branch=${branch}`) {
      await eventually(
        async () => (await inDatabase(server, 'SELECT FROM builds WHERE awaits_alerts')).length === 0,
      );
      return (await succeed(client.get(`${ALERTS}?${query}`))).alerts.toReversed();
    },
  };
}
