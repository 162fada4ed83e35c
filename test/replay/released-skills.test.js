// Replays of release 2e5b86b are verified with that release's own Skills, whatever has changed since.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { knownVersions } from '../../dist/services/replay/core/index.js';
import { runCommand } from '../support/command.js';
import { FLUTTER_TRACE } from '../support/flutter-runs.js';
import { SLEEPY_LAUNCH } from '../support/launch-scenes.js';
import { editBody, recordsIn, unzip, withEditedRecords } from '../support/replay.js';
import { RETAIL_TRACE, SILENT_TRACE } from '../support/retail-runs.js';
import { APP } from '../support/scenes.js';
import t from '../support/tap.js';

const RELEASES = join(import.meta.dirname, '../releases');
const traces = { retail: RETAIL_TRACE, silent: SILENT_TRACE, flutter: FLUTTER_TRACE, launch: SLEEPY_LAUNCH };
const cwd = t.testdir({ traces });
const archive = (name) => join(RELEASES, '2e5b86b', name);
const filesOf = (name) => unzip(readFileSync(archive(`${name}.zip`)));
const verify = (zip) => runCommand(['replay', 'verify', zip, 'traces'], { cwd });

async function verifyEdited(name, change) {
  writeFileSync(join(cwd, 'edited.zip'), await withEditedRecords(await filesOf(name), change));
  return verify('edited.zip');
}
const inBody = (kind, change) => (record) => record.kind === kind && editBody(record, change);
const inFinding = (change) => (record) => record.kind === 'finding' && (record.body = change(record.body));

t.test('each release has a snapshot, all of whose Skills still load', async (t) => {
  const [, ...released] = knownVersions();
  t.strictSame(
    released.map(({ release }) => `${/\((\w+)\)/.exec(release)[1]}.json.gz`).sort(),
    readdirSync(RELEASES).filter((name) => name.endsWith('.json.gz')),
  );
  for (const { catalog, release } of released) t.doesNotThrow(() => catalog.wholeFingerprint(), release);
});

for (const name of readdirSync(archive('')).filter((file) => file.split('-')[0] in traces))
  t.test(`${name} is confirmed in full, and the report names its release`, async (t) => {
    const { status, stdout } = await verify(archive(name));
    t.equal(status, 0);
    t.match(
      stdout,
      /\nEarlier release: .+ ran as in 0\.1\.0 \(2e5b86b\)\. Today's Skills may give a corrected/,
    );
    t.match(stdout, /\nStatements: (\d+) of \1 confirmed\.\nEvidence: (\d+) of \2 tables confirmed\.\n/);
  });

t.test("a result that has been corrected is the release's, and today's may not take its place", async (t) => {
  for (const [name, skill] of [
    ['silent-batch', 'gc_analysis'],
    ['launch-reasons', 'startup_slow_reasons'],
  ]) {
    const trace = `traces/${name.split('-')[0]}`;
    const analyze = ['analyze', trace, '--skill', skill, '--param', `package=${APP}`, '--json'];
    const { summary } = JSON.parse((await runCommand(analyze, { cwd })).stdout);
    const recorded = recordsIn(await filesOf(name)).find(({ kind }) => kind === 'tool_result');
    t.not(JSON.parse(recorded.body).summary, summary, name);
    const corrected = inBody('tool_result', (result) => (result.summary = summary));
    t.match(await verifyEdited(name, corrected), { status: 1, stdout: `\nNot confirmed: ${skill} on ` });
  }
});

function slower({ data }) {
  const column = data.columns.indexOf('dur_ms');
  if (column >= 0 && data.rows[0]) data.rows[0][column] += 100;
}

const FORGERIES = {
  'a cell': ['launch-batch', inBody('evidence', slower), /Not confirmed: ev_\w+ .*row 0 has dur_ms/],
  'a cell, under ids that name no version': [
    'launch-batch',
    inBody('evidence', (table) => {
      slower(table);
      table.meta.evidenceRefId = `ev_${'0'.repeat(20)}`;
    }),
    /Not confirmed: ev_\w+ .*row 0 has dur_ms/,
  ],
  "a finding's figure": [
    'launch-batch',
    inFinding((text) => text.replace(/\d+/, '7$&')),
    /Not confirmed: the finding .*the trace gives/,
  ],
  "a finding's words": [
    'launch-batch',
    inFinding(() => 'All is well.'),
    /Not confirmed: the finding "All is well."/,
  ],
  "the agent's table of sentences": [
    'retail-storage-answer',
    inBody(
      'evidence',
      ({ meta, data }) => meta.stepId === 'statements' && (data.rows[0][2] = 'All is well.'),
    ),
    /Not confirmed: ev_\w+ \(Block IO analysis: what it says\)/,
  ],
  'a metric that the release did not measure': [
    'launch-batch',
    inBody('tool_result', ({ metrics }) => metrics.push({ key: 'startup.new_ms', value: null })),
    /Not confirmed: .*does not measure startup.new_ms/,
  ],
  "the call's app": [
    'launch-batch',
    inBody('tool_call', ({ params }) => (params.package = 'com.other')),
    /Read its SQL: ev_/,
  ],
  "the call's range": [
    'launch-batch',
    inBody('tool_call', ({ params }) => (params.end_ts = '5')),
    /Read its SQL: ev_/,
  ],
};

for (const [what, [name, change, stdout]] of Object.entries(FORGERIES))
  t.test(`a release's replay fails with a change to ${what}`, async (t) => {
    t.match(await verifyEdited(name, change), { status: 1, stdout });
  });
