import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { checkEvent } from './contract.js';
import { APP, launchTrace } from './scenes.js';

export const WORKSPACE = '/api/workspaces/default-workspace';
export const BATCHES = `${WORKSPACE}/batch-traces`;
export const ASYNC = { headers: { prefer: 'respond-async' } };

/** A cold start, with initial display after 130 ms and full display after `ms`. */
export const fullyDrawnAfter = (ms, options, change = () => {}) =>
  launchTrace(options, (scene) => {
    scene.app
      .frame({ id: 8, start: ms - 10, ui: 5, draw: 5 })
      .main.slice(`reportFullyDrawn() for ${APP}`, ms - 11, 0.5);
    change(scene);
  });

export const uploadAll = async (client, contents) =>
  Promise.all(contents.map(async (content) => (await client.upload(content)).id));

export async function runBatch(client, traceIds, fields, options) {
  const { body } = await client.post(BATCHES, { skillId: 'startup_analysis', traceIds, ...fields }, options);
  assert(body.success, JSON.stringify(body));
  return body.run;
}

/** Server-sent events as `{id, event, data}`, checked against the contract, and comments as `{comment}`. */
export async function* eventsAt(client, path, headers) {
  const hangUp = new AbortController();
  const response = await fetch(client.url + path, {
    headers: { ...client.headers, ...headers },
    signal: hangUp.signal,
  });
  assert(response.ok, `${path} gave ${response.status}`);
  if (!response.body) return;
  let fields = {};
  try {
    for await (const line of createInterface(Readable.fromWeb(response.body).on('error', () => {})).on(
      'error',
      () => {},
    )) {
      const [, name, value] = /^(\w*): (.*)$/.exec(line) ?? [];
      if (line) fields[name || 'comment'] = value;
      if (line) continue;
      if (fields.comment) yield fields;
      if (fields.event) {
        const event = { id: Number(fields.id), event: fields.event, data: JSON.parse(fields.data) };
        checkEvent(path, event);
        yield event;
      }
      fields = {};
    }
  } finally {
    hangUp.abort();
  }
}

/** The events up to the first that passes `isLast`, or to the end of the stream. */
export async function readEvents(client, path, { headers, isLast = () => false } = {}) {
  const events = [];
  for await (const event of eventsAt(client, path, headers)) {
    if (event.event) events.push(event);
    if (isLast(event)) break;
  }
  return events;
}
