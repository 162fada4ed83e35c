// Every kind of run, exported and verified.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { leaksIn } from '../../dist/cli/replay/warnings.js';
import { AGENT, ask, cite, converse, follow } from '../support/agent.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { runGate, uploadBuild, zipOf } from '../support/gates.js';
import { callTool, failWith, startMockModel } from '../support/model.js';
import { DATA_DIR, listData, readData, realData } from '../support/real-data.js';
import {
  claudeLog,
  editBody,
  exportRun,
  importRun,
  listRecords,
  say,
  sha256,
  stringsIn,
  unzip,
  windowsOf,
  withEditedEvidence,
  withEditedRecords,
  withNewInventory,
} from '../support/replay.js';
import { fullyDrawnAfter, readEvents, runBatch, uploadAll, WORKSPACE } from '../support/runs.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';

const model = await startMockModel(t);
const server = await startServer(t, model.settings());
const traces = { 'slow.pftrace': fullyDrawnAfter(400), 'quick.pftrace': fullyDrawnAfter(200) };
const QUOTED = 'The launch date of the new model is the ninth of May';
const cwd = t.testdir({
  traces,
  'quoting.jsonl': claudeLog([say(QUOTED), say(`You said: ${QUOTED}.`, 'assistant')]),
});
const [traceId, referenceTraceId] = await uploadAll(server, Object.values(traces));
const replay = (...args) => runCommand(['replay', ...args], { cwd });
const remote = (...args) => replay(...args, '--server', server.url);
const ofKind = (records, wanted) => records.filter(({ kind }) => kind === wanted);

let saved = 0;
function save(zip) {
  writeFileSync(join(cwd, `${++saved}.zip`), zip);
  return `${saved}.zip`;
}

/** Checks an archive without our own verifier. */
async function checkArchive(t, name) {
  t.match(execFileSync('unzip', ['-t', name], { cwd, encoding: 'utf8' }), /No errors detected/);
  const { 'export-inventory.json': inventory, ...files } = await unzip(readFileSync(join(cwd, name)));
  const described = Object.keys(files)
    .sort()
    .map((path) => ({ path, sha256: sha256(files[path]), bytes: files[path].length }));
  t.strictSame(JSON.parse(inventory).files, described);
}

async function checkEvidence(t, { zip, kept }, folder = 'traces', run = runCommand) {
  const [name, tables] = [save(zip), ofKind(kept, 'evidence').length];
  await checkArchive(t, name);
  t.ok(tables > 0);
  const { status, stdout } = await run(['replay', 'verify', name, folder, '--sha256', sha256(zip)], { cwd });
  t.strictSame(
    [status, stdout.split('\n').at(-2)],
    [0, `Evidence: ${tables} of ${tables} tables confirmed.`],
    stdout,
  );
}

model.script(({ toolResults }) =>
  toolResults.length > 0 ? 'Done.' : callTool('measure', { entity: 'slice', name: 'bindApplication' }),
);
const measured = await exportRun(
  server,
  (await ask(server, { traceId, query: 'When is the app bound?' })).runId,
);

t.test("a measurement's tables are confirmed", (t) => checkEvidence(t, measured));

const STEPS = [
  callTool('execute_sql', { sql: "SELECT dur / 1e6 AS dur_ms FROM slice WHERE name = 'bindApplication'" }),
  callTool('compare_skill', { skillId: 'startup_analysis' }),
];
model.script(({ toolResults }) => {
  if (toolResults.length < STEPS.length) return STEPS[toolResults.length];
  const [query, { current }] = toolResults.map((result) => JSON.parse(result));
  const launches = current.tables.find(({ columns }) => columns.includes('ttfd_ms'));
  return `Binding takes ${query.rows[0][0]} ms [${query.id}:0:dur_ms].\nFull display takes 400 ms [${launches.id}:0:ttfd_ms].`;
});
const QUERY = 'Why is the launch of our unannounced app slower than before?';
const { runId, sessionId } = await ask(server, { traceId, referenceTraceId, query: QUERY });
const analysis = await exportRun(server, runId);
const [bindingId, launchesId] = ofKind(analysis.kept, 'conclusion').flatMap(({ rests_on }) => rests_on);

t.test("an agent's analysis", async (t) => {
  const { kept, inventory } = analysis;
  t.strictSame(Object.keys(inventory.contents.indexed_sources).sort(), [
    'configuration',
    'files',
    'messages',
    'runtime',
    'tools',
  ]);
  t.hasStrict(ofKind(kept, 'message')[0], {
    label: 'user',
    body: QUERY,
    harness: 'agent',
    session_id: sessionId,
  });
  t.strictSame(
    ofKind(kept, 'tool_call').map(({ label }) => label),
    ['execute_sql', 'compare_skill startup_analysis'],
  );
  t.notMatch(JSON.stringify(kept), /the-mock-model-key/);
  await checkEvidence(t, analysis, 'traces', spawnCommand);

  const session = await exportRun(server, runId, {
    scope: 'session',
    harness: 'agent',
    session_id: sessionId,
  });
  t.strictSame(session.kept, kept);
  const quiet = await exportRun(server, runId, { exclude_categories: ['messages'] });
  t.notMatch(JSON.stringify(quiet.records), /unannounced|Binding takes/);
});

t.test('a claim and the report go with their evidence, and are counted', async (t) => {
  const { id } = analysis.kept.find(({ evidence_id }) => evidence_id === bindingId);
  const { kept, gaps, inventory } = await exportRun(server, runId, { exclude_records: [id] });
  t.strictSame(inventory.analysis_omissions, { conclusions: 1, reports: 1 });
  t.strictSame(
    ofKind(kept, 'conclusion').map(({ body }) => body),
    [`Full display takes 400 ms [${launchesId}:0:ttfd_ms].`],
  );
  t.hasStrict(gaps.slice(0, 3), [
    { kind: 'tool_call', reason: 'linked_record_excluded' },
    { kind: 'evidence', reason: 'excluded_record' },
    { kind: 'tool_result', reason: 'linked_record_excluded' },
  ]);
  t.notMatch(JSON.stringify(kept), /Binding takes|AS dur_ms FROM slice WHERE name = 'bind/);
});

t.test('whatever is excluded from an analysis is gone from the archive, or reported', async (t) => {
  const textsOf = ({ media_type, body }) =>
    media_type === 'application/json'
      ? stringsIn(JSON.parse(body)).filter((text) => !/^[[{]/.test(text))
      : [body];
  const seen = { reported: 0, absent: 0 };

  async function holds(exclude_records) {
    const { preview, files, records, gaps } = await exportRun(server, runId, { exclude_records });
    const gone = analysis.kept.filter(({ id }) => gaps.some((gap) => gap.id === id));
    const excluded = new Set(gone.flatMap(textsOf).flatMap(windowsOf));
    const archive = [...Object.values(files).map(String), ...stringsIn(records)];
    const present = new Set(archive.flatMap(windowsOf).filter((passage) => excluded.has(passage)));
    // A long passage is reported by its start and its length.
    const inFull = ({ text, length }) =>
      archive.flatMap((whole) =>
        whole.includes(text) ? whole.slice(whole.indexOf(text)).slice(0, length) : [],
      );
    const reported = new Set(preview.quoted_passages.flatMap(inFull).flatMap(windowsOf));
    seen.reported += present.size;
    seen.absent += excluded.size - present.size;
    t.strictSame([...present].filter((passage) => !reported.has(passage)).slice(0, 3), []);
  }

  const ids = analysis.kept.map(({ id }) => id);
  for (const picked of fc.sample(fc.subarray(ids, { minLength: 1, maxLength: 3 }), { seed: 8, numRuns: 8 }))
    await holds(picked);
  t.ok(seen.reported > 200 && seen.absent > 200, `both cases occurred: ${JSON.stringify(seen)}`);
});

t.test('verify fails on one altered byte', async (t) => {
  const { zip, files } = analysis;
  const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
  const failures = [
    [flipped(zip, 2000), [], /is not an intact replay/],
    // The first file's time, which only the archive's hash covers.
    [flipped(zip, 10), ['--sha256', sha256(zip)], /not the one expected/],
    [
      await zipOf({ ...files, 'en/index.html': flipped(files['en/index.html'], 50) }),
      [],
      /en\/index.html differs from the inventory/,
    ],
    [await zipOf({ ...files, 'extra.js': '' }), [], /extra.js is not in the inventory/],
  ];
  for (const [altered, options, stderr] of failures)
    t.match(await replay('verify', save(altered), ...options), { status: 1, stderr });
  const patched = await withNewInventory({ ...files, 'assets/viewer.js': `${files['assets/viewer.js']};` });
  t.match(await replay('verify', save(patched)), { stdout: /Viewer: its code is not this version's/ });
});

/** The table is changed, and the claim that cites it says 300 ms to match. */
const withClaimedFullDisplay = (change) =>
  withEditedRecords(analysis.files, (record) => {
    if (record.evidence_id === launchesId) editBody(record, change);
    if (record.kind === 'conclusion') record.body = record.body.replace('400 ms', '300 ms');
  });

t.test('verify fails on altered evidence with true hashes, given the traces', async (t) => {
  const setFullDisplay = ({ data }) => (data.rows[0][data.columns.indexOf('ttfd_ms')] = 300);
  const altered = save(await withClaimedFullDisplay(setFullDisplay));
  t.match(await replay('verify', altered), { status: 0, stdout: /Evidence: not checked/ });
  t.match(await replay('verify', altered, 'traces'), {
    status: 1,
    stdout: new RegExp(`Not confirmed: ${launchesId} .*row 0 has ttfd_ms = "300", and the trace gives "400"`),
  });
});

t.test('verify fails on an altered query result, and on evidence fitted with its own SQL', async (t) => {
  const query = save(await withEditedEvidence(analysis.files, bindingId, ({ data }) => data.rows[0][0]++));
  const { status, stdout } = await replay('verify', query, 'traces/slow.pftrace', '--partial');
  t.equal(status, 1);
  t.match(stdout, `Not confirmed: ${bindingId}`);
  t.match(stdout, `Not given: the trace with SHA-256 ${sha256(traces['quick.pftrace'])}`);

  const fitted = await withClaimedFullDisplay((envelope) => {
    envelope.display.columns = envelope.display.columns.filter(({ name }) => name === 'ttfd_ms');
    envelope.data = { columns: ['ttfd_ms'], rows: [[300]] };
    envelope.meta.sql = 'SELECT 300 AS ttfd_ms';
  });
  const advice = new RegExp(`Read its SQL: ${launchesId}`);
  t.match(await replay('verify', save(fitted), 'traces'), { status: 1, stdout: advice });
  t.match(await replay('verify', save(fitted), 'traces', '--partial'), { status: 0, stdout: advice });
});

t.test("a conversation's later turn holds nothing of the one before", async (t) => {
  model.script(({ toolResults: [result] }) => (result ? `Binding: ${cite(result, 'dur_ms')}` : STEPS[0]));
  const { sessionId } = await converse(server, { traceId, query: QUERY });
  const { runId } = await converse(server, { sessionId, traceId, query: 'Once more' });
  const { kept, records } = await exportRun(server, runId);
  t.hasStrict(ofKind(kept, 'message'), [{ body: 'Once more', session_id: sessionId }]);
  t.match(ofKind(kept, 'conclusion'), [
    { body: /^Binding/, rests_on: [ofKind(kept, 'evidence')[0].evidence_id] },
  ]);
  t.notMatch(JSON.stringify(records), /unannounced/);
});

t.test('a batch, whole or one trace of it', async (t) => {
  const { id } = await runBatch(server, [traceId, referenceTraceId]);
  const whole = await exportRun(server, id);
  t.equal(whole.inventory.contents.sessions, 2);
  t.match(ofKind(whole.kept, 'conclusion'), [{ body: /median 130 ms over 2 traces/ }]);
  await checkEvidence(t, whole);

  const one = await exportRun(server, id, { scope: 'session', harness: 'skill', session_id: traceId });
  t.strictSame(
    one.kept,
    whole.kept.filter(({ session_id }) => session_id === traceId),
  );
  t.notMatch(
    JSON.stringify(one.records),
    new RegExp(`${referenceTraceId}|${sha256(traces['quick.pftrace'])}`),
  );
});

t.test("a scene reconstruction, and the agent's smart preset", async (t) => {
  const path = `${WORKSPACE}/agent/scene-reconstruct`;
  const { analysisId } = await succeed(server.post(path, { traceId }));
  await readEvents(server, `${path}/${analysisId}/stream`);
  await checkEvidence(t, await exportRun(server, analysisId));

  const options = { preset: 'smart', smartAction: 'analyze', smartSelection: { scope: 'all' } };
  await checkEvidence(
    t,
    await exportRun(server, (await ask(server, { traceId, query: 'Look', options })).runId),
  );
});

t.test('a run that is still going, and one that failed', async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  model.script(({ toolResults }) => (toolResults.length === 0 ? STEPS[0] : released));
  const started = await succeed(server.post(`${AGENT}/analyze`, { traceId, query: QUERY }));
  await readEvents(server, `${AGENT}/runs/${started.runId}/stream`, {
    isLast: ({ event }) => event === 'agent_response',
  });
  const soFar = await exportRun(server, started.runId);
  release('Done.');
  await follow(server, started);
  t.strictSame(
    ['evidence', 'conclusion'].map((kind) => ofKind(soFar.kept, kind).length),
    [1, 0],
  );
  const atEnd = await exportRun(server, started.runId);
  t.strictSame(atEnd.kept.slice(0, soFar.kept.length), soFar.kept, 'ids and bodies stay as the run goes on');

  model.script(() => failWith(401));
  const failed = await exportRun(server, (await ask(server, { traceId, query: QUERY })).runId);
  t.match(failed.files['assets/catalog.js'].toString(), '"status":"failed"');
  t.hasStrict(ofKind(failed.kept, 'message'), [{ body: QUERY }]);
});

t.test('a gate on the real Macrobenchmark folder', realData, async (t) => {
  const build = await uploadBuild(
    server,
    Object.fromEntries(listData('macrobenchmark').map((name) => [name, readData(`macrobenchmark/${name}`)])),
  );
  const [baseline, candidate] = ['BaselineProfile', '=None'].map((benchmark) => ({
    buildId: build.id,
    benchmark,
  }));
  const gate = await runGate(server, { baseline, candidate });
  const exported = await exportRun(server, gate.id);
  t.equal(exported.inventory.contents.sessions, 20);
  t.hasStrict(ofKind(exported.kept, 'conclusion'), [{ status: 'fail', body: `Fail: ${gate.summary}` }]);
  const cited = gate.benchmarks[0].causes.flatMap(({ evidenceRefIds }) => evidenceRefIds);
  const held = new Set(exported.kept.map(({ evidence_id }) => evidence_id));
  t.strictSame(
    [cited.length > 0, cited.filter((id) => !held.has(id))],
    [true, []],
    'every cause has its evidence',
  );
  await checkEvidence(t, exported, join(DATA_DIR, 'macrobenchmark'));

  const { inventory } = await exportRun(server, gate.id, { exclude_categories: ['tools'] });
  t.strictSame(inventory.analysis_omissions, {
    verdicts: 1,
    findings: gate.benchmarks[0].causes.length,
    conclusions: 1,
    reports: 1,
  });
});

t.test('the real logs, from the command line', realData, async (t) => {
  const logs = ['claude-session', 'claude-subagent', 'codex-session'].map((name) =>
    join(DATA_DIR, `agent-logs/${name}.jsonl`),
  );
  const run = (await remote('import', ...logs)).stdout.trim();
  const { stdout } = await remote('export', run, '-o', 'logs.zip');
  t.equal(stdout, `${sha256(readFileSync(join(cwd, 'logs.zip')))}  logs.zip\n`);
  await checkArchive(t, 'logs.zip');
  t.hasStrict(
    await spawnCommand(['replay', 'verify', 'logs.zip', '--sha256', stdout.slice(0, 64)], { cwd }),
    { status: 0 },
  );
  const records = await listRecords(server, run);
  t.strictSame([...new Set(records.map(({ harness }) => harness))], ['claude', 'codex']);
  t.match(await remote('export', run, '--session', `codex:${records.at(-1).session_id}`), {
    status: 0,
    stderr: /^Kept 39 records/,
  });
});

t.test("export warns of every repeated passage, but not of the viewer's own files", async (t) => {
  const { preview } = await exportRun(server, runId, { exclude_categories: ['files', 'messages'] });
  const holders = ({ included_records }) => included_records.join();
  t.match(preview.quoted_passages.map(holders).join(), 'assets/viewer.js');
  t.notMatch(leaksIn(preview).join('\n'), /also in assets\/viewer.js:/);

  const secrets = Array.from({ length: 30 }, (_, index) => sha256(`secret ${index}`));
  const run = await importRun(server, claudeLog([say(secrets.join('\t')), say(secrets.join(' '))]));
  const [{ id }] = await listRecords(server, run);
  const warned = leaksIn((await exportRun(server, run, { exclude_records: [id] })).preview).join('\n');
  t.strictSame(
    secrets.filter((secret) => !warned.includes(secret)),
    [],
  );
});

t.test('export --strict writes nothing while excluded text is quoted', async (t) => {
  const run = (await remote('import', 'quoting.jsonl')).stdout.trim();
  const [said, quoting] = (await remote('records', run)).stdout
    .split('\n')
    .map((line) => line.split('\t')[0]);
  const strictly = ['export', run, '-o', 'strict.zip', '--strict', '--exclude', said];
  t.match(await remote(...strictly), { status: 1, stderr: `is also in ${quoting}:\n  "${QUOTED}"` });
  t.notOk(existsSync(join(cwd, 'strict.zip')));
  t.match(await remote(...strictly, '--exclude', quoting), {
    status: 0,
    stderr: /Left out: 2 excluded record/,
  });
});
