import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { WORKSPACE } from './runs.js';

export const BUILDS = `${WORKSPACE}/builds`;
export const GATES = `${WORKSPACE}/gates`;

export function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

let commits = 0;

/** Each is of a new commit, unless `fields` name one. The fields come after the files, as a form may send them. */
export function tryBuild(client, files, fields = {}, headers = {}) {
  const body = new FormData();
  for (const [name, content] of Object.entries(files)) body.append('file', new Blob([content]), name);
  for (const [name, value] of Object.entries({ commit: `commit-${commits++}`, branch: 'work', ...fields }))
    body.append(name, value);
  return client.request('POST', BUILDS, { body, headers });
}

export async function uploadBuild(...args) {
  const { status, body } = await tryBuild(...args);
  assert.equal(status, 201, JSON.stringify(body));
  return body.build;
}

export async function runGate(client, request) {
  const { status, body } = await client.post(GATES, request);
  assert(status === 201 && body.gate.status === 'completed', JSON.stringify(body));
  return body.gate;
}

/** A benchmarkData.json with one benchmark, from lists of runs by metric. */
export function benchmarkData(metrics, { sampled = {}, device = 'oriole', name = 'cold', ...fields } = {}) {
  const withRuns = (lists) =>
    Object.fromEntries(Object.entries(lists).map(([metric, runs]) => [metric, { runs }]));
  const benchmark = {
    name,
    className: 'com.example.StartupBenchmark',
    metrics: withRuns(metrics),
    sampledMetrics: withRuns(sampled),
    ...fields,
  };
  const context = { build: { fingerprint: `google/${device}/${device}:14/UQ1A/1:user/release-keys` } };
  return { 'app-benchmarkData.json': JSON.stringify({ context, benchmarks: [benchmark] }) };
}

/** The first cause must be the planted one, and its size within a quarter of what was planted. */
export function isFound(t, gate, metricKey, expected, ms, name) {
  const first = gate.benchmarks[0].causes.find((cause) => cause.metricKey === metricKey);
  t.hasStrict(first, expected, name);
  t.ok(Math.abs(first?.deltaMs - ms) <= ms / 4, `${name}: ${first?.deltaMs} ms for ${ms}`);
  return first;
}
