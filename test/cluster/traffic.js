// Clients as a careful user writes them: they try the other server, send idempotency keys and resume streams.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BATCHES, eventsAt, fullyDrawnAfter } from '../support/runs.js';
import { until } from './stores.js';

export const isTerminal = ({ event }) => /^run_(completed|failed|cancelled)$/.test(event);
export const eventsOf = ({ events }, type) =>
  events.filter(({ event }) => event === type).map(({ data }) => data);

/** `servers` may change under it. Each of `keys` has a rate limit of its own. */
export function createTraffic(servers, keys) {
  /** By file name, acknowledged or not. */
  const sent = new Map();
  const batches = [];
  const unexpected = [];
  let turns = 0;
  const clientOf = (server, key) => server.as({ authorization: `Bearer ${keys[key]}` });
  const anyClient = (key) => clientOf(servers[turns++ % servers.length], key);

  /** The body of a success. Only a lost connection or a 503 may stand in its way. */
  async function attempt(reply) {
    const { status, body } = await reply.catch((error) => {
      if (error instanceof assert.AssertionError) unexpected.push(error.message);
      return { status: 503 };
    });
    if (status >= 300 && status !== 503) unexpected.push(body);
    return status < 300 && body;
  }

  /** Every attempt is a trace of its own, whose time to full display tells it from all others. */
  const upload = () =>
    until('an upload is acknowledged', async () => {
      const ms = 200 + sent.size;
      const trace = { ms, filename: `${ms}.pftrace`, content: fullyDrawnAfter(ms) };
      sent.set(trace.filename, trace);
      trace.id = (await attempt(anyClient('uploads').tryUpload(trace.content, trace.filename))).trace?.id;
      return trace.id && trace;
    });

  async function uploadMany(count) {
    const traces = [];
    while (traces.length < count) traces.push(...(await Promise.all([upload(), upload()])));
    return traces;
  }

  function follow(batch) {
    return until('a stream ends', async () => {
      batch.server = servers[turns++ % servers.length];
      const headers = { 'last-event-id': String(batch.events.at(-1)?.id ?? 0) };
      for await (const event of eventsAt(clientOf(batch.server, 'streams'), batch.stream, headers))
        if (event.event) batch.events.push({ ...event, via: batch.server.url });
      return batch.events.some(isTerminal);
    });
  }

  async function startBatch(traces) {
    const request = { skillId: 'startup_analysis', traceIds: traces.map(({ id }) => id) };
    const headers = { prefer: 'respond-async', 'idempotency-key': randomUUID() };
    const { run } = await until('a batch is acknowledged', () =>
      attempt(anyClient('batches').post(BATCHES, request, { headers })),
    );
    const batch = { id: run.id, stream: `${BATCHES}/${run.id}/stream`, traces, events: [] };
    batches.push(batch);
    return Object.assign(batch, { ended: follow(batch) });
  }

  /** Uploads and batches at a steady pace, until the returned function is called. */
  function flow() {
    let isFlowing = true;
    const loop = (async () => {
      while (isFlowing) {
        await startBatch(await uploadMany(2));
        await sleep(1200);
      }
    })();
    return () => {
      isFlowing = false;
      return loop;
    };
  }

  return { sent, batches, unexpected, clientOf, uploadMany, startBatch, flow };
}
