// What each release stored must open, whole, on today's code.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ask } from '../support/agent.js';
import { runCommand } from '../support/command.js';
import { benchmarkData, BUILDS, runGate, uploadBuild } from '../support/gates.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { exportRun, TEAM_PREVIEWS } from '../support/replay.js';
import { startServerOn } from '../support/server.js';
import { emptyStores } from '../support/stores.js';
import t from '../support/tap.js';
import { inDatabase, succeed } from '../support/teams.js';
import { readBack, SETTINGS } from './contents.js';
import { restore } from './restore.js';

const folder = import.meta.dirname;
/** Their rows last minutes or hours. */
const FLEETING = ['issue_attestations', 'sign_ins', 'spent_states', 'viewer_leases', 'replay_previews'];

/** Today's reply, without the fields that have been added since. */
function asItWas(now, then) {
  // Whether a Skill is still as it was when a run used it is a fact about today, and is not stored.
  if (then === 'unchanged' && now === 'changed') return then;
  if ([now, then].some((value) => typeof value !== 'object' || value === null)) return now;
  if (Array.isArray(now)) return now.map((item, index) => asItWas(item, then[index]));
  return Object.fromEntries(Object.keys(then).map((key) => [key, asItWas(now[key], then[key])]));
}

for (const name of readdirSync(folder).filter((file) => file.endsWith('.json.gz'))) {
  t.test(name, async (t) => {
    const recording = JSON.parse(gunzipSync(readFileSync(join(folder, name))));
    const { tables, replies, kept } = recording;
    const stores = await emptyStores({ isMigrated: false });
    await restore(recording, stores.settings);
    const server = await startServerOn(t, stores, SETTINGS);
    const client = server.as({ 'x-api-key': SETTINGS.SMARTPERFETTO_API_KEY });

    // A preview's file goes with it. Those of traces are kept by foreign keys.
    const lasting = Object.keys(tables).filter((table) => ![...FLEETING, 'blobs'].includes(table));
    for (const table of lasting) {
      const [{ count }] = await inDatabase(server, `SELECT count(*) FROM ${table}`);
      t.ok(count > 0 && count >= JSON.parse(tables[table]).length, `${table} has rows, and has lost none`);
    }
    for (const [path, reply] of Object.entries(replies))
      t.strictSame(asItWas(await readBack(client, path), reply), reply, path);
    for (const format of ['html', 'markdown', 'junit'])
      t.match(
        String((await client.get(`${kept.gate}?format=${format}`)).body),
        /Settings\.load`? waits for disk IO/,
        format,
      );
    await succeed(client.get('/api/export/tenant'));
    t.equal((await client.post(`${kept.provider}/rotate-secret`, {})).status, 200, 'its secrets can be read');

    const cwd = t.testdir({
      traces: { ...Object.values(recording.files).map((content) => Buffer.from(content, 'base64')) },
    });
    const runs = JSON.parse(tables.runs);
    for (const kind of ['batch', 'analysis']) {
      const { zip } = await exportRun(client, runs.find((run) => run.kind === kind).id, {}, TEAM_PREVIEWS);
      writeFileSync(join(cwd, 'replay.zip'), zip);
      t.match(
        await runCommand(['replay', 'verify', 'replay.zip', 'traces'], { cwd }),
        { status: 0, stdout: /\nEvidence: (\d+) of \1 tables confirmed/ },
        `today's replay of its ${kind} verifies`,
      );
    }

    const byKey = server.as({ 'x-api-key': kept.token });
    t.strictSame(
      (await byKey.run('ours', kept.traceId)).sections.word.data,
      [{ word: '启动' }],
      'its key, Skill and trace work',
    );
    const { runSequence, result } = await ask(client, {
      traceId: kept.traceId,
      query: kept.query,
      sessionId: kept.sessionId,
    });
    t.strictSame(
      [runSequence, /ms to initial display/.test(result.conclusion)],
      [2, true],
      'its session goes on',
    );

    const against = async (branch, files) =>
      runGate(client, {
        baseline: { branch },
        candidate: { buildId: (await uploadBuild(client, files)).id },
      });
    const slower = (device) =>
      benchmarkData({ timeToInitialDisplayMs: [249, 250, 251, 252, 248] }, { device });
    const reported = await against('main', slower());
    t.strictSame(
      [reported.verdict, reported.baselineBuildIds.length],
      ['fail', 3],
      'its builds are still a baseline',
    );
    t.equal((await against('odd', slower('nul\0'))).verdict, 'fail', 'even one with a NUL in its device');
    const traced = await against(
      'main',
      folderOf(4, (index) => noisyLaunch(21 + index, { cpu: 40 })),
    );
    t.equal(traced.benchmarks[0].causes[0].slice, 'Analytics.init #', 'and their traces give causes');

    const { benchmarks, branch, commit, device } = (await succeed(client.get(`${BUILDS}/${kept.build}`)))
      .build;
    const { tags } = (await succeed(client.get(`/api/traces/${benchmarks[0].iterations[0].traceId}`))).trace;
    t.strictSame(
      tags,
      { benchmark: benchmarks[0].name, branch, commit, ...(device && { device: device.name }) },
      'and say where they are from',
    );
    await succeed(client.delete(`${BUILDS}/${kept.build}`));
    t.equal(
      (await client.get(`/api/traces/${benchmarks[0].iterations[0].traceId}`)).status,
      404,
      'which go with their build',
    );
  });
}
