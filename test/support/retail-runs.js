// Runs on a retail phone's trace that lacks the data, so that the Skills advise what to record.
import { ask } from './agent.js';
import { silentApp } from './blocking-scenes.js';
import { runBatch } from './runs.js';
import { APP } from './scenes.js';
import { SystemTrace } from './system-events.js';

const trace = new SystemTrace(1000);
trace.packet({ 45: { 2: 'google/oriole/oriole:14/UQ1A/1:user/release-keys' } });
trace.process(APP).main.slice('work', 1, 1);
export const RETAIL_TRACE = trace.build();

/** Returns the runs' ids by name. The server must have no model. */
export async function runOnRetailPhone(server) {
  const { id: traceId } = await server.upload(RETAIL_TRACE);
  const batch = async (skillId, params) => (await runBatch(server, [traceId], { skillId, params })).id;
  const range = { start_ts: String(trace.ns(1)), end_ts: String(trace.ns(2)) };
  return {
    'retail-batch': await batch('network_analysis'),
    'retail-storage': await batch('block_io_analysis', { package: APP, ...range }),
    'retail-answer': (await ask(server, { traceId, query: 'How much does it download?' })).runId,
    'retail-storage-answer': (await ask(server, { traceId, query: 'Is there too much IO?' })).runId,
  };
}

export const SILENT_TRACE = silentApp({ isSystemTraced: true }).build();

/** The same on a trace whose app wrote no slice, of which release 0.1.0 said that it had no collections. */
export async function runOnSilentApp(server) {
  const { id: traceId } = await server.upload(SILENT_TRACE);
  const collections = { skillId: 'gc_analysis', params: { package: APP } };
  return {
    'silent-batch': (await runBatch(server, [traceId], collections)).id,
    'silent-answer': (await ask(server, { traceId, query: 'How much memory does it use?' })).runId,
  };
}
