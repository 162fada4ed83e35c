import { readEvents, WORKSPACE } from './runs.js';
import { succeed } from './teams.js';

export const AGENT = `${WORKSPACE}/agent`;

/** Asks a question and reads its stream to the end. `result` is the data of `analysis_completed`. */
export async function ask(client, request, base = AGENT) {
  const started = await succeed(client.post(`${base}/analyze`, request));
  const events = await readEvents(client, `${base}/runs/${started.runId}/stream`);
  return { ...started, events, result: dataOf(events, 'analysis_completed')[0] };
}

export const dataOf = (events, type) =>
  events.filter(({ event }) => event === type).map(({ data }) => data.data ?? data);

/** The citation of a cell in a tool's result, as a model would write it. */
export function cite(toolResult, column, row = 0) {
  const { tables = [JSON.parse(toolResult)] } = JSON.parse(toolResult);
  return `[${tables.find(({ columns }) => columns.includes(column)).id}:${row}:${column}]`;
}
