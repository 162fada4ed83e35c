import { ask } from '../support/agent.js';
import { findingOf } from '../support/client.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { obfuscatedShop, shopMapping, uploadWithMapping } from '../support/mappings.js';
import { readData, realData } from '../support/real-data.js';
import { exportRun, sha256, stringsIn } from '../support/replay.js';
import { scratchFolder, writeFiles } from '../support/repositories.js';
import { runBatch } from '../support/runs.js';
import { APP } from '../support/scenes.js';
import { localServer, teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, operatorOf, purgeTenant, refusal, setPolicy, succeed } from '../support/teams.js';
import { openViewer } from '../support/viewer.js';

const server = await localServer();
const [TRACE, MAPPING] = [obfuscatedShop(), shopMapping()];
const STALE = shopMapping({ cart: 'a.b', prices: 'a.a' });
const upload = async (client, ...files) => (await succeed(uploadWithMapping(client, ...files))).trace;
const shown = async (skillId, { id }) =>
  JSON.stringify((await server.run(skillId, id, { package: APP })).sections);
const mapped = await upload(server, TRACE, MAPPING);

t.test('locks, stacks and heaps show the original names', async (t) => {
  t.hasStrict(mapped, {
    mapping: { filename: 'mapping.txt', sha256: sha256(MAPPING), size: MAPPING.length, classCount: 3 },
    quality: { mappingFit: 'good' },
  });
  t.match(await shown('lock_contention_analysis', mapped), /shop\.Prices\.refresh/);
  t.match(await shown('callstack_analysis', mapped), /shop\.Prices\.refresh/);
  t.match(await shown('java_heap_analysis', mapped), /shop\.Cart\.screen/);
  const flames = await succeed(server.post(`/api/flamegraph/${mapped.id}/analyze`, {}));
  t.match(JSON.stringify(flames), /shop\.Cart\.restore/);
  const locks = `INCLUDE PERFETTO MODULE android.monitor_contention;
    SELECT process_name, blocking_method, blocking_src, blocked_src FROM android_monitor_contention ORDER BY 1`;
  t.strictSame(await server.rows(mapped.id, locks), [
    [APP, `int ${APP}.Prices.refresh()`, 'Prices.kt:6', 'Cart.kt:22'],
    ['com.other.mail', 'int a.b.a()', 'SourceFile:2', 'SourceFile:3'],
  ]);
  t.strictSame(
    await server.rows(
      mapped.id,
      "SELECT deobfuscated_name FROM __intrinsic_heap_graph_class WHERE name = 'a.a'",
    ),
    [[`${APP}.Cart`]],
    "Perfetto's packet has reached the engine's own table",
  );
  const viewer = await openViewer(server, mapped.id);
  t.strictSame(await viewer.integers("SELECT count() FROM slice WHERE name GLOB '*Prices.refresh*'"), [1]);
  await viewer.post('release');
});

t.test('no result is shared between mappings, and nothing but names differs', async (t) => {
  const plain = await server.upload(TRACE);
  const renamed = await upload(server, TRACE, MAPPING.replace('refresh', 'reload'), ['mapping', 'file']);
  t.notMatch(await shown('callstack_analysis', plain), /Prices/);
  t.match(await shown('callstack_analysis', renamed), /Prices\.reload/);
  for (const table of ['slice', 'stack_profile_frame', 'heap_graph_class', 'heap_graph_reference']) {
    const read = async ({ id }) => {
      const { columns, rows } = await succeed(server.sql(id, `SELECT * FROM ${table} ORDER BY id`));
      return [columns, rows.map((row) => row.filter((_, at) => !/^name$|^deobf/.test(columns[at])))];
    };
    t.strictSame(await read(mapped), await read(plain), table);
  }
});

t.test('a wrong file', async (t) => {
  const swapped = await upload(server, TRACE, STALE);
  const run = await server.run('callstack_analysis', swapped.id);
  t.match(findingOf(run, 'mapping_fit'), { severity: 'warning', message: /fits no app/ });
  t.notMatch(JSON.stringify(run.sections), /Prices|Cart/);

  const before = await inDatabase(server, 'SELECT * FROM blobs');
  t.equal(await refusal(uploadWithMapping(server, TRACE, 'a list of seeds')), '422 invalid_mapping');
  t.equal(await refusal(uploadWithMapping(server, TRACE, MAPPING, ['mapping'])), '400 missing_file');
  const twice = uploadWithMapping(server, TRACE, MAPPING, ['file', 'mapping', 'mapping']);
  t.equal(await refusal(twice), '400 invalid_request');
  t.strictSame(await inDatabase(server, 'SELECT * FROM blobs'), before);
});

t.test("in a real trace, the app's frames change and those of others do not", realData, async (t) => {
  const launcher = 'com.google.android.apps.nexuslauncher';
  const mapping = `${launcher}.Task -> L0.d:\n    void load() -> run\nmade.Up -> com.google.android.apps.search.googleapp.p.b.w:\n`;
  const { id } = await upload(server, readData('traces/ms-android12-cpu-sched-stack.pftrace'), mapping);
  const sql =
    'SELECT DISTINCT name, deobfuscated_name FROM stack_profile_frame WHERE deobfuscated_name != name';
  t.strictSame(await server.rows(id, sql), [['L0.d.run', `${launcher}.Task.load`]]);
});

t.test('the commands, and replays', async (t) => {
  const cwd = scratchFolder(t);
  writeFiles(cwd, { 'traces/shop.pftrace': TRACE, 'mapping.txt': MAPPING });
  const run = (line, start = runCommand) => start(line.split(' '), { cwd });
  const found = { status: 0, stdout: /Prices\.refresh/ };
  const given = '--skill callstack_analysis --mapping mapping.txt';
  t.match(await run(`analyze traces/shop.pftrace ${given}`, spawnCommand), found);
  t.match(await run(`batch traces . ${given}`), { status: 0, stdout: /over 1 trace/ });
  writeFiles(cwd, { 'stale.txt': STALE });
  t.match(await run('batch traces --mapping stale.txt'), { stdout: /did not confirm that the R8 mapping/ });
  t.match(await run('analyze traces/shop.pftrace --mapping nowhere'), { stderr: /Cannot read nowhere/ });

  const batch = await runBatch(server, [mapped.id], { skillId: 'lock_contention_analysis' });
  const { runId } = await ask(server, { traceId: mapped.id, query: 'Which locks are contended?' });
  for (const id of [batch.id, runId]) {
    const { zip, records } = await exportRun(server, id);
    const text = stringsIn(records).join('\n');
    t.match(text, /Prices\.refresh/);
    t.notMatch(text, / -> a\.|Cart\.screen/, 'only the names that the run showed');
    writeFiles(cwd, { 'replay.zip': zip });
    t.match(await run('replay verify replay.zip traces --mapping mapping.txt'), {
      status: 0,
      stdout: /Evidence: (\d+) of \1 tables confirmed\./,
    });
    t.match(await run('replay verify replay.zip traces'), {
      status: 1,
      stdout: `its R8 mapping with SHA-256 ${sha256(MAPPING)}`,
    });
  }
});

t.test(
  'a stored mapping is counted once, exported, and goes with its last trace or its tenant',
  async (t) => {
    const team = await teamServer();
    const [ours, theirs] = ['mapping-ours', 'mapping-theirs'].map((tenant) => operatorOf(team, tenant));
    const holders = async () =>
      (
        await inDatabase(team, `SELECT tenant_id FROM blobs WHERE sha256 = '${sha256(MAPPING)}' ORDER BY 1`)
      ).map((row) => row.tenant_id);
    const room = 2 * TRACE.length + MAPPING.length;
    await setPolicy(ours, { quotaPolicy: { maxWorkspaceTraceBytes: room - 1 } });
    const first = await upload(ours, TRACE, MAPPING);
    t.equal(
      await refusal(uploadWithMapping(ours, TRACE, MAPPING)),
      '409 WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED',
    );
    await setPolicy(ours, { quotaPolicy: { maxWorkspaceTraceBytes: room } });
    const second = await upload(ours, TRACE, MAPPING);
    await ours.run('callstack_analysis', first.id);

    t.notMatch(JSON.stringify(await theirs.analyse('callstack_analysis', TRACE)), /Prices/);
    const exported = async (client) => JSON.stringify(await succeed(client.get('/api/export/tenant')));
    t.match(await exported(ours), sha256(MAPPING));
    t.notMatch(await exported(theirs), sha256(MAPPING));

    await upload(theirs, TRACE, MAPPING);
    await succeed(ours.delete(`/api/traces/${first.id}`));
    t.strictSame(await holders(), ['mapping-ours', 'mapping-theirs']);
    await succeed(ours.delete(`/api/traces/${second.id}`));
    t.strictSame(await holders(), ['mapping-theirs']);
    await purgeTenant(team, 'mapping-theirs');
    t.strictSame(await holders(), []);
  },
);
