// Replays of release 2e5b86b still verify where the Skills' advice or rows have changed since.
import { fileURLToPath } from 'node:url';
import { checkReplayArchive } from '../../dist/services/replay/core/verify/archive.js';
import { isReleasedQuery } from '../../dist/services/replay/core/verify/released-queries.js';
import { runCommand } from '../support/command.js';
import { FLUTTER_TRACE } from '../support/flutter-runs.js';
import { SLEEPY_LAUNCH } from '../support/launch-scenes.js';
import { RETAIL_TRACE, SILENT_TRACE } from '../support/retail-runs.js';
import { APP } from '../support/scenes.js';
import t from '../support/tap.js';

const cwd = t.testdir({
  'retail.pftrace': RETAIL_TRACE,
  'silent.pftrace': SILENT_TRACE,
  'flutter.pftrace': FLUTTER_TRACE,
  'launch.pftrace': SLEEPY_LAUNCH,
});
const archive = (name) => fileURLToPath(new URL(`../releases/2e5b86b/${name}.zip`, import.meta.url));

for (const name of ['retail-batch', 'retail-answer', 'retail-storage', 'flutter-scroll', 'flutter-range'])
  t.test(`${name} verifies`, async (t) => {
    const trace = name.replace(/-.*/, '.pftrace');
    t.match(await runCommand(['replay', 'verify', archive(name), trace], { cwd }), {
      status: 0,
      stdout: /\nEvidence: (\d+) of \1 tables confirmed/,
    });
  });

for (const name of ['launch-batch', 'launch-detail', 'launch-answer'])
  t.test(`${name} verifies, though the launch Skills now say it otherwise`, async (t) => {
    t.match(await runCommand(['replay', 'verify', archive(name), 'launch.pftrace'], { cwd }), {
      status: 0,
      stdout: /\nNot checked: .*another version of its Skill said it/,
    });
  });

t.test('the sentences of a Skill that has changed are listed as not checked', async (t) => {
  t.match(
    await runCommand(['replay', 'verify', archive('retail-storage-answer'), 'retail.pftrace'], { cwd }),
    {
      status: 0,
      stdout: /\nNot checked: ev_\w+ \(Block IO analysis: what it says\): another version/,
    },
  );
});

for (const name of ['silent-batch', 'silent-answer'])
  t.test(`${name} verifies, but for what has been corrected since`, async (t) => {
    t.match(await runCommand(['replay', 'verify', archive(name), 'silent.pftrace'], { cwd }), {
      status: 0,
      stdout: /\nNot checked: .*another version/,
    });
  });

t.test(
  'a released query for any app, or for the whole trace, is not that of a call that names one',
  async (t) => {
    const { records } = (await checkReplayArchive(archive('retail-batch'))).contents;
    const bodyOf = (wanted) => JSON.parse(records.find(({ kind }) => kind === wanted).body);
    const holds = (params) => isReleasedQuery(bodyOf('evidence'), { ...bodyOf('tool_call'), params });
    t.strictSame([{}, { package: APP }, { start_ts: '5' }, { end_ts: '5' }].map(holds), [
      true,
      false,
      false,
      false,
    ]);
  },
);

t.test("a released query holds only its call's own app and range", async (t) => {
  const { records } = (await checkReplayArchive(archive('retail-storage'))).contents;
  const bodyOf = (wanted) => JSON.parse(records.find(({ kind }) => kind === wanted).body);
  const [{ meta }, call] = [bodyOf('evidence'), bodyOf('tool_call')];
  const holds = (params, sql = meta.sql) =>
    isReleasedQuery({ meta: { ...meta, sql } }, { ...call, params: { ...call.params, ...params } });
  const withApp = (app) => holds({ package: app }, meta.sql.replaceAll(APP, app));
  t.strictSame(
    [
      holds({}),
      withApp('com.other'),
      withApp("a' || 'b"),
      holds({ package: 'com.other' }),
      holds({ end_ts: '5' }),
    ],
    [true, true, false, false, false],
  );
});
