// What each release stored must open, whole, on today's code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { restore } from './releases/restore.js';
import { benchmarkData, GATES, runGate, uploadBuild } from './support/gates.js';
import { folderOf, noisyLaunch } from './support/planted.js';
import { startServerOn } from './support/server.js';
import { emptyStores } from './support/stores.js';
import t from './support/tap.js';

const folder = join(import.meta.dirname, 'releases');

for (const name of readdirSync(folder).filter((file) => file.endsWith('.json.gz'))) {
  t.test(name, async (t) => {
    const recording = JSON.parse(gunzipSync(readFileSync(join(folder, name))));
    const stores = await emptyStores({ isMigrated: false });
    await restore(recording, stores.settings);
    const server = await startServerOn(t, stores);
    for (const [path, reply] of Object.entries(recording.replies))
      t.strictSame((await server.get(path)).body, reply, path);

    const [stored] = (await server.get(GATES)).body.gates;
    for (const format of ['html', 'markdown', 'junit'])
      t.match(
        String((await server.get(`${stored.reportUrl}?format=${format}`)).body),
        /Settings\.load`? waits for disk IO/,
        format,
      );

    const againstMain = async (files) =>
      runGate(server, {
        baseline: { branch: 'main' },
        candidate: { buildId: (await uploadBuild(server, files)).id },
      });
    const reported = await againstMain(benchmarkData({ timeToInitialDisplayMs: [249, 250, 251, 252, 248] }));
    t.strictSame(
      [reported.verdict, reported.baselineBuildIds.length],
      ['fail', 3],
      'its builds are still a baseline',
    );
    const traced = await againstMain(folderOf(4, (index) => noisyLaunch(21 + index, { cpu: 40 })));
    t.equal(traced.benchmarks[0].causes[0].slice, 'Analytics.init #', 'and their traces give causes');
  });
}
