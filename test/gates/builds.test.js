import { gzipSync } from 'node:zlib';
import { benchmarkData, BUILDS, tryBuild, uploadBuild, zipOf } from '../support/gates.js';
import { folderOf } from '../support/planted.js';
import { fullyDrawnAfter } from '../support/runs.js';
import { APP } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

const FULL = 'startup.fully_drawn_ms';
const server = await startServer(t, { SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: '40mb' });
const launches = (runs, fields) => benchmarkData({ timeToInitialDisplayMs: runs }, fields);
const jsonOf = (files) => Object.values(files)[0];
const traceCount = async () => (await server.get('/api/traces/stats')).body.stats.traces.metadataCount;

t.test('a build lists what it skipped, and keeps only its own traces', async (t) => {
  const before = await traceCount();
  const files = {
    ...folderOf(3, (index) => fullyDrawnAfter(200 + index, { lostEvents: index === 1 })),
    'StartupBenchmark_cold_iter000_2025-01-01-10-00-00.perfetto-trace': fullyDrawnAfter(900),
    'StartupBenchmark_cold_iter000-methodTracing_2026-01-01-10-00-00.perfetto-trace': fullyDrawnAfter(901),
    'StartupBenchmark_cold_iter003.trace': '',
    'additionaltestoutput.benchmark.message_cold.txt': 'notes',
    'stray.pftrace': fullyDrawnAfter(902),
  };
  const key = { 'idempotency-key': 'job 1' };
  const build = await uploadBuild(server, files, { commit: 'abc', label: '夜间' }, key);
  t.hasStrict(build, {
    commit: 'abc',
    branch: 'work',
    label: '夜间',
    benchmarks: [
      {
        name: 'StartupBenchmark.cold',
        package: APP,
        startupType: 'cold',
        warnings: ['Iteration 1 lost data or came cut short.'],
      },
    ],
  });
  t.strictSame(
    build.benchmarks[0].iterations.map(({ metrics }) => metrics[FULL]),
    [200, 201, 202, undefined],
  );
  t.match(
    build.skipped.map(({ reason }) => reason),
    [/profiling pass/, /empty/, /no trace/, /same iteration/, /does not say which benchmark/],
  );
  t.strictSame(await uploadBuild(server, files, { commit: 'abc', label: '夜间' }, key), build);
  t.equal((await tryBuild(server, files, { commit: 'other' }, key)).body.code, 'idempotency_key_reused');
  t.equal(await traceCount(), before + 3);

  t.strictSame((await server.get(`${BUILDS}?branch=work&limit=1`)).body.builds, [build]);
  t.equal((await server.get(`/api/workspaces/other/builds/${build.id}`)).status, 404);
  await server.delete(`${BUILDS}/${build.id}`);
  t.strictSame([(await server.get(`${BUILDS}/${build.id}`)).status, await traceCount()], [404, before]);
});

t.test('benchmarkData.json as it is really saved', async (t) => {
  const [[name, json]] = Object.entries(
    benchmarkData({ timeToFullDisplayMs: [200, 220] }, { repeatIterations: 3, coefficientOfVariation: 0.1 }),
  );
  const traces = folderOf(3, (index) => fullyDrawnAfter(200 + 10 * index));
  for (const content of [
    json,
    `\ufeff${JSON.stringify(JSON.parse(json), null, 2).replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${json}`, 'utf16le'),
  ]) {
    const [{ iterations, warnings }] = (
      await uploadBuild(server, { ...traces, [name.toUpperCase()]: content })
    ).benchmarks;
    t.strictSame(
      iterations.map(({ index, metrics }) => [index, metrics[FULL]]),
      [
        [0, 200],
        [1, undefined],
        [2, 220],
      ],
      'the second run is the third iteration',
    );
    t.strictSame(warnings, ['benchmarkData.json has 2 of 3 iterations.']);
  }
  t.match((await uploadBuild(server, { [name]: json })).benchmarks[0].warnings, [
    /which ones cannot be told/,
  ]);
  const [disputed] = (
    await uploadBuild(server, { ...traces, ...benchmarkData({ timeToFullDisplayMs: [200, 215, 220] }) })
  ).benchmarks;
  t.match(disputed, {
    iterations: [{ index: 0 }, { metrics: { [FULL]: 215 } }],
    warnings: [/iteration 1 is 215, and 210 in its trace/],
  });
});

t.test('a build that is refused stores nothing', async (t) => {
  const before = [await traceCount(), server.stores.files()];
  const trace = folderOf(1, () => fullyDrawnAfter(777));
  const escaping = Buffer.from(
    (await zipOf({ 'xx/a_iter000.trace': 'x' })).toString('latin1').replaceAll('xx/', '../'),
    'latin1',
  );
  const cases = [
    [
      { ...trace, ...launches([1, 'fast']) },
      422,
      /benchmarks\.0\.metrics\.timeToInitialDisplayMs\.runs\.1 must be number/,
    ],
    [
      { ...trace, 'a-benchmarkData.json': '{"benchmarks": [{"name": "x"}]}' },
      422,
      /benchmarks\.0 .*className/,
    ],
    [{ 'a-benchmarkData.json': '{"benchmarks": ' }, 422, /not JSON/],
    [{ 'notes.txt': 'Dear diary' }, 422, /no trace and no.*notes\.txt/],
    [{}, 422, /no trace and no/],
    [{ 'a.zip': (await zipOf(trace)).subarray(0, 200) }, 422, /cannot be read as a ZIP/],
    [{ 'a.zip': escaping }, 422, /invalid relative path/],
    [{ 'a.zip': await zipOf({ 'a_iter000.trace': Buffer.alloc(41 << 20) }) }, 413, /unpacks to/],
    [
      {
        'a.zip': await zipOf(
          Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`${index}.png`, ''])),
        ),
      },
      400,
      /2000 files/,
    ],
    [trace, 400, /"commit"/, { commit: '' }],
  ];
  for (const [files, status, error, fields] of cases)
    t.match(await tryBuild(server, files, fields), { status, body: { error } });
  t.strictSame([await traceCount(), server.stores.files()], before);
});

t.test('results are known by their content', async (t) => {
  const json = jsonOf(launches([200, 201, 202]));
  const forms = {
    results: json,
    'run.log': json,
    'a.json.gz': gzipSync(json),
    artifact: await zipOf({ 'in.zip': await zipOf({ x: json }) }),
  };
  for (const [name, content] of Object.entries(forms)) {
    const { benchmarks, skipped } = await uploadBuild(server, { [name]: content });
    t.strictSame([benchmarks.map(({ iterations }) => iterations.length), skipped], [[3], []], name);
  }
  const { benchmarks, skipped } = await uploadBuild(server, {
    'a.json': json,
    'b.json': json,
    'c.json': jsonOf(launches([210, 211])),
  });
  t.strictSame(
    benchmarks[0].iterations.map(({ session }) => session),
    [0, 0, 0, 1, 1],
    'each run is a session',
  );
  t.strictSame(skipped, [{ filename: 'b.json', reason: 'It is a copy of a.json.' }]);
});

t.test('a file that may hold benchmarks is never skipped in silence', async (t) => {
  const json = jsonOf(launches([200, 201, 202]));
  const tarOf = (name) => Buffer.from(name.padEnd(257, '\0') + 'ustar'.padEnd(1279, '\0'));
  const UNREAD = {
    'a.tar': tarOf('results.zip'),
    'b.zip.gz': gzipSync(await zipOf({ x: json, y: json })),
    c: Buffer.from('\xFD7zXZ\0...', 'latin1'),
    'd.json': JSON.stringify(JSON.parse(json).benchmarks),
    'e.json': json.slice(0, 30),
    'f.json': '',
  };
  const HARMLESS = {
    'logcat.txt.xz': UNREAD.c,
    'gate.json': '{"success": true, "gate": {"benchmarks": [{"name": "cold"}]}}',
    'none.json': '{"context": {}, "benchmarks": []}',
  };
  const { skipped } = await uploadBuild(server, { 'good.json': json, ...UNREAD, ...HARMLESS });
  t.strictSame(
    skipped.filter(({ holdsBenchmarks }) => holdsBenchmarks).map(({ filename }) => filename),
    Object.keys(UNREAD),
  );
});

t.test('traces find their benchmark', async (t) => {
  const TIMES = [200, 210, 220];
  const traceFile = (stem, index, second = index) =>
    `${stem}_iter00${index}_2026-01-01-10-00-0${second}.perfetto-trace`;
  async function matched(stem, fields, isListed) {
    const names = [...TIMES.keys()].map((index) => traceFile(stem, index)).concat(traceFile(stem, 0, 9));
    const profilerOutputs = names.map((filename, index) => ({
      type: 'PerfettoTrace',
      label: `Trace Iteration ${index}`,
      filename,
    }));
    const { benchmarks, skipped } = await uploadBuild(server, {
      ...benchmarkData(
        { memoryGpuMaxKb: [1, 2, 3] },
        { ...fields, repeatIterations: 3, ...(isListed && { profilerOutputs }) },
      ),
      ...Object.fromEntries(names.map((name, index) => [name, fullyDrawnAfter(TIMES[index] ?? 900)])),
    });
    return [
      benchmarks.map(({ iterations }) => iterations.map(({ metrics }) => metrics[FULL])),
      skipped.map(({ reason }) => reason),
    ];
  }
  const CASES = [
    ['StartupBenchmark_cold', {}],
    ['启动测试_冷启动', { className: 'com.example.启动测试', name: '冷启动' }],
    ['Inner_cold', { className: 'com.example.Outer$Inner' }],
    ['StartupBenchmark_cold_a_1_b_2_', { name: 'cold[a=1, b=2]' }],
  ];
  const expected = [[TIMES], ['It is a profiling pass, not a measured iteration.']];
  for (const [stem, fields] of CASES)
    for (const isListed of [true, false]) t.strictSame(await matched(stem, fields, isListed), expected, stem);
  t.strictSame(await matched('unrelated', {}, true), expected, 'the list in the JSON comes first');
});

t.test('two modules with a test of the same name stay apart', async (t) => {
  const { benchmarks } = await uploadBuild(server, {
    'phone/com.example.phone.test-benchmarkData.json': jsonOf(launches([200, 201, 202])),
    'wear/com.example.wear.test-benchmarkData.json': jsonOf(launches([500, 501, 502])),
  });
  t.strictSame(
    benchmarks.map(({ name }) => name),
    ['phone', 'wear'].map((module) => `com.example.StartupBenchmark.cold (com.example.${module}.test)`),
  );
});
