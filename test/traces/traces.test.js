import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { buffer, json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import yazl from 'yazl';
import { formWith, metricOf } from '../support/client.js';
import { listData, readData, realData } from '../support/real-data.js';
import { APP, launchTrace, sampleTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const UPLOAD_LIMIT = 16 << 20;
const server = await startServer(t, { SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: '16mb' });
const sample = sampleTrace();
const ATRACE = ['# tracer: nop', 'B|7|启动', 'E|7']
  .map((text, line) =>
    line ? `  app-7  (    7) [000] ...1  10.00${line}000: tracing_mark_write: ${text}\n` : `${text}\n`,
  )
  .join('');

/** As a file manager zips a folder. */
function zipped(...contents) {
  const zip = new yazl.ZipFile();
  zip.addEmptyDirectory('folder');
  for (const name of ['__MACOSX/folder/._trace', 'folder/README.txt'])
    zip.addBuffer(Buffer.from('clutter'), name);
  contents.forEach((content, index) => zip.addBuffer(content, `folder/${index}.pftrace`));
  zip.end();
  return buffer(zip.outputStream);
}

async function refused(t, send, status, expected) {
  const before = [
    server.stores.files(),
    (await server.get('/api/traces/stats')).body.stats.traces.metadataCount,
  ];
  t.match(await send(), { status, body: expected });
  const after = [
    server.stores.files(),
    (await server.get('/api/traces/stats')).body.stats.traces.metadataCount,
  ];
  t.strictSame(after, before, 'nothing is stored');
}

t.test('a trace from upload to deletion, on both paths', async (t) => {
  const filename = '启动 测试[mode=COLD]_iter000.perfetto-trace';
  for (const base of ['/api/traces', '/api/workspaces/team-a/traces']) {
    const uploaded = await server.request('POST', `${base}/upload`, { body: formWith(sample, filename) });
    const { trace } = uploaded.body;
    t.hasStrict(trace, {
      filename,
      size: sample.length,
      sha256: createHash('sha256').update(sample).digest('hex'),
      status: 'ready',
    });
    t.strictSame(trace.quality, {
      format: 'proto',
      truncated: false,
      dataLoss: false,
      contents: ['slices', 'scheduling', 'frame_timeline', 'binder', 'process_names'],
      warnings: [],
    });
    t.equal(uploaded.headers.get('deprecation'), base === '/api/traces' ? 'true' : null);
    t.strictSame((await server.get(base)).body, { traces: [trace] });
    t.strictSame((await server.get(`${base}/${trace.id}`)).body.trace, trace);
    const download = await server.get(`${base}/${trace.id}/file`);
    t.ok(download.body.equals(sample));
    t.equal(
      decodeURIComponent(download.headers.get('content-disposition').split("filename*=UTF-8''")[1]),
      filename,
    );
    t.equal((await server.delete(`${base}/${trace.id}`)).status, 200);
    t.match(await server.get(`${base}/${trace.id}`), {
      status: 404,
      body: { code: 'trace_not_found', id: trace.id },
    });
    t.strictSame(server.stores.files(), []);
  }
});

t.test('the legacy path says what replaces it, on errors too', async (t) => {
  t.hasStrict(Object.fromEntries((await server.get('/api/traces/%00')).headers), {
    deprecation: 'true',
    sunset: 'Wed, 30 Jun 2027 00:00:00 GMT',
    link: '</api/workspaces/:workspaceId/traces>; rel="successor-version"',
  });
  t.match((await server.get('/api/traces/health')).body, { available: true });
});

t.test('ranges', async (t) => {
  const path = `/api/traces/${(await server.upload(sample)).id}/file`;
  const get = (range, headers) => server.get(path, { headers: { range, ...headers } });
  const middle = await get('bytes=10-19');
  t.strictSame(
    [middle.status, middle.headers.get('content-range'), middle.body],
    [206, `bytes 10-19/${sample.length}`, sample.subarray(10, 20)],
  );
  t.strictSame((await get('bytes=-5', { 'if-range': middle.headers.get('etag') })).body, sample.subarray(-5));
  t.equal((await get('bytes=0-1', { 'if-range': '"other"' })).status, 200);
  t.equal((await get('bytes=0-1,50-51')).status, 200);
  const outside = await get(`bytes=${sample.length}-`);
  t.strictSame([outside.status, outside.headers.get('content-range')], [416, `bytes */${sample.length}`]);
});

t.test('pages hold every trace once, newest first, while traces come and go', async (t) => {
  const client = server.as({ 'x-workspace-id': 'paging' });
  const ids = [];
  for (let count = 0; count < 7; count++) ids.unshift((await client.upload(sample)).id);
  const seen = [];
  for (let cursor = ''; cursor !== undefined;) {
    const { body } = await client.get(`/api/traces?limit=3${cursor && `&cursor=${cursor}`}`);
    seen.push(...body.traces.map(({ id }) => id));
    await client.delete(`/api/traces/${seen.at(-1)}`);
    await client.upload(sample);
    cursor = body.nextCursor;
  }
  t.strictSame(seen, ids);
  for (const query of ['limit=0', 'limit=201', 'limit=5.7', 'limit=x', 'cursor=nonsense', 'cursor=%00']) {
    t.match(
      await client.get(`/api/traces?${query}`),
      { status: 400, body: { code: 'INVALID_TRACE_LIST_PAGE' } },
      query,
    );
  }
});

t.test('cleanup unloads, and a trace loads again unnoticed', async (t) => {
  const client = server.as({ 'x-tenant-id': 'cleanup' });
  const { id } = await client.upload(sample);
  const stats = async () => (await client.get('/api/traces/stats')).body.stats;
  t.hasStrict(await stats(), { traces: { count: 1, metadataCount: 1 }, processors: { traceIds: [id] } });
  t.hasStrict(
    (await client.request('POST', '/api/traces/cleanup', { headers: { 'content-type': 'application/json' } }))
      .body,
    { cleanedProcessors: 1 },
  );
  t.hasStrict(await stats(), { traces: { count: 0, metadataCount: 1 } });
  t.hasStrict((await client.get(`/api/traces/${id}`)).body.trace, {
    hasProcessor: false,
    processorStatus: 'unknown',
  });
  t.equal(metricOf(await client.run('startup_analysis', id), 'startup.first_frame_ms').value, 412);
});

t.test('compressed and re-saved files give the same content', async (t) => {
  for (const content of [gzipSync(sample), await zipped(sample)]) {
    const run = await server.analyse('startup_analysis', content);
    t.hasStrict(
      [metricOf(run, 'startup.first_frame_ms').value, run.quality],
      [412, { format: 'proto', truncated: false }],
    );
  }
  const merged = await server.upload(await zipped(launchTrace(), launchTrace({ originNs: 10n ** 12n })));
  t.strictSame(
    await server.rows(merged.id, "SELECT count() FROM slice WHERE name = 'bindApplication'"),
    [[2]],
    'two traces in a ZIP are merged',
  );
  const unterminated = await server.upload(ATRACE.trimEnd());
  t.strictSame(
    await server.rows(unterminated.id, 'SELECT dur FROM slice'),
    [[1e6]],
    'a last line needs no line end',
  );
  const windows = ATRACE.replaceAll('\n', '\r\n');
  const chrome = JSON.stringify([{ name: '启动', ph: 'X', ts: 1, dur: 1000, pid: 7, tid: 7 }]);
  const variants = [
    ATRACE,
    windows,
    `\ufeff${ATRACE}`,
    Buffer.from(`\ufeff${windows}`, 'utf16le'),
    gzipSync(`\ufeff${ATRACE}`),
    chrome,
    `\ufeff${chrome}`,
  ];
  for (const content of variants) {
    const { id, quality } = await server.upload(content);
    t.strictSame(
      [await server.rows(id, 'SELECT name, dur FROM slice'), quality.truncated],
      [[['启动', 1e6]], false],
    );
  }
});

t.test('a file that holds no trace is refused with the cause', async (t) => {
  const cases = [
    ['', /empty/],
    ['Dear diary,\ntoday was slow.\n', /no trace format/],
    [' indented notes\n', /looks like text or HTML/],
    ['<!DOCTYPE html><html><body>404</body></html>\n', /looks like text or HTML/],
    ['{"benchmarks": []}', /no trace events/],
    [gzipSync(''), /empty/],
    [await zipped(Buffer.from('notes')), /no trace/],
    [new TraceBuilder().build(), /no trace events/],
    [Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /no trace format/],
  ];
  for (const [content, error] of cases)
    await refused(t, () => server.tryUpload(content), 422, { code: 'unreadable_trace', error });
});

t.test('a truncated trace is refused or marked', async (t) => {
  for (const content of [sample.subarray(0, -1), sample.subarray(0, 20_001), ATRACE + ATRACE.slice(14, 40)]) {
    t.match((await server.upload(content)).quality, { truncated: true, warnings: [/cut short/] });
  }
  const run = await server.analyse('startup_analysis', gzipSync(sample.subarray(0, -1)));
  t.match(run.diagnostics[0], { id: 'trace_quality', message: /cut short/ });
  for (const content of [gzipSync(sample), await zipped(sample)]) {
    await refused(t, () => server.tryUpload(content.subarray(0, 5000)), 422, { error: /truncated/ });
  }
});

t.test('every real trace loads with its content, or is refused with the remedy', realData, async (t) => {
  const expected = {
    'androidx-api32-startup-warm.perfetto-trace': ['binder', 'frame_timeline'],
    'catapult-android-systrace.html': /early systrace pages.*record again/i,
    'catapult-atrace-compressed.ctrace': /stray bytes.*without -z/,
    'catapult-atrace-decompressed.txt': ['slices', { slice: 480 }],
    'catapult-webview-chrome-json.json.gz': ['slices', { slice: 8695 }],
    'flashlight-atrace-long.txt': ['slices'],
    'flashlight-atrace-sample.txt': ['slices'],
    'leakcanary-service-binder-leak.hprof': ['java_heap', { heap_graph_object: 44_418 }],
    'ms-android-basic-memory.pftrace': ['counters'],
    'ms-android-gpu.pftrace': ['counters', { counter: 11_564 }],
    'ms-android12-cpu-sched-stack.pftrace': ['cpu_samples', 'logcat', 'scheduling'],
    'ms-test-trace.perfetto-trace': ['cpu_frequency', { sched: 15_267 }],
    'nowinandroid-scroll.perfetto-trace': ['frame_timeline'],
    'pixel7a-power-rails-camera.perfetto-trace': ['counters'],
    'simpleperf-app.perf.data': ['cpu_samples', { perf_sample: 13_452 }],
    'trappy-surfaceflinger-systrace.html': ['scheduling', { slice: 70 }],
  };
  t.strictSame(listData('traces'), Object.keys(expected).sort());
  for (const [name, holds] of Object.entries(expected)) {
    const content = readData(`traces/${name}`);
    if (holds instanceof RegExp) {
      await refused(t, () => server.tryUpload(content, name), 422, { error: holds });
      continue;
    }
    const { id, quality } = await server.upload(content, name);
    t.notOk(quality.truncated, `${name} is whole`);
    for (const item of holds) {
      if (typeof item === 'string') t.ok(quality.contents.includes(item), `${name} holds ${item}`);
      else
        t.strictSame(
          await server.rows(id, `SELECT count() FROM ${Object.keys(item)}`),
          [Object.values(item)],
          name,
        );
    }
    const { status, body } = await server.tryUpload(content.subarray(0, Math.floor(content.length * 0.6)));
    t.ok(status === 422 || body.trace.quality.truncated, `${name}, cut short, is refused or marked`);
  }
});

t.test('a malformed or oversized upload', async (t) => {
  const post = (options) => () => server.request('POST', '/api/traces/upload', options);
  const twoFiles = formWith(sample);
  twoFiles.append('file', new Blob([sample]), 'second.pftrace');
  const multipart = { 'content-type': 'multipart/form-data; boundary=x' };
  const head = '--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n';
  await refused(t, post({}), 400, { code: 'missing_file' });
  await refused(t, post({ json: {} }), 400, { code: 'missing_file' });
  await refused(t, post({ body: formWith(sample, 'a', 'trace') }), 400, {
    code: 'missing_file',
    error: /field "file"/,
  });
  await refused(t, post({ body: twoFiles }), 400, { error: /more than one file/ });
  await refused(t, post({ body: 'x', headers: { 'content-type': 'multipart/form-data' } }), 400, {
    code: 'invalid_request',
  });
  await refused(t, post({ body: `${head}no closing boundary`, headers: multipart }), 400, {
    code: 'invalid_request',
  });
  for (const excess of [1, 4 << 20]) {
    await refused(t, post({ body: formWith(Buffer.alloc(UPLOAD_LIMIT + excess)) }), 413, {
      code: 'trace_too_large',
    });
  }

  const startUpload = () => {
    const upload = httpRequest(`${server.url}/api/traces/upload`, { method: 'POST', headers: multipart }).on(
      'error',
      () => {},
    );
    upload.write(head);
    return upload;
  };
  const endless = async () => {
    const upload = startUpload();
    upload.write(Buffer.alloc(UPLOAD_LIMIT * 2));
    const [response] = await once(upload, 'response');
    return { status: response.statusCode, body: await json(response).finally(() => upload.destroy()) };
  };
  await refused(t, endless, 413, { code: 'trace_too_large' });

  const stored = server.stores.files().length;
  const abandoned = startUpload();
  abandoned.write(sample);
  while (server.stores.files().length === stored) await sleep(10);
  abandoned.destroy();
  while (server.stores.files().length > stored) await sleep(10);
  t.equal(server.stores.files().length, stored, 'an abandoned upload leaves nothing');
});

t.test('a file name is never a path', async (t) => {
  t.equal((await server.upload(sample, '../../etc/passwd')).filename, 'passwd');
  t.equal((await server.upload(sample, `${'x'.repeat(1000)}.pftrace`)).filename.length, 255);
});

t.test('ten uploads at once under one name, then ten analyses at once', async (t) => {
  const reportTimes = Array.from({ length: 10 }, (_, index) => 200 + index * 10);
  const contents = reportTimes.map((at) =>
    launchTrace({}, ({ app }) =>
      app
        .frame({ id: 8, start: at, ui: 5, draw: 5 })
        .main.slice(`reportFullyDrawn() for ${APP}`, at - 1, 0.5),
    ),
  );
  const traces = await Promise.all(contents.map((content) => server.upload(content, 'same.pftrace')));
  const runs = await Promise.all(traces.map(({ id }) => server.run('startup_analysis', id)));
  t.strictSame(
    runs.map((run) => metricOf(run, 'startup.fully_drawn_ms').value),
    reportTimes.map((at) => at + 10),
  );
});

t.test('deleting one of two identical uploads leaves the other whole', async (t) => {
  const content = launchTrace({ sdk: 30 });
  const elsewhere = server.as({ 'x-workspace-id': 'elsewhere' });
  const [first, second, third] = await Promise.all(
    [server, server, elsewhere].map((client) => client.upload(content)),
  );
  await server.delete(`/api/traces/${first.id}`);
  t.ok((await server.get(`/api/traces/${second.id}/file`)).body.equals(content));
  await server.delete(`/api/traces/${second.id}`);
  t.ok(
    (await elsewhere.get(`/api/traces/${third.id}/file`)).body.equals(content),
    'in another workspace too',
  );

  let previous = third;
  for (let round = 0; round < 15; round++) {
    const deletion = sleep(round).then(() => elsewhere.delete(`/api/traces/${previous.id}`));
    [previous] = await Promise.all([elsewhere.upload(content), deletion]);
    t.ok(
      (await elsewhere.get(`/api/traces/${previous.id}/file`)).body.equals(content),
      'or when the two race',
    );
  }
  await elsewhere.delete(`/api/traces/${previous.id}`);
  t.notOk(server.stores.files().includes(first.sha256), 'the file goes with the last');
});
