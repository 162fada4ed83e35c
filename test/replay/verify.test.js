// What a replay says is checked against its evidence, in today's archives and in those of release 2e5b86b.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkReplayArchive } from '../../dist/services/replay/core/verify/archive.js';
import { checkStatements } from '../../dist/services/replay/core/verify/statements.js';
import { knownVersions } from '../../dist/services/replay/core/verify/versions.js';
import { ask } from '../support/agent.js';
import { runCommand } from '../support/command.js';
import { callTool, startMockModel } from '../support/model.js';
import { editBody, exportRun, recordsIn, unzip, withEditedRecords } from '../support/replay.js';
import { BUILDS, runOneOfEach, TRACES } from '../support/replayed-runs.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

const model = await startMockModel(t);
const server = await startServer(t, model.settings());
const cwd = t.testdir({ traces: TRACES, ...BUILDS });
const versions = knownVersions();
const runs = await runOneOfEach(server, model);
const [today, released] = [{}, {}];
for (const [name, id] of Object.entries(runs)) {
  today[name] = (await exportRun(server, id)).zip;
  released[name] = readFileSync(new URL(`../releases/2e5b86b/${name}.zip`, import.meta.url));
}
// The release found fault with the quick launch. Today only a late one has a finding.
const { id: lateId } = await server.upload(TRACES['b.pftrace']);
today.faulted = (await exportRun(server, (await ask(server, { traceId: lateId, query: 'Why?' })).runId)).zip;
released.faulted = released.analysis;

function save(zip) {
  writeFileSync(join(cwd, 'replay.zip'), zip);
  return join(cwd, 'replay.zip');
}
const checksOf = async (zip) => checkStatements((await checkReplayArchive(save(zip))).contents, versions);
const having = (checks, wanted) =>
  checks.flatMap(({ outcome, subject, detail }) => (outcome === wanted ? `${subject}: ${detail}` : []));
const edited = async (zip, change) => withEditedRecords(await unzip(zip), change);

const inText = (kind, pattern, replacement) => (record) => {
  if (record.kind === kind) record.body = record.body.replace(pattern, replacement);
};
const inVerdict = (change) => (record) =>
  record.kind === 'verdict' && editBody(record, (verdict) => change(verdict.metrics[0], verdict, record));
const passing = (change) =>
  inVerdict((metric, verdict, record) => {
    change(metric);
    metric.verdict = 'unchanged';
    verdict.verdict = record.status = 'pass';
  });
const moved = (metric, by) => {
  metric.deltaPct *= (metric.delta + by) / metric.delta;
  metric.delta += by;
  metric.interval = metric.interval.map((bound) => bound + by);
};

const FORGERIES = [
  ['analysis', inText('conclusion', '412.0 ms', '112.0 ms'), /112.0 ms is not borne out.* holds 412/],
  ['analysis', inText('conclusion', /412.0 ms \[.*?]/, '112.0 ms'), /112.0 ms has no citation/],
  ['analysis', inText('conclusion', ' [unsupported]', ''), /77 ms has no citation/],
  ['analysis', inText('conclusion', ' 5 ms', ' 9 ms'), /9 ms is not borne out/],
  ['faulted', inText('finding', /\d+/, '7$&'), /startup_analysis did not say/],
  ['batch', inText('conclusion', 'median 130', 'median 120'), /results give .*median 130 ms over 3 traces/],
  [
    'batch',
    inText('tool_result', '"value":412', '"value":112'),
    /fully_drawn_ms is 112, and ev_\w+ holds 412/,
  ],
  ['traced', inText('finding', /[\d.]+ ms longer/, '20.0 ms longer'), /its tables show no such growth/],
  ['traced', inText('finding', 'Settings.load', 'inflate'), /its tables show no such growth/],
  ['traced', inText('conclusion', /[\d.]+ ms longer/, '20.0 ms longer'), /its verdicts do not give/],
  ['passed', inText('conclusion', '1 gated', '9 gated'), /its verdicts do not give/],
  ['passed', inVerdict((metric) => (metric.verdict = 'improved')), /do not make it improved/],
  ['passed', inVerdict((metric) => (metric.interval = [-0.1, 0.1])), /its interval is -0.1 to 0.1/],
  ['paired', passing((metric) => (metric.pValue = 0.5)), /its p-value is 0.5/],
  [
    'paired',
    inVerdict(({ candidate }) => (candidate.values[0] = 209)),
    /209 is not what its iteration measured/,
  ],
  ...['traced', 'branch', 'paired'].flatMap((name) => [
    [name, inVerdict(({ candidate }) => (candidate.median -= 1)), /the candidate's median is/],
    [name, inVerdict((metric) => moved(metric, -10)), /its change is [\d.]+, and its values give/],
    [name, inVerdict((metric) => (metric.deltaPct /= 2)), /its change is [\d.]+%/],
    [name, passing(() => {}), /do not make it unchanged/],
    [name, inVerdict((_metric, verdict) => (verdict.verdict = 'pass')), /its metrics make it fail/],
    [name, inText('conclusion', 'Fail', 'Pass'), /verdicts make it fail/],
    [name, inText('conclusion', /[\d.]+ ms slower/, '4.00 ms slower'), /its verdicts do not give/],
    [name, inText('conclusion', 'slower', 'faster'), /its verdicts do not give/],
  ]),
  ['branch', inVerdict((metric) => delete metric.baseline), /it is not what a replay holds/],
];

t.test("the tables of a model's overview are made again from the trace", async (t) => {
  model.script(({ toolResults: [result] }) =>
    result
      ? `Full display takes 412 ms [${JSON.parse(result).worstFirst[0].statements.id}:0:text].`
      : callTool('trace_overview', {}),
  );
  const { id: traceId } = await server.upload(TRACES['a.pftrace']);
  const { runId } = await ask(server, { traceId, query: 'What is wrong?' });
  const zip = save((await exportRun(server, runId)).zip);
  t.match(await runCommand(['replay', 'verify', zip, 'traces/a.pftrace'], { cwd }), {
    status: 0,
    stdout: /\nEvidence: (\d+) of \1 tables confirmed/,
  });
});

for (const [version, archives] of Object.entries({ today, released })) {
  t.test(`${version}: an untouched archive is borne out`, async (t) => {
    const open = {};
    for (const [name, zip] of Object.entries(archives)) {
      const checks = await checksOf(zip);
      t.strictSame([having(checks, 'refuted'), having(checks, 'confirmed').length > 0], [[], true], name);
      open[name] = having(checks, 'unchecked');
    }
    t.strictSame(
      open.analysis.map((line) => line.replace(/ in .*: the answer itself marks it as/, '')),
      ['77 ms unsupported', ...(version === 'today' ? ['5 ms unconfirmed'] : [])],
    );
    t.match(open.branch.join('\n'), /^Time to initial display in \S+: its interval and p-value, [^\n]*$/);
    t.strictSame([...open.batch, ...open.paired, ...open.passed], []);
  });

  t.test(`${version}: a changed figure is refuted`, async (t) => {
    for (const [name, change, problem] of FORGERIES)
      t.match(
        having(await checksOf(await edited(archives[name], change)), 'refuted').join('\n'),
        problem,
        `${name} ${problem}`,
      );
  });
}

t.test('leaving out a record or a category refutes nothing', async (t) => {
  for (const name of ['analysis', 'batch', 'traced']) {
    const { kept } = await exportRun(server, runs[name]);
    const oneOfEachKind = [...new Map(kept.map(({ kind, id }) => [kind, id])).values()];
    for (const request of [
      ...oneOfEachKind.map((id) => ({ exclude_records: [id] })),
      { exclude_categories: ['tools'] },
    ])
      t.strictSame(
        having(await checksOf((await exportRun(server, runs[name], request)).zip), 'refuted'),
        [],
        name,
      );
  }
});

t.test('the command fails on what is refuted, and lists what it could not check', async (t) => {
  const verify = async (zip, ...args) => runCommand(['replay', 'verify', save(zip), ...args], { cwd });
  t.match(await verify(released.analysis), { status: 0, stdout: /\nNot checked: 77 ms in / });
  t.match(await verify(await edited(today.analysis, FORGERIES[0][1])), {
    status: 1,
    stdout: /\nNot confirmed: 112.0 ms in /,
  });

  const finding = await edited(released.batch, inText('finding', /\d+/, '7$&'));
  t.match(await verify(finding), { status: 0, stdout: /\nNot checked: .*the finding .*only its trace/ });
  t.match(await verify(finding, 'traces', '--partial'), {
    status: 1,
    stdout: /\nNot confirmed: the finding .*the trace gives/,
  });
  t.match(await verify(released.batch, 'traces'), {
    status: 0,
    stdout: /\nStatements: (\d+) of \1 confirmed/,
  });
  t.match(
    await verify(released.traced, 'before', 'after'),
    { status: 0, stdout: /\nEvidence: (\d+) of \1 tables/ },
    'its Skills have changed since',
  );
  t.match(await verify(released.analysis, 'traces'), { status: 0, stdout: /\nEvidence: (\d+) of \1 tables/ });
});

t.test('each call is made again by the version that made it', async (t) => {
  const verify = async (zip) => runCommand(['replay', 'verify', save(zip), 'traces'], { cwd });
  const own = await verify(today.batch);
  t.equal(own.status, 0);
  t.notMatch(own.stdout, /Earlier release/);

  // As if an upgrade had interrupted the batch: the release did its first trace, and today's server the others.
  const firstIn = async (zip) => {
    const records = recordsIn(await unzip(zip));
    const { session_id } = records.find(
      ({ kind, body }) => kind === 'tool_result' && body.includes('"value":412'),
    );
    return records.filter((record) => record.session_id === session_id && record.kind !== 'event');
  };
  const [replaced, earlier] = [await firstIn(today.batch), await firstIn(released.batch)];
  const mixed = await edited(today.batch, (record) => {
    if (!replaced.some(({ id }) => id === record.id)) return;
    const { id } = record;
    for (const field of Object.keys(record)) delete record[field];
    Object.assign(record, earlier.shift() ?? { kind: 'event', body: '' }, { id });
  });
  t.strictSame(earlier, []);
  t.match(await verify(mixed), {
    status: 0,
    stdout: /\nEarlier release: startup_analysis [^]*\nStatements: (\d+) of \1 [^]*: (\d+) of \2 tables/,
  });
});
