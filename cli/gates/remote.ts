import { openAsBlob } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildReply } from '../../schemas/generated/gates/builds.js';
import type { GateReply, GateRequest } from '../../schemas/generated/gates/gates.js';
import { CodedError } from '../../services/platform/errors.js';
import { buildFilesUnder } from '../local-files.js';
import { baseUrlOf, serverClient, type ServerClient } from '../server-client.js';
import type { GateOptions } from './options.js';
import type { Decided } from './output.js';

const POLL_MS = 500;

/** Uploads a build, and has the server gate it against a branch. */
export async function remoteGate(
  baselineBranch: string,
  path: string,
  options: GateOptions & Pick<GateRequest, 'rules'>,
  apiKey?: string,
): Promise<Decided> {
  const { server = '', workspace = 'default-workspace', commit, branch, label } = options;
  if (!commit || !branch)
    throw new CodedError('invalid_request', 'With --server, say what the build is: --commit and --branch.');
  if (options.paired)
    throw new CodedError(
      'invalid_request',
      'Runs cannot be paired with a branch. Leave out --paired or --server.',
    );
  if (options.pack)
    throw new CodedError('invalid_request', 'The server uses its own Skills. Leave out --pack or --server.');
  const base = `/api/workspaces/${encodeURIComponent(workspace)}`;
  const call: ServerClient = (route, options) => serverClient(server, apiKey)(base + route, options);

  const form = new FormData();
  for (const [name, value] of Object.entries({ commit, branch, label })) if (value) form.append(name, value);
  for await (const file of buildFilesUnder(path))
    form.append('file', await openAsBlob(file.path), file.filename);
  const { build } = (await (await call('/builds', { method: 'POST', body: form })).json()) as BuildReply;
  console.error(`Uploaded ${build.id}`);

  const request: GateRequest = {
    baseline: { branch: baselineBranch, benchmark: options.baselineBenchmark },
    candidate: { buildId: build.id, benchmark: options.candidateBenchmark },
    package: options.package,
    rules: options.rules,
  };
  const headers = { prefer: 'respond-async' };
  let { gate } = (await (
    await call('/gates', { method: 'POST', headers, json: request })
  ).json()) as GateReply;
  while (!gate.verdict) {
    await sleep(POLL_MS);
    ({ gate } = (await (await call(`/gates/${gate.id}`)).json()) as GateReply);
  }
  if (gate.status === 'failed' || gate.status === 'cancelled') {
    throw new CodedError('unhandled_error', `The gate ended as ${gate.status}. ${gate.summary}`);
  }
  const reportRoute = `/gates/${gate.id}/report`;
  console.error(`The report is at ${baseUrlOf(server)}${base}${reportRoute}`);
  return {
    gate: { ...gate, verdict: gate.verdict, summary: gate.summary ?? '' },
    skipped: build.skipped,
    page: async () => (await call(reportRoute)).text(),
  };
}
