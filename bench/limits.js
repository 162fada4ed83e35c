// Every route that takes a body or lists something, with its largest input, alone and 30 at once.
// `ONLY=pattern` runs just the cases whose name matches.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { operations } from '../test/support/contract.js';
import { BATCHES, WORKSPACE } from '../test/support/runs.js';
import { sampleTrace } from '../test/support/scenes.js';
import { benchClient } from './client.js';
import { casesOn } from './limits/cases.js';
import { largestBodies } from './limits/largest-bodies.js';
import { healthTimesDuring, report, timed } from './measure.js';

const AT_ONCE = 30;
/** Callers whose turn has not come by then hang up. */
const PATIENCE_MS = 40_000;
const KEY = 'the-operator-key-of-the-benchmark';
const headers = { 'x-api-key': KEY };
const only = new RegExp(process.env.ONLY ?? '');

/** Of a process and those that it started, in MB. */
function memoryOf(pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    const own = /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
    return children.reduce((total, child) => total + memoryOf(child), own * 1.024e-3);
  } catch {
    return 0;
  }
}

export async function limits({ url, pid }) {
  async function call({ method, path, body, type = 'application/json', more, signal }) {
    const sent = request(url + path, {
      method,
      signal,
      headers: { ...headers, ...more, ...(body && { 'content-type': type }) },
    }).end(body);
    return (await once(sent, 'response'))[0];
  }
  const send = async (one) => JSON.parse(await text(await call(one)));
  const statusOf = async (one) => {
    const reply = await call(one);
    await (one.onReply ? text(reply).then(JSON.parse).then(one.onReply) : finished(reply.resume()));
    return reply.statusCode;
  };

  function patiently(one) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return statusOf({ ...one, signal }).catch((error) =>
      signal.aborted ? 'waiting' : Promise.reject(error),
    );
  }

  const worst = { stall: 0, memory: 0, failures: 0 };
  const traceId = await benchClient(url, headers).upload(sampleTrace());
  // What the first start needed is given back within seconds.
  await sleep(15_000);
  const idle = memoryOf(pid);
  async function measure(name, one) {
    const figures = [];
    for (const count of [1, AT_ONCE]) {
      let [peak, statuses, ms] = [0];
      const watch = setInterval(() => (peak = Math.max(peak, memoryOf(pid))), 10);
      const times = await healthTimesDuring(url, async () => {
        ms = await timed(async () => (statuses = await Promise.all(Array(count).fill(one).map(patiently))));
      });
      clearInterval(watch);
      await one.tidy?.();
      const stall = Math.max(0, ...times);
      worst.stall = Math.max(worst.stall, stall);
      worst.memory = Math.max(worst.memory, peak - idle);
      worst.failures += statuses.filter((status) => status === 500).length;
      figures.push(
        `${[...new Set(statuses)]} in ${(ms / 1000).toFixed(1)} s, /health ${stall.toFixed(0)} ms, ${Math.max(0, peak - idle).toFixed(0)} MB`.padEnd(
          44,
        ),
      );
    }
    console.log(`  ${name.padEnd(44)} ${figures.join(' ')}`);
  }

  console.log(
    `The largest inputs, alone and ${AT_ONCE} at once. Memory is over the idle server's ${idle.toFixed(0)} MB, with its helpers`,
  );
  const { post } = benchClient(url, headers);
  const real = {
    traceId,
    skillId: 'startup_analysis',
    workspaceId: 'default-workspace',
    sessionId: (await post(`${WORKSPACE}/agent/analyze`, { traceId, query: 'Why is the launch slow?' }))
      .sessionId,
    runId: (await post(BATCHES, { skillId: 'startup_analysis', traceIds: [traceId] })).run.id,
    leaseId: (await post(`/api/traces/${traceId}/viewer`, {})).trace.leaseId,
  };
  const routes = operations
    .filter(({ operationId }) => !operationId.endsWith('Legacy'))
    .map((operation) => ({
      ...operation,
      path: operation.path.replaceAll(/{(\w+)}/g, (_match, name) => real[name] ?? 'absent'),
    }));
  for (const { operationId, method, path, requestBody } of routes.filter((one) =>
    only.test(`body ${one.operationId}`),
  ))
    for (const [shape, body] of Object.entries(largestBodies({ requestBody }, { traceId })))
      await measure(`${operationId}, ${shape}`, { method, path, body: Buffer.from(body) });
  for (const [name, prepare] of Object.entries(casesOn(send, traceId)))
    if (only.test(`case ${name}`)) await measure(name, await prepare());
  // By now the stores are full.
  for (const { operationId, method, path, parameters = [] } of routes) {
    if (method !== 'GET' || !/^list|Stats$/.test(operationId) || !only.test(`list ${operationId}`)) continue;
    const most = parameters.find(({ name }) => name === 'limit')?.schema.maximum;
    await measure(operationId, { method, path: most ? `${path}?limit=${most}` : path });
  }
  report('the slowest reply of /health', worst.stall, 'ms', { atMost: 1000 });
  report('the most memory', worst.memory, 'MB', { atMost: 1000 });
  report('server errors', worst.failures, '', { atMost: 0 });
}

limits.settings = { SMARTPERFETTO_API_KEY: KEY, SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: '1000000' };
