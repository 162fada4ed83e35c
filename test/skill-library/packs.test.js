import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { createSkillLibrary } from '../../dist/services/skill-library/skill-library.js';
import { metricOf, rowsOf } from '../support/client.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { startServer } from '../support/server.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const MANIFEST = 'smartperfetto-skill-pack.json';
const EXAMPLE = join(import.meta.dirname, '../../examples/skill-pack');
const PACKS = '/api/workspaces/default-workspace/skill-packs';
const ADMIN = '/api/admin/skills';
const KEY = 'an-operator-key-of-some-length-0123456789';

const scratch = mkdtempSync(join(tmpdir(), 'tracehound-packs-'));
const root = join(scratch, 'allowed');
t.teardown(() => rmSync(scratch, { recursive: true }));

const started = await startServer(t, {
  SMARTPERFETTO_API_KEY: KEY,
  SMARTPERFETTO_SKILL_PACK_ROOTS: `${root},${EXAMPLE}`,
});
const server = started.as({ 'x-api-key': KEY });
const otherTenant = server.as({ 'x-tenant-id': 'other' });

const builder = new TraceBuilder();
const { main } = builder.process('com.example.shop');
[3, 9, 20].forEach((ms, index) => main.slice('RV OnBindView', 100 * index, ms));
const tracePath = join(scratch, 'binds.pftrace');
writeFileSync(tracePath, builder.build());
const { id: traceId } = await server.upload(builder.build());

let folders = 0;
function writeFolder(files, folder = join(root, `pack-${++folders}`)) {
  mkdirSync(folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const assetOf = ([path, content]) => ({
  kind: { fragments: 'fragment', docs: 'doc' }[path.split('/')[0]] ?? 'skill',
  path,
  sha256: createHash('sha256').update(content).digest('hex'),
  sizeBytes: Buffer.byteLength(content),
});
const manifestOf = (files, fields) => ({
  schemaVersion: 1,
  packId: 'team',
  version: '1',
  name: 'Team',
  publisher: 'Tests',
  description: 'A pack.',
  license: 'MIT',
  compatibility: { smartPerfettoMinVersion: '1.0.0' },
  assets: Object.entries(files).map(assetOf),
  ...fields,
});
const writePack = (files, fields, folder) =>
  writeFolder({ ...files, [MANIFEST]: JSON.stringify(manifestOf(files, fields)) }, folder);

const constant = (name, value) => skill(name, { sql: `SELECT ${value} AS v` });
const yamlOf = (files) => Object.values(files)[0];
const install = (sourcePath) => server.post(`${PACKS}/install`, { sourcePath });
const valueOf = async (skillId) => rowsOf(await server.run(skillId, traceId), 'root')[0].v;
const isListed = async (skillId, client = server) =>
  (await client.get('/api/skills')).body.skills.some(({ id }) => id === skillId);
const put = (skillId, json) => server.request('PUT', `${ADMIN}/${skillId}`, { json });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

t.test('a bad pack is refused with the cause, and installs nothing', async (t) => {
  const good = constant('good', 1);
  const [path] = Object.keys(good);
  const asset = assetOf([path, yamlOf(good)]);
  const adding = (files) => writePack({ ...good, ...files });
  const changing = (files) => writeFolder(files, writePack(good));
  const declaring = (fields) => writePack(good, { assets: [{ ...asset, ...fields }] });
  const linking = (name, target) => {
    const folder = writePack(good);
    rmSync(join(folder, name), { recursive: true, force: true });
    symlinkSync(join(writePack(good), target), join(folder, name));
    return folder;
  };
  const calling = (name, child) => skill(name, { steps: [{ id: 'call', skill: child }] });
  const bomb = (refer) =>
    `a: &a {x: 1}\n${[...'bcdefghij'].map((key, i) => `${key}: &${key} ${refer(`*${'abcdefghi'[i]}, `.repeat(9))}`).join('\n')}`;
  const chain = Array.from({ length: 17 }, (_, i) =>
    i < 16 ? calling(`c${i}`, `c${i + 1}`) : constant('c16', 1),
  );
  const large = Array.from({ length: 6 }, (_, i) => ({
    ...asset,
    kind: 'doc',
    path: `docs/${i}`,
    sizeBytes: 20 << 20,
  }));
  const FAILED = 'skill_pack_validation_failed';

  const cases = [
    ['https://packs.invalid/a.zip', 'unsupported_source', /URL/],
    ['packs/team', 'source_path_must_be_absolute', /absolute/],
    [join(root, 'absent'), 'source_not_directory', /ENOENT/],
    [join(root, 'a\0b'), 'source_not_directory', /cannot be read/],
    [join(writePack(good), MANIFEST), 'source_not_directory', /not a folder/],
    [writeFolder(good), 'missing_manifest', /skills pack/],
    [changing({ [MANIFEST]: '{"a":' }), 'invalid_manifest', /JSON/],
    [writePack(good, { schemaVersion: 2 }), 'invalid_schema_version', /must be 1/],
    [writePack(good, { packId: '..' }), 'invalid_pack_id', /packId/],
    [writePack(good, { version: '1/2' }), 'invalid_version', /version/],
    ...['name', 'publisher', 'description', 'license', 'compatibility', 'assets'].map((field) => [
      writePack(good, { [field]: ' ' }),
      `invalid_${field}`,
      field,
    ]),
    [writePack({}), 'invalid_asset_count', /not 0/],
    [writePack(good, { assets: Array(513).fill(asset) }), 'invalid_asset_count', /not 513/],
    [writePack(good, { assets: [asset, asset] }), 'invalid_asset', /twice/],
    [writePack(good, { assets: large }), 'asset_total_too_large', /100 MiB/],
    [declaring({ kind: 'strategy' }), 'unsupported_asset_kind', /kind/],
    [declaring({ kind: 'doc' }), 'invalid_asset_path', /not a doc/],
    [declaring({ sha256: 'abc' }), 'invalid_sha256', /64/],
    [declaring({ sizeBytes: (20 << 20) + 1 }), 'asset_too_large', /20 MiB/],
    ...['../a.skill.yaml', `/${path}`, 'composite\\..\\..\\a.skill.yaml', 'C:\\a.skill.yaml'].map(
      (escape) => [declaring({ path: escape }), 'invalid_asset_path', /out of the pack/],
    ),
    [changing(constant('good', 2)), 'asset_hash_mismatch', /SHA-256/],
    [changing({ [path]: yamlOf(good).replaceAll('\n', '\r\n') }), 'asset_size_mismatch', /line endings/],
    [changing({ 'docs/extra.md': '' }), 'undeclared_asset', /not in the manifest/],
    [changing({ '.git/config': '' }), 'undeclared_asset', /hidden/],
    [writePack(good, { assets: [asset, assetOf(['docs/a.md', ''])] }), 'missing_asset', /docs\/a.md/],
    [linking(path, path), 'symlink_not_allowed', path],
    [linking('composite', 'composite'), 'symlink_not_allowed', /composite/],
    [linking(MANIFEST, MANIFEST), 'symlink_not_allowed', MANIFEST],
    [adding({ 'docs/.env': '' }), 'invalid_asset_path', /hidden/],
    [adding({ 'docs/setup.SH': '' }), 'invalid_asset_path', /executable/],
    [adding({ 'docs/setup': '#!/bin/sh\n' }), 'invalid_asset', /executable/],
    [adding({ 'vendors/a.skill.yaml': '' }), 'invalid_asset_path', /no place/],
    [adding({ 'deep/twin.skill.yaml': yamlOf(good) }), 'duplicate_skill_id', path],
    [adding(constant('startup_analysis', 1)), 'skill_id_collision:startup_analysis', /built-in/],
    [
      adding({ 'fragments/vsync_config.sql': '' }),
      'fragment_key_collision:fragments/vsync_config.sql',
      /built-in/,
    ],
    [adding({ 'fragments/a.sql': 'a\n\0' }), FAILED, /line 2: .*NUL/],
    [adding({ 'deep/bomb.skill.yaml': bomb((list) => `[${list}]`) }), FAILED, /alias/],
    [adding({ 'deep/bomb.skill.yaml': bomb((list) => `{<<: [${list}]}`) }), FAILED, /alias/],
    [adding({ 'deep/loop.skill.yaml': 'a: &a [*a]' }), FAILED, /alias holds itself/],
    [adding(calling('me', 'me')), FAILED, /line 9: A Skill calls itself: me > me/],
    [adding({ ...calling('a', 'b'), ...calling('b', 'a') }), FAILED, /a > b > a/],
    [adding(Object.assign({}, ...chain)), FAILED, /16 deep/],
    [adding(skill('a', { sql: 'SELECT 1', sql_fragments: ['fragments/no.sql'] })), FAILED, /no fragment/],
  ];
  for (const [sourcePath, code, message] of cases) {
    const { status, body } = await install(sourcePath);
    const [error] = body.preview.errors;
    t.strictSame([status, error.code], [400, code], code);
    t.match(error.message, message);
  }
  t.hasStrict(await server.post(`${PACKS}/preview`, { sourcePath: changing(constant('good', 2)) }), {
    status: 200,
    body: { success: false, preview: { errors: [{ code: 'asset_hash_mismatch', path }] } },
  });
  t.hasStrict((await server.post(`${PACKS}/preview`, { sourcePath: writePack(good) })).body, {
    success: true,
    preview: { skillIds: ['good'], manifest: manifestOf(good) },
  });
  t.strictSame([(await server.get(PACKS)).body.skillPacks, await isListed('good')], [[], false]);
});

t.test('only the local user may read outside the roots', async (t) => {
  const outside = writePack(constant('outsider', 1), {}, join(scratch, 'allowed-not', 'pack'));
  symlinkSync(dirname(outside), join(root, 'door'));
  const ways = [
    outside,
    `${root}/../allowed-not/pack`,
    `${root}/door/pack`,
    `${root}/door/absent`,
    `${scratch}/absent`,
  ];
  for (const sourcePath of ways) {
    for (const route of ['preview', 'install']) {
      t.hasStrict(await server.post(`${PACKS}/${route}`, { sourcePath }), {
        status: 403,
        body: { code: 'skill_pack_source_not_allowed' },
      });
    }
  }
  const local = { tenantId: 'local', workspaceId: 'local', isLocal: true };
  t.strictSame((await started.services.skillLibrary.packs.preview(local, outside)).skillIds, ['outsider']);
});

t.test('the example pack serves listing, questions, runs and batches, in its workspace alone', async (t) => {
  t.hasStrict((await install(EXAMPLE)).body.skillPack, {
    enabled: true,
    metadata: {
      skillIds: ['slice_budget'],
      fragmentKeys: ['fragments/main_thread_slices.sql'],
      docPaths: ['docs/slice_budget.md'],
    },
  });
  t.strictSame([await isListed('slice_budget'), await isListed('slice_budget', otherTenant)], [true, false]);
  t.strictSame((await otherTenant.get(PACKS)).body.skillPacks, []);
  const { body: run } = await server.post('/api/skills/analyze', {
    traceId,
    question: 'What is over budget?',
  });
  t.strictSame([metricOf(run, 'budget.over_count').value, metricOf(run, 'budget.longest_ms').value], [2, 20]);

  const { body } = await server.post('/api/workspaces/default-workspace/batch-traces', {
    skillId: 'slice_budget',
    traceIds: [traceId],
    params: { budget_ms: 10 },
  });
  t.equal(body.run.aggregate.metrics.find(({ key }) => key === 'budget.over_count').max, 1);
  t.hasStrict(await server.delete(`${ADMIN}/slice_budget`), {
    status: 403,
    body: { code: 'skill_not_editable' },
  });
});

t.test("a pack's life, which another replica follows at once", async (t) => {
  const scope = { tenantId: 'default-dev-tenant', workspaceId: 'default-workspace' };
  const replica = createSkillLibrary({ ...started.services, analysis: { catalog: new Catalog() } });
  const sqlOnReplica = async () =>
    (await replica.catalog(scope)).all().find(({ name }) => name === 'answer')?.sql;
  const enable = (enabled) => server.patch(`${PACKS}/team`, { enabled });
  t.equal(await sqlOnReplica(), undefined);
  const kept = (await replica.catalog(scope)).get('slice_budget');

  const folder = writePack(constant('answer', 1));
  const first = (await install(folder)).body.skillPack;
  t.equal((await install(folder)).status, 200, 'the same content again');
  rmSync(folder, { recursive: true });
  t.strictSame([await valueOf('answer'), await sqlOnReplica()], [1, 'SELECT 1 AS v']);
  t.equal(await replica.catalog(scope), await replica.catalog(scope), 'a catalog is reused');
  t.equal((await replica.catalog(scope)).get('slice_budget'), kept, 'and so is a Skill that did not change');
  t.notOk((await replica.catalog({ ...scope, workspaceId: 'next-door' })).has('answer'));

  t.hasStrict(await install(writePack(constant('answer', 2))), {
    status: 409,
    body: { code: 'installed_pack_content_hash_mismatch' },
  });
  const second = writePack(constant('answer', 2), { version: '2' });
  t.hasStrict((await install(second)).body.skillPack, { version: '2', createdAt: first.createdAt });
  t.strictSame([await valueOf('answer'), await sqlOnReplica()], [2, 'SELECT 2 AS v']);

  const rival = writePack(constant('answer', 3), { packId: 'rival' });
  t.equal((await install(rival)).body.preview.errors[0].code, 'workspace_skill_pack_skill_collision:answer');
  t.match((await enable(false)).body.skillPack, { enabled: false, metadata: { disabledAt: Number } });
  t.strictSame([(await server.tryRun('answer', traceId)).status, await sqlOnReplica()], [404, undefined]);
  await install(rival);
  t.hasStrict(await enable(true), { status: 409, body: { code: 'skill_pack_conflict' } });
  t.equal(await valueOf('answer'), 3);

  await server.delete(`${PACKS}/rival`);
  t.equal((await enable(true)).body.skillPack.metadata.disabledAt, undefined);
  t.equal(await valueOf('answer'), 2);
  await server.delete(`${PACKS}/team`);
  t.hasStrict(
    (await server.get(PACKS)).body.skillPacks.find(({ id }) => id === 'team'),
    { enabled: false },
  );
  t.hasStrict(await enable(true), { status: 409, body: { code: 'skill_pack_removed' } });
  t.hasStrict(await enable('yes'), { status: 400 });
  t.hasStrict(await server.delete(`${PACKS}/no%00pe`), {
    status: 404,
    body: { code: 'skill_pack_not_found' },
  });
  await install(second);
  t.equal(await valueOf('answer'), 2);
});

t.test('a pack saved on Windows', async (t) => {
  const source = yamlOf(
    skill('windows', { sql: 'SELECT v\nFROM word', sql_fragments: ['fragments/word.sql'] }),
  );
  const files = {
    'atomic/启动 检查.Skill.YML': utf16(source.replaceAll('\n', '\r\n')),
    'fragments/word.sql': "\ufeff-- A word.\r\nword AS (SELECT '启动' AS v)\r\n",
    'docs/picture.png': Buffer.from([0x89, 0, 0xff]),
  };
  const manifest = manifestOf(files, { packId: 'windows' });
  for (const asset of manifest.assets)
    Object.assign(asset, { path: asset.path.replaceAll('/', '\\'), sha256: asset.sha256.toUpperCase() });
  t.equal(
    (await install(writeFolder({ ...files, [MANIFEST]: utf16(JSON.stringify(manifest)) }))).status,
    200,
  );
  t.equal(await valueOf('windows'), '启动');
});

t.test('custom Skills', async (t) => {
  const yaml = `\ufeff# Ours.\r\n${yamlOf(constant('mine', 1)).replaceAll('\n', '\r\n')}`;
  const racing = await Promise.all([1, 2, 3].map(() => server.post(ADMIN, { yaml })));
  t.strictSame(racing.map(({ status }) => status).sort(), [201, 409, 409]);
  t.strictSame([await valueOf('mine'), await isListed('mine', otherTenant)], [1, false]);
  const { body: stored } = await server.get(`${ADMIN}/mine`);
  t.hasStrict(stored, { rawYaml: yaml.slice(1), isCustom: true, isEditable: true });
  t.hasStrict((await server.get(`${ADMIN}/startup_analysis`)).body, {
    isEditable: false,
    definition: { type: 'composite' },
  });
  const { skills } = (await server.get(ADMIN)).body;
  t.hasStrict(
    skills.filter(({ isCustom }) => isCustom),
    [{ id: 'mine', version: '1', stepsCount: 1 }],
  );
  t.equal((await server.post(`${ADMIN}/reload`)).body.count, skills.length);

  await put('mine', { definition: { ...stored.definition, sql: 'SELECT 2 AS v' } });
  t.equal(await valueOf('mine'), 2, 'the result of its earlier text is not reused');
  await server.post(ADMIN, { yaml: yamlOf(skill('caller', { steps: [{ id: 'a', skill: 'mine' }] })) });
  t.match(await put('mine', { yaml: yamlOf(skill('mine', { steps: [{ id: 'a', skill: 'caller' }] })) }), {
    status: 400,
    body: { error: /mine > caller > mine/ },
  });
  const builtIn = { yaml: yamlOf(constant('startup_analysis', 1)) };
  const refusals = [
    [await server.post(ADMIN, {}), 400],
    [await put('mine', { yaml: yamlOf(constant('renamed', 1)) }), 400],
    [await server.post(ADMIN, builtIn), 409],
    [await put('startup_analysis', builtIn), 403],
    [await server.delete(`${ADMIN}/startup_analysis`), 403],
    [await put('absent', { yaml }), 404],
    [await server.delete(`${ADMIN}/a%00b`), 404],
    [await otherTenant.delete(`${ADMIN}/mine`), 404],
  ];
  for (const [{ status }, expected] of refusals) t.equal(status, expected);
  t.equal(await valueOf('mine'), 2);
  await server.delete(`${ADMIN}/mine`);
  t.notOk(await isListed('mine'));
});

t.test('validation gives the line', async (t) => {
  const head = 'name: x\nversion: 1\ntype: composite\nmeta: { display_name: X, description: X }\nsteps:\n';
  const step = '  - id: a\n    sql: SELECT 1\n';
  const validate = async (yaml) => (await server.post(`${ADMIN}/validate`, { yaml })).body;
  const errors = [
    ['', /line 1: the Skill/],
    [`${head}${step}\tname: tabbed\n`, /line 8: Tabs/],
    [`${head}${step}    type: atomc\n`, /line 8: steps.0.type must be one of atomic, skill/],
    [`${head}${step}    display:\n      title: [a]\n`, /line 9: steps.0.display.title must be string/],
    [`${head}${step}${step}`, /line 8: .*repeats/],
    [`${head}${step}  -\n`, /line 8: steps.1/],
    [`${head}${step}    name: "a\\0"\n`, /line 8: .*NUL/],
    [`${head}${step}    name: \ud800\n`, /line 8: .*broken character/],
    [`${head}${step}    sql_fragments:\n      - fragments/no.sql\n`, /line 9: There is no fragment/],
    [`${head}${step}triggers:\n  patterns: ['(']\n`, /line 9: triggers.patterns.0/],
    ['['.repeat(20_000), /line 1/],
    ['#'.repeat(1_000_001), /longer than/],
  ];
  for (const [yaml, error] of errors)
    t.match(await validate(yaml), { valid: false, errors: [error] }, String(error));
  t.match(await validate(`${head}${step}    condition: a >\n  - { id: b, skill: absent }\n`), {
    valid: true,
    warnings: [/line 8: .*never holds/, /line 9: There is no Skill "absent"/],
    parsedDefinition: { name: 'x' },
  });
  t.match(await server.post(ADMIN, { yaml: errors[2][0] }), { status: 400, body: { details: [/line 8/] } });
  t.notOk(await isListed('x'));
});

t.test("a custom Skill's rules can take neither the server's time nor its memory", async (t) => {
  const rows = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 5000) SELECT i FROM n';
  const rule = {
    for_each: 'n',
    condition: 'n.data.some(a => n.data.some(b => b.i < 0))',
    diagnosis: 'never',
  };
  const steps = [query('n', rows), { id: 'rules', type: 'diagnostic', rules: Array(20).fill(rule) }];
  await server.post(ADMIN, { yaml: yamlOf(skill('greedy', { steps })) });
  t.match((await server.tryRun('greedy', traceId)).body, { code: 'query_timeout', error: /conditions/ });

  const wordy = { for_each: 'n', condition: true, diagnosis: '${text.data[0].t}' };
  const text = query('text', 'SELECT hex(zeroblob(50000)) AS t');
  const flood = [steps[0], text, { id: 'rules', type: 'diagnostic', rules: Array(1000).fill(wordy) }];
  await put('greedy', { yaml: JSON.stringify({ ...parse(yamlOf(skill('greedy'))), steps: flood }) });
  t.match((await server.tryRun('greedy', traceId)).body, { code: 'result_too_large', error: /characters/ });
});

t.test('the command line packs, checks and runs Skills', async (t) => {
  const cli = (...args) => runCommand(args);
  const files = { ...constant('packed', 7), 'docs/a.md': '# A' };
  const folder = writePack(constant('packed', 6), { packId: 'packed' });
  writeFolder(files, folder);
  t.match(await spawnCommand(['skills', 'validate', folder, EXAMPLE]), {
    status: 1,
    stdout: /not valid.*asset_hash_mismatch.*is valid: slice_budget/s,
  });
  t.equal((await cli('skills', 'pack', folder, '--pack-version', '2')).status, 0);
  t.strictSame(
    JSON.parse(readFileSync(join(folder, MANIFEST))),
    manifestOf(files, { packId: 'packed', version: '2' }),
  );

  const batch = await cli('batch', tracePath, '--pack', EXAMPLE, '--skill', 'slice_budget', '--json');
  t.equal(
    JSON.parse(batch.stdout).run.aggregate.metrics.find(({ key }) => key === 'budget.longest_ms').max,
    20,
  );
  const caller = skill('caller', { steps: [{ id: 'child', skill: 'packed', display: true }] });
  const file = join(writeFolder(caller), Object.keys(caller)[0]);
  const analysed = await cli('analyze', tracePath, '--pack', folder, '--skill', file, '--json');
  t.strictSame(rowsOf(JSON.parse(analysed.stdout).runs[0], 'child'), [{ v: 7 }]);
});
