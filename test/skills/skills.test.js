import fc from 'fast-check';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { findingOf, rowsOf } from '../support/client.js';
import { readData, realData } from '../support/real-data.js';
import { APP, launchTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const LIFECYCLE =
  "SELECT name, ts, dur / 1e6 AS dur_ms FROM slice WHERE name IN ('bindApplication', 'activityStart', 'activityResume') ORDER BY ts";

const FILES = {
  'fragments/long.sql':
    "-- Slices over a length.\nlong AS (SELECT name FROM slice WHERE dur > ${over_ms|30} * 1e6 AND name GLOB '[ab]*') -- end\n",
  ...skill('describe_slice', {
    type: 'atomic',
    inputs: [{ name: 'at', type: 'timestamp', required: true }],
    sql: "SELECT name, '${note|none}' AS note, ${lifecycle.data.length} AS siblings FROM slice WHERE ts = ${at}",
  }),
  ...skill('every_step', {
    prerequisites: { modules: ['slices.with_context', 'no.such.module'], required_tables: ['thread_slice'] },
    inputs: [{ name: 'limit_ms', type: 'number', default: 15 }],
    steps: [
      query('steps', LIFECYCLE, {
        save_as: 'lifecycle',
        display: { title: 'Steps over ${limit_ms}', columns: [{ name: 'dur_ms', label: 'Time' }, 'ts'] },
        synthesize: {
          fields: [{ key: 'name', label: 'First' }],
          insights: [{ condition: 'dur_ms > 30', template: 'It took ${dur_ms} ms.' }],
        },
      }),
      query('fragment', '-- A comment.\nWITH own AS (SELECT count() AS n FROM long) SELECT n FROM own', {
        sql_fragments: ['fragments/long.sql'],
      }),
      query(
        'threads',
        'SELECT thread_type, (SELECT count() FROM thread_states_quadrant) AS states, vsync_period_ns FROM target_threads, vsync_config ORDER BY 1',
        {
          sql_fragments: ['target_threads', 'thread_states_quadrant', 'vsync_config'].map(
            (name) => `fragments/${name}.sql`,
          ),
        },
      ),
      query('subquery', 'SELECT sum(dur_ms) AS total FROM ${lifecycle}'),
      {
        id: 'child',
        skill: 'describe_slice',
        params: { at: '${lifecycle.data[1].ts}', note: 'second' },
        display: true,
      },
      {
        id: 'each',
        type: 'iterator',
        source: 'lifecycle',
        filter: "dur_ms > ${limit_ms} AND name != 'x'",
        item_skill: 'describe_slice',
        item_params: { at: 'ts', note: 'literal' },
        display: true,
      },
      {
        id: 'both',
        type: 'parallel',
        steps: [query('left', 'SELECT 1 AS v'), query('right', 'SELECT 2 AS v')],
      },
      {
        id: 'choice',
        type: 'conditional',
        conditions: [
          { when: 'left.data[0].v = 2', then: query('wrong', 'SELECT 0') },
          { when: "left.data[0].v = 2 OR '${package}' !== ''", then: query('taken', 'SELECT 3 AS v') },
        ],
        else: query('otherwise', 'SELECT 4 AS v'),
      },
      query('skipped', 'SELECT 1', { condition: 'nothing.data[0].v > 0' }),
      query('tolerated', 'SELECT * FROM nowhere', { optional: true }),
      query('empty', 'SELECT 1 AS v WHERE 0', { on_empty: 'Nothing here.' }),
      query('of_empty', 'SELECT count(v) AS n FROM ${empty}'),
      query('unshown', 'SELECT 1', { display: { level: 'none' } }),
      {
        id: 'rules',
        type: 'diagnostic',
        inputs: ['lifecycle'],
        rules: [
          { condition: 'skipped.data.length === 0', diagnosis: 'never' },
          {
            condition: 'tolerated.data.length === 0 && each.data[1].result.success',
            diagnosis: '${lifecycle.data.find(s => s.dur_ms > 30).name} is slow${absent}',
            confidence: 'high',
            evidence_fields: ['dur_ms', 'ts'],
          },
        ],
      },
    ],
  }),
  ...skill('half_broken', {
    steps: [
      query('bad', 'SELECT * FROM nowhere'),
      { id: 'lost', skill: 'no_such_skill' },
      query('good', 'SELECT 1 AS v'),
    ],
  }),
  ...skill('needs_table', {
    prerequisites: { required_tables: ['nowhere'] },
    steps: [query('never', 'SELECT 1')],
  }),
  ...skill('vandal', { steps: [query('drop', 'DROP VIEW slice; SELECT 1')] }),
  ...skill('echo', {
    steps: [
      query(
        'echo',
        `/* \${v} it's */ SELECT '\${v}' AS quoted, "<\${v}>" AS double_quoted, \${v} AS bare, 1-\${n} AS difference -- \${v}\n`,
      ),
    ],
  }),
  ...skill('from_parameter', { steps: [query('a', 'SELECT count() FROM ${source}')] }),
  ...skill('not_runnable', { type: 'comparison', triggers: { keywords: ['quokka census'] } }),
  ...skill('quokkas', {
    triggers: { keywords: { en: ['quokka', 'hop'], zh: ['袋鼠'] } },
    sql: "SELECT '${package}' AS app",
  }),
  ...skill('baby_quokkas', {
    triggers: { keywords: { en: ['baby quokka'], zh: ['小袋鼠'] }, patterns: ['joey #\\d+'] },
    inputs: [{ name: 'pouch', type: 'integer', required: true }],
    sql: 'SELECT ${pouch} AS pouch',
  }),
  ...skill('a_slow_pattern', { triggers: { patterns: ['^(z+)+$'] }, sql: 'SELECT 1' }),
};

const server = await startServer(t, {}, new Catalog(FILES));
const { id } = await server.upload(launchTrace({ originNs: 1700000000000000001n }));

t.test('listing and describing', async (t) => {
  const { body } = await server.get('/api/skills');
  t.equal(body.count, body.skills.length);
  t.match(
    body.skills.find((listed) => listed.id === 'startup_analysis'),
    { displayName: 'Startup analysis', keywords: ['startup'] },
  );
  t.match((await server.get('/api/skills/startup_analysis')).body, {
    inputs: [{ name: 'package' }],
    steps: [{ id: 'get_startups', type: 'atomic' }],
    metrics: [{ key: 'startup.first_frame_ms', unit: 'ms', direction: 'lower_is_better' }],
  });
});

t.test('a built-in Skill takes its app by either name, and refuses a rounded timestamp', async (t) => {
  const launchOf = async (fields) =>
    (await server.post('/api/skills/execute/startup_analysis', { traceId: id, ...fields })).body;
  for (const fields of [{ packageName: APP }, { params: { package: APP } }])
    t.hasStrict(rowsOf(await launchOf(fields), 'get_startups'), [{ package: APP, ttid_ms: 130 }]);
  t.match((await launchOf({ packageName: 'com.other' })).summary, /No launch matches/);
  t.match(await launchOf({ params: { start_ts: 1.7e18 } }), { code: 'invalid_parameter', error: /string/ });
});

t.test('every type of step', async (t) => {
  const run = await server.run('every_step', id, { package: APP });
  t.ok(run.success, 'an unknown module and an optional step do not fail it');
  t.hasStrict(run.sections.steps, {
    title: 'Steps over 15',
    columns: ['dur_ms', 'ts'],
    data: [{ dur_ms: 40, ts: '1700000000020000001' }],
  });
  t.hasStrict(run.sections.steps.columnDefinitions, [
    { label: 'Time', type: 'duration', unit: 'ms' },
    { type: 'timestamp' },
  ]);
  t.strictSame(rowsOf(run, 'fragment'), [{ n: 1 }]);
  t.strictSame(
    rowsOf(run, 'threads').map(({ thread_type }) => thread_type),
    ['MainThread', 'RenderThread'],
  );
  t.strictSame(rowsOf(run, 'subquery'), [{ total: 70 }]);
  t.strictSame(rowsOf(run, 'child'), [{ name: 'activityStart', note: 'second', siblings: 3 }]);
  t.match(
    run.sections.each.expandableData.map(({ result }) => result.sections.root.data[0]),
    [{ name: 'bindApplication', note: 'literal' }, { name: 'activityStart' }],
  );
  t.strictSame(rowsOf(run, 'of_empty'), [{ n: 0 }]);
  t.strictSame(Object.keys(run.sections), [
    'steps',
    'fragment',
    'threads',
    'subquery',
    'child',
    'each',
    'left',
    'right',
    'taken',
    'empty',
    'of_empty',
  ]);
  t.strictSame(run.diagnostics, [
    {
      id: 'rules_0',
      severity: 'critical',
      message: 'bindApplication is slow',
      confidence: 0.9,
      evidence: { dur_ms: 40, ts: '1700000000020000001' },
      evidenceRefIds: [run.sections.steps.evidenceRefId],
    },
    { id: 'empty_empty', severity: 'info', message: 'Nothing here.' },
  ]);
  t.equal(run.summary, 'First: bindApplication. It took 40 ms.');

  const other = await server.run('every_step', id, { limit_ms: '30' });
  t.strictSame([other.sections.each.rowCount, rowsOf(other, 'otherwise')], [1, [{ v: 4 }]]);
});

t.test('a failed step spares the others, and is not cached', async (t) => {
  await server.run('half_broken', id);
  const run = await server.run('half_broken', id);
  t.hasStrict(run, { success: false, cached: false, sections: { good: { data: [{ v: 1 }] } } });
  t.equal(findingOf(run, 'step_failed_bad').message, 'Step bad failed: no such table: nowhere');
  t.ok(findingOf(run, 'step_failed_lost'));
  t.match(await server.run('needs_table', id), { success: false, diagnostics: [{ message: /nowhere/ }] });
});

t.test('bad requests', async (t) => {
  const deep = JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`);
  const cases = [
    [['nope', id], 404, 'skill_not_found'],
    [['echo', 'nope'], 404, 'trace_not_found'],
    [['echo', undefined], 400, 'invalid_request'],
    [['not_runnable', id], 422, 'unsupported_skill_type'],
    [['describe_slice', id], 400, 'invalid_parameter'],
    [['describe_slice', id, { at: '1; DROP VIEW slice' }], 400, 'invalid_parameter'],
    [['startup_analysis', id, { startup_type: 'lukewarm' }], 400, 'invalid_parameter'],
    [['echo', id, { v: 'a\0b' }], 400, 'invalid_parameter'],
    [['scrolling_analysis', id, { performance_summary: 'slice' }], 400, 'invalid_parameter'],
    [['echo', id, { deep }], 400, 'invalid_parameter'],
  ];
  for (const [args, status, code] of cases)
    t.hasStrict(await server.tryRun(...args), { status, body: { code } }, code);
});

t.test('evidence has a stable id, its own SQL and the id of the trace that was asked about', async (t) => {
  const first = await server.run('startup_analysis', id);
  const twin = await server.upload(launchTrace({ originNs: 1700000000000000001n }));
  const again = await server.run('startup_analysis', twin.id, { analysis_mode: 'full' });
  t.ok(again.cached, 'equal bytes and equal inputs share a result');
  t.hasStrict(again.envelopes[0].meta, {
    traceId: twin.id,
    traceSha256: twin.sha256,
    engineVersion: 'v55.3',
  });

  const elsewhere = await server
    .as({ 'x-tenant-id': 'other' })
    .analyse('startup_analysis', launchTrace({ originNs: 1700000000000000001n }));
  const idsOf = (run) => run.envelopes.map(({ meta }) => meta.evidenceRefId);
  t.strictSame([elsewhere.cached, idsOf(elsewhere)], [false, idsOf(first)]);
  const different = await server.analyse('startup_analysis', launchTrace());
  t.equal(new Set([...idsOf(first), ...idsOf(different)]).size, 2 * first.envelopes.length);
  for (const { meta, data } of first.envelopes)
    t.strictSame(await server.rows(id, meta.sql), data.rows, `${meta.stepId} can be run again`);
});

t.test('a Skill that is not built in cannot change another', async (t) => {
  t.ok((await server.run('vandal', id)).success);
  t.equal(
    rowsOf(await server.run('trace_section', id, { section: 'bindApplication' }), 'totals')[0].sum_ms,
    40,
  );
  t.ok((await server.run('describe_slice', id, { at: '1' })).success);
});

t.test('a parameter never becomes SQL', async (t) => {
  const piece = fc.constantFrom(
    "'",
    '"',
    '--',
    '/*',
    '*/',
    ';',
    '\n',
    '\\',
    '${n}',
    '$&',
    ')',
    ' OR 1',
    'name',
    '启',
    '`',
    'DROP VIEW slice',
  );
  const property = fc.asyncProperty(
    fc.array(piece, { minLength: 1, maxLength: 6 }),
    fc.integer(),
    async (pieces, n) => {
      const v = pieces.join('');
      const rows = rowsOf(await server.run('echo', id, { v, n }), 'echo');
      return (
        JSON.stringify(rows) ===
        JSON.stringify([{ quoted: v, double_quoted: `<${v}>`, bare: v, difference: 1 - n }])
      );
    },
  );
  await t.resolves(fc.assert(property, { seed: 2, numRuns: 60 }));
  const run = await server.run('every_step', id, { package: "' === '' || '" });
  t.ok(run.sections.taken, 'nor part of a condition');
  t.notOk((await server.run('from_parameter', id, { source: 'slice' })).success, "nor a table's name");
  t.match(
    findingOf(await server.run('startup_analysis', id, { pakage: 'x' }), 'unused_parameters').message,
    /no input pakage/,
  );
});

t.test('Skill files', async (t) => {
  const load = (source) => new Catalog({ 'x.SKILL.YML': source });
  const source = Object.values(skill('x', { steps: [query('a', 'SELECT 1\nFROM slice')] }))[0];
  t.strictSame(
    load(`\ufeff${source.replaceAll('\n', '\r\n')}`).get('x'),
    load(source).get('x'),
    'as saved on Windows',
  );
  t.throws(() => load(source.replace('type: atomic', 'type: iterator')), /line 8: steps.0 .*needs "source"/);
  t.throws(() => load(source.replace('type: composite', 'type: 7')), /line 3: type/);
  t.throws(() => load(source.replace('name: x', 'name: startup_analysis')), /already defined/);
  t.throws(() => new Catalog(skill('x', { steps: [{ id: 'a', skill: 'x' }] })), /calls itself/);
  t.throws(
    () =>
      load(
        `a: &a [x, x, x]\n${[...'bcdefgh'].map((key, i) => `${key}: &${key} [${`*${'abcdefg'[i]}, `.repeat(9)}]`).join('\n')}`,
      ),
    /alias/,
  );

  const fingerprintOf = (changes) => {
    const catalog = new Catalog({ ...FILES, ...changes });
    return catalog.fingerprint(catalog.get('every_step'));
  };
  const changes = [
    {},
    { 'fragments/long.sql': 'long AS (SELECT 1)' },
    skill('describe_slice', { sql: 'SELECT 2' }),
  ];
  t.equal(new Set(changes.map(fingerprintOf)).size, 3, 'a fragment or a child is part of the cache key');
});

t.test('every built-in Skill can be read, and names only what exists', async (t) => {
  const catalog = new Catalog();
  for (const skill of catalog.all()) {
    const { references, warnings } = catalog.fileOf(skill.name);
    catalog.fingerprint(skill);
    t.strictSame([warnings, references.filter(({ name }) => !catalog.has(name))], [[], []], skill.name);
  }
  t.equal(new Catalog().get('trace_section'), catalog.get('trace_section'), 'and is parsed once');
});

t.test('a question finds its Skill', async (t) => {
  const intentOf = async (question) => (await server.post('/api/skills/detect-intent', { question })).body;
  const cases = [
    ['Analyse the cold start', 'startup_analysis'],
    ['分析一下冷启动', 'startup_analysis'],
    ['Why is scrolling janky?', 'scrolling_analysis'],
    ['列表滑动卡顿掉帧', 'scrolling_analysis'],
    ['Where are the ＱＵＯＫＫＡＳ?', 'quokkas'],
    ['It keeps hopping', 'quokkas'],
    ['a quokka census', 'quokkas'],
    ['看看quokka吧', 'quokkas'],
    ['Count the baby quokkas', 'baby_quokkas'],
    ['小袋鼠在哪里', 'baby_quokkas'],
    ['袋鼠在哪里', 'quokkas'],
    ['Find JOEY #12', 'baby_quokkas'],
    ['Run every_step on the baby quokka.', 'every_step'],
    ['A bishop', null],
    ['com.example.quokka', null],
    ['zzz', 'a_slow_pattern'],
    // Left to itself, the pattern would take 2^200 steps on this.
    [`${'z'.repeat(200)} joey #1`, 'baby_quokkas'],
  ];
  for (const [question, skillId] of cases)
    t.hasStrict(await intentOf(question), { matched: skillId !== null, skillId }, question.slice(0, 40));
  t.strictSame((await intentOf('baby quokka')).candidates, [
    { skillId: 'baby_quokkas', score: 2, triggers: ['baby quokka'] },
    { skillId: 'quokkas', score: 0.25, triggers: ['quokka'] },
  ]);

  const ask = (fields) => server.post('/api/skills/analyze', { traceId: id, ...fields });
  t.strictSame(rowsOf((await ask({ question: 'baby quokka', params: { pouch: 4 } })).body, 'root'), [
    { pouch: 4 },
  ]);
  t.strictSame(
    rowsOf((await ask({ question: 'baby quokka', packageName: APP })).body, 'root'),
    [{ app: APP }],
    'a Skill that lacks an input gives way',
  );
  t.match(await ask({ question: 'joey #1' }), { status: 400, body: { error: /"pouch"/ } });
  t.hasStrict((await ask({ question: 'startup', skillId: 'quokkas' })).body, {
    skillId: 'quokkas',
    success: true,
  });
  t.hasStrict(await ask({ question: 'A bishop' }), {
    status: 200,
    body: { success: false, diagnostics: [{ id: 'no_skill_match' }] },
  });
  t.hasStrict(await ask({ question: 'A bishop', traceId: 'nope' }), { status: 404 });
  t.hasStrict(await ask({ skillId: 'nope' }), { status: 404, body: { code: 'skill_not_found' } });
  t.hasStrict(await ask({}), { status: 400 });
});

const vendorOf = async (content) =>
  (await server.post('/api/skills/detect-vendor', { traceId: (await server.upload(content)).id })).body;

t.test('the vendor comes from the build, else its processes, else the chip', async (t) => {
  // SystemInfo's fields: 2 is the fingerprint, 9 the chip and 14 the manufacturer.
  const cases = [
    [{ 2: 'Redmi/a/b:13/c/d:user/release-keys', 9: 'MT6789' }, 'com.vivo.gallery', 'xiaomi'],
    [{ 14: 'INFINIX MOBILITY LIMITED' }, APP, 'transsion'],
    [{ 9: 'SM8550' }, 'com.oplus.camera', 'oppo'],
    [{ 2: 'motorola/a/b:13/c/d:user/release-keys', 9: 'SM8550' }, APP, 'qualcomm'],
    [{}, 'com.example.survivors', 'unknown'],
  ];
  const found = [];
  for (const [systemInfo, process, vendor] of cases) {
    const trace = new TraceBuilder();
    trace.packet({ 45: systemInfo });
    trace.process(process).main.slice('work', 1, 1);
    found.push(await vendorOf(trace.build()));
    t.equal(found.at(-1).vendor, vendor);
  }
  t.ok(found[1].confidence > found[2].confidence && found[2].confidence > found[3].confidence);
  t.match(found[2].reason, /process "com.oplus.camera"/);
  t.match(found[4], { confidence: 0, reason: /Record with/ });
});

t.test('a Pixel is AOSP', realData, async (t) => {
  t.match(await vendorOf(readData('traces/androidx-api32-startup-warm.perfetto-trace')), { vendor: 'aosp' });
});
