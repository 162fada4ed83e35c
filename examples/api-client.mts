// Uploads two folders of launches, measures them in a batch, compares two, and gates one folder against the other.
import { openAsBlob, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import createClient from 'openapi-fetch';
import type { components, paths } from './tracehound.mjs';

const [app, before, after] = process.argv.slice(2);
const client = createClient<paths>({
  baseUrl: process.env.TRACEHOUND_URL,
  headers: { authorization: `Bearer ${process.env.TRACEHOUND_KEY}` },
});
const path = { workspaceId: process.env.TRACEHOUND_WORKSPACE ?? 'default-workspace' };

function dataOf<Data>(reply: { data?: Data; error?: components['schemas']['Failure'] }): Data {
  if (reply.data) return reply.data;
  throw new Error(`${reply.error?.code}: ${reply.error?.error}`);
}

async function upload(folder: string): Promise<string[]> {
  const ids = [];
  for (const name of readdirSync(folder).filter((name) => /\.(pftrace|perfetto-trace)$/.test(name))) {
    const content = await openAsBlob(join(folder, name));
    const reply = await client.POST('/api/workspaces/{workspaceId}/traces/upload', {
      params: { path },
      body: { file: name },
      bodySerializer({ file }) {
        const form = new FormData();
        form.append('file', content, file);
        return form;
      },
    });
    ids.push(dataOf(reply).trace.id);
  }
  console.log(`Uploaded ${ids.length} traces from ${basename(folder)}`);
  return ids;
}

const baseline = await upload(before);
const candidate = await upload(after);

const { run } = dataOf(
  await client.POST('/api/workspaces/{workspaceId}/batch-traces', {
    params: { path },
    body: { skillId: 'startup_analysis', traceIds: [...baseline, ...candidate], params: { package: app } },
  }),
);
console.log(`Batch: ${run.status}, with ${run.perTrace.length} traces`);

const { comparison } = dataOf(
  await client.POST('/api/workspaces/{workspaceId}/batch-traces/{runId}/comparisons', {
    params: { path: { ...path, runId: run.id } },
    body: {
      ordinals: [0, baseline.length],
      metricKeys: ['startup.first_frame_ms', 'startup.fully_drawn_ms'],
    },
  }),
);
for (const { label, unit, deltas } of comparison.result.matrix.rows)
  console.log(`Comparison: ${label} changed by ${deltas[0].deltaValue?.toFixed(1)} ${unit}`);

const { gate } = dataOf(
  await client.POST('/api/workspaces/{workspaceId}/gates', {
    params: { path },
    body: { baseline: { traceIds: baseline }, candidate: { traceIds: candidate }, package: app },
  }),
);
console.log(`Gate: ${gate.summary}`);
process.exitCode = gate.verdict === 'pass' ? 0 : 1;
