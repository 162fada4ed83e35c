// The largest inputs that routes accept and then work on, and the fullest lists. Each case gives a request.
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { BUILDS, GATES } from '../../test/support/gates.js';
import { claudeLog, REPLAY, say } from '../../test/support/replay.js';
import { BATCHES, WORKSPACE } from '../../test/support/runs.js';
import { query, skill } from '../../test/support/skill-files.js';
import { sampleTrace } from '../../test/support/scenes.js';
import { encode } from '../../test/support/viewer.js';
import { inLanes } from '../measure.js';
import { slowestToParse } from './largest-bodies.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const words = (length) => 'slow frame '.repeat(length / 11);
const get = (path) => ({ method: 'GET', path });
const post = (path, body) => ({
  method: 'POST',
  path,
  body: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
});

function form(path, content, fields = {}) {
  const part = (name, more = '') => `--cut\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n`;
  const head =
    Object.entries(fields)
      .flatMap(([name, values]) => [values].flat().map((value) => `${part(name)}${value}\r\n`))
      .join('') + part('file', '; filename="a.json"');
  const body = Buffer.concat([head, content, '\r\n--cut--'].map((piece) => Buffer.from(piece)));
  return { method: 'POST', path, body, type: 'multipart/form-data; boundary=cut' };
}

const suite = (count, runs, fields) =>
  JSON.stringify({
    benchmarks: times(count, (index) => ({
      name: `t${index}`,
      className: 'A',
      metrics: { aMs: { runs }, bMs: { runs } },
      ...fields,
    })),
  });
let commits = 0;
const build = (json, branch = 'other') => form(BUILDS, json, { commit: `c${commits++}`, branch });
const runs = (count) => times(count, (index) => 1000 + (index % 97) / 7);
const WIDEST = () => suite(10_000, runs(15));
const baseline = (id) => ({
  baselineId: id,
  status: 'draft',
  key: { appId: 'a', deviceId: 'd', buildId: 'b', cuj: 'c' },
  curatorNote: words(249_000),
});
const evaluation = {
  gateId: 'g',
  baselineId: 'b',
  ciSource: 'ci',
  rules: [{ metricId: 'm', threshold: 0.1 }],
  candidate: { kind: 'trace', metrics: [] },
  ciContext: { note: words(249_000) },
};
const largeSkill = (name) =>
  Object.values(
    skill(name, { steps: times(2000, (index) => query(`s${index}`, `SELECT '${words(400)}' AS a`)) }),
  )[0];
const exportOf = (format, rows) =>
  post('/api/export/result', `{"format":"${format}","result":{"columns":["a","b","c"],"rows":[${rows}]}}`);
const [TRACES, QUERIES] = [`${WORKSPACE}/traces`, `${WORKSPACE}/queries`];
const mostTags = (letter) =>
  Object.fromEntries(times(32, (index) => [`k${index}`.padEnd(64, 'x'), letter.repeat(500)]));
const textsOf = (tags) => Object.entries(tags).map((pair) => pair.join('='));
const taggedUpload = (tags) => form(`${TRACES}/upload`, sampleTrace(), { tag: textsOf(tags) });
const MOST_ROWS = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000) SELECT i, i / 7.0 AS ms, printf('%.*c', 50, 'x') AS name FROM n`;
const ROW = '[1234567,"Choreographer#doFrame",16.25]';

/** `send` gives the reply of one request, for filling the stores. */
export function casesOn(send, traceId) {
  const repeat = (count, requestOf) => inLanes(2, times(count, requestOf), send);
  let widest, gateId, importId, sessionId, batchId, comparisonId, snapshotId;
  const question = (more) => post(`${WORKSPACE}/agent/analyze`, { traceId, query: words(49_990), ...more });
  const untilAnswered = async (id) => {
    while (['pending', 'running'].includes((await send(get(`${WORKSPACE}/agent/${id}/status`))).status));
  };
  /** Gates and queries go on after their callers have hung up. */
  const cancelAll = (path, list) => async () => {
    for (const { id, completedAt } of (await send(get(`${path}?limit=50`)))[list])
      if (!completedAt) await send(post(`${path}/${id}/cancel`, {}));
  };
  const queryOf = (body) => ({ ...post(QUERIES, body), tidy: cancelAll(QUERIES, 'queries') });
  let tagged, largestQuery;
  const withTaggedTraces = (request) =>
    (tagged ??= inLanes(2, Array(1000).fill(taggedUpload(mostTags('a'))), send)).then(() => request);
  const ofMostRows = queryOf({ traceIds: [traceId], sql: MOST_ROWS });
  const pathOfLargest = async () => `${QUERIES}/${(await (largestQuery ??= send(ofMostRows))).query.id}`;
  // Its mistake spares loading each trace.
  const ofMostTraces = queryOf({ tags: mostTags('a'), sql: `SELECT absent -- ${words(99_900)}` });
  return {
    'a build with lost iterations': () => build(suite(1000, [1], { repeatIterations: 10_000 })),
    'a build of the most benchmarks': () => build(WIDEST()),
    'a build of the most iterations': () => build(suite(17, runs(10_000))),
    'a build of 64 MiB of frames': () =>
      build(
        gzipSync(
          suite(1, [1], {
            sampledMetrics: { frameDurationCpuMs: { runs: times(1000, () => Array(11_000).fill(12.25)) } },
          }),
        ),
      ),
    async 'reading the largest build'() {
      for (let count = 0; count < 7; count++) widest = (await send(build(WIDEST(), 'main'))).build.id;
      return get(`${BUILDS}/${widest}`);
    },
    'a trend over such builds': () =>
      get(`${WORKSPACE}/trends?branch=main&benchmark=A.t9999&metric=aMs&limit=500`),
    async 'reading the largest gate'() {
      gateId = (await send(post(GATES, { baseline: { buildId: widest }, candidate: { buildId: widest } })))
        .gate.id;
      return get(`${GATES}/${gateId}`);
    },
    'its page': () => get(`${GATES}/${gateId}/report`),
    'its test results': () => get(`${GATES}/${gateId}/report?format=junit`),
    'the list of gates': () => get(`${GATES}?limit=100`),
    'the list of builds': () =>
      repeat(10, () => build(suite(1, runs(10_000)))).then(() => get(`${BUILDS}?limit=100`)),

    'an import of 128 MiB of empty lines': () =>
      form(`${REPLAY}/imports`, gzipSync(claudeLog([say('a')]) + '\n'.repeat(127 << 20))),
    'an import of the longest lines': () =>
      form(`${REPLAY}/imports`, gzipSync(claudeLog(times(8, (line) => say(line + words(15.9 * 2 ** 20)))))),
    'an import of the most records'() {
      const request = form(
        `${REPLAY}/imports`,
        gzipSync(claudeLog(times(100_000, (line) => say(line + words(1100))))),
      );
      return { ...request, onReply: (reply) => (importId = reply.run?.id) };
    },
    'a page of its records': () => get(`${REPLAY}/runs/${importId}/records?limit=1000`),

    'a CSV export of 48 MB': () => exportOf('csv', Array(1_200_000).fill(ROW)),
    'a JSON export of 48 MB': () => exportOf('json', Array(1_200_000).fill(ROW)),
    'an export of the most values': () => exportOf('csv', Array(4_900_000).fill('[1]')),

    'the body that is slowest to parse': () => post('/api/skills/detect-intent', slowestToParse()),
    'the longest SQL': () =>
      post('/api/perfetto-sql/sql', { traceId, sql: `SELECT '${words(999_000)}' AS a` }),
    "the largest Skill's parameters": () =>
      post('/api/skills/execute/trace_section', { traceId, params: { section: words(999_000) } }),
    'checking the largest Skill': () => post('/api/admin/skills/validate', { yaml: largeSkill('large') }),
    'the list of such Skills': () =>
      inLanes(
        1,
        times(16, (index) => post('/api/admin/skills', { yaml: largeSkill(`large_${index}`) })),
        send,
      ).then(() => get('/api/admin/skills')),
    'the longest question': () =>
      question({ traceContext: [{ label: 'a', columns: ['a'], rows: [[words(190_000)]] }] }),
    async 'the turns of a long session'() {
      for (let turn = 0; turn < 500; turn++)
        await untilAnswered(
          (sessionId = (await send(question({ sessionId, query: words(3990) }))).sessionId),
        );
      return get(`${WORKSPACE}/agent/${sessionId}/turns?limit=200`);
    },
    'its report': () => get(`${WORKSPACE}/agent/${sessionId}/report`),
    'the list of sessions': () => get(`${WORKSPACE}/agent/sessions?limit=200`),
    "the list of sessions' logs": () => get(`${WORKSPACE}/agent/logs`),

    async 'reading the largest batch'() {
      const traceIds = [];
      const upload = form('/api/traces/upload', sampleTrace());
      await inLanes(2, Array(1000).fill(upload), async (one) => traceIds.push((await send(one)).trace.id));
      const request = post(BATCHES, { skillId: 'startup_analysis', traceIds });
      batchId = (await send({ ...request, more: { prefer: 'respond-async' } })).run.id;
      while (!(await send(get(`${BATCHES}/${batchId}`))).run.completedAt) await sleep(3000);
      return get(`${BATCHES}/${batchId}`);
    },
    "the batch's page": () => get(`${BATCHES}/${batchId}/report/export`),
    'promoting the batch': () => ({
      ...post(`${BATCHES}/${batchId}/promote-snapshots`, {}),
      onReply: (reply) => (snapshotId = reply.promotedSnapshots[0].snapshotId),
    }),
    'comparing the batch': () => ({
      ...post(`${BATCHES}/${batchId}/comparisons`, {}),
      onReply: (reply) => (comparisonId = reply.comparison.id),
    }),
    async 'comparing the most cells'() {
      const { inputSnapshotIds } = (await send(get(`${WORKSPACE}/comparisons/${comparisonId}`))).comparison;
      const { metrics } = (await send(get(`${WORKSPACE}/analysis-results/${snapshotId}`))).snapshot;
      const metricKeys = times(25, (index) => metrics[index]?.key ?? `other${index}`);
      const [baselineSnapshotId, ...candidateSnapshotIds] = inputSnapshotIds;
      return post(`${WORKSPACE}/comparisons`, { baselineSnapshotId, candidateSnapshotIds, metricKeys });
    },
    "the comparison's page": () => get(`${WORKSPACE}/comparisons/${comparisonId}/report/export`),
    'similar snapshots': () => post(`${WORKSPACE}/analysis-results/${snapshotId}/similarity`, { limit: 20 }),
    async "a viewer's largest query and reply"() {
      const { leaseId } = (await send(post(`/api/traces/${traceId}/viewer`, {}))).trace;
      const body = encode('Args', { sql: `SELECT printf('%.*c', 30000000, 'x') -- ${words(8_000_000)}` });
      return { method: 'POST', path: `/api/tp/${leaseId}/query`, body, type: 'application/x-protobuf' };
    },

    'the largest baseline': () => post('/api/baselines', baseline('b')),
    'the list of 100 MB of baselines': () =>
      repeat(400, (index) => post('/api/baselines', baseline(`b${index}`))).then(() => get('/api/baselines')),
    'the largest evaluation': () => post('/api/ci/gate-eval', evaluation),
    'the list of evaluations': () =>
      repeat(200, () => post('/api/ci/gate-eval', evaluation)).then(() => get('/api/ci/gate-runs?limit=200')),
    'the list of 2,000 cases': () =>
      repeat(2000, (index) =>
        post('/api/cases', { caseId: `c${index}`, status: 'draft', title: words(49_000) }),
      ).then(() => get('/api/cases')),
    'the edges of one case': () =>
      repeat(10_000, (index) =>
        post('/api/cases/edges', {
          edgeId: `e${index}`,
          fromCaseId: 'c0',
          toCaseId: 'c1',
          relation: 'similar_root_cause',
          note: words(1999),
        }),
      ).then(() => get('/api/cases/edges/c0')),
    "the tenant's export": () => get('/api/export/tenant'),
    'a gate on the largest builds': () => ({
      ...post(GATES, { baseline: { branch: 'main' }, candidate: { buildId: widest } }),
      tidy: cancelAll(GATES, 'gates'),
    }),

    // Last, so that what they store does not swell the tenant's export.
    'an upload with the most tags': () => taggedUpload(mostTags('b')),
    async 'setting the most tags'() {
      const { trace } = await send(taggedUpload({}));
      return { ...post(`${TRACES}/${trace.id}`, { tags: mostTags('b') }), method: 'PATCH' };
    },
    'the list of traces by their tags': () =>
      withTaggedTraces(get(`${TRACES}?limit=200&tag=${textsOf(mostTags('a')).slice(0, 20).join('&tag=')}`)),
    'a query of the most traces and tags': () => withTaggedTraces(ofMostTraces),
    async 'the list of such queries'() {
      await inLanes(1, Array(20).fill(await withTaggedTraces(ofMostTraces)), send);
      return get(`${QUERIES}?limit=50`);
    },
    'a query of the most rows': () => ofMostRows,
    'reading the largest query': async () => get(await pathOfLargest()),
    "the query's CSV": async () => get(`${await pathOfLargest()}?format=csv`),
    async 'a summary of the most rows'() {
      await repeat(5, () => taggedUpload({ use: 'summary' }));
      const summarySql = 'SELECT percentile(ms, 90) FROM results';
      return queryOf({ tags: { use: 'summary' }, sql: MOST_ROWS, summarySql });
    },
  };
}
