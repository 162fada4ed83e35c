import { readEvents, WORKSPACE } from './runs.js';
import { succeed } from './teams.js';

export const AGENT = `${WORKSPACE}/agent`;

export const dataOf = (events, type) =>
  events.filter(({ event }) => event === type).map(({ data }) => data.data ?? data);

/** Reads a run's stream to the end. `result` is the data of `analysis_completed`. */
export async function follow(client, started, base = AGENT) {
  const events = await readEvents(client, `${base}/runs/${started.runId}/stream`);
  return { ...started, events, result: dataOf(events, 'analysis_completed')[0] };
}

export const ask = async (client, request, base = AGENT) =>
  follow(client, await succeed(client.post(`${base}/analyze`, request)), base);

/** One turn of a conversation, to its end. */
export async function converse(client, request) {
  const started = await succeed(client.post(`${AGENT}/conversation`, request));
  const events = await readEvents(
    client,
    `${AGENT}/conversation/${started.sessionId}/stream?runId=${started.runId}`,
  );
  return { ...started, events, outcome: events.at(-1).data.outcome };
}

/** The citation of a cell in a tool's result, as a model would write it. */
export function cite(toolResult, column, row = 0) {
  const { tables = [JSON.parse(toolResult)] } = JSON.parse(toolResult);
  return `[${tables.find(({ columns }) => columns.includes(column)).id}:${row}:${column}]`;
}

/** The events that end a run. There must be one. */
export const endingsOf = (events) =>
  events
    .map(({ event }) => event)
    .filter((event) => /^(analysis_completed|analysis_cancelled|error)$/.test(event));
