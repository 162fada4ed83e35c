import { openAsBlob } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildReply } from '../schemas/generated/builds.js';
import type { Failure } from '../schemas/generated/common.js';
import type { GateReply, GateRequest } from '../schemas/generated/gates.js';
import { CodedError, messageOf } from '../services/platform/errors.js';
import type { Decided, GateOptions } from './gate.js';
import { filesUnder } from './local-build.js';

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
  const base = `${server.replace(/\/+$/, '')}/api/workspaces/${encodeURIComponent(workspace)}`;

  async function call(
    route: string,
    init: RequestInit & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const headers = { ...init.headers, ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    const response = await fetch(base + route, { ...init, headers }).catch((error: Error) => {
      throw new CodedError(
        'invalid_configuration',
        `Cannot reach ${server}: ${messageOf(error.cause ?? error)}.`,
      );
    });
    if (response.ok) return response;
    const failure = (await response.json().catch(() => ({}))) as Partial<Failure>;
    const hint = response.status === 401 ? ' Set SMARTPERFETTO_API_KEY.' : '';
    throw new CodedError(
      'invalid_request',
      `${server} answered ${response.status}: ${failure.error ?? response.statusText}${hint}`,
    );
  }

  const form = new FormData();
  for (const [name, value] of Object.entries({ commit, branch, label })) if (value) form.append(name, value);
  for (const file of await filesUnder(path)) form.append('file', await openAsBlob(file.path), file.filename);
  const { build } = (await (await call('/builds', { method: 'POST', body: form })).json()) as BuildReply;
  console.error(`Uploaded ${build.id}`);

  const request: GateRequest = {
    baseline: { branch: baselineBranch, benchmark: options.baselineBenchmark },
    candidate: { buildId: build.id, benchmark: options.candidateBenchmark },
    package: options.package,
    rules: options.rules,
  };
  const headers = { 'content-type': 'application/json', prefer: 'respond-async' };
  let { gate } = (await (
    await call('/gates', { method: 'POST', headers, body: JSON.stringify(request) })
  ).json()) as GateReply;
  while (!gate.verdict) {
    await sleep(POLL_MS);
    ({ gate } = (await (await call(`/gates/${gate.id}`)).json()) as GateReply);
  }
  if (gate.status === 'failed' || gate.status === 'cancelled') {
    throw new CodedError('unhandled_error', `The gate ended as ${gate.status}. ${gate.summary}`);
  }
  const reportRoute = `/gates/${gate.id}/report`;
  console.error(`The report is at ${base}${reportRoute}`);
  return {
    gate: { ...gate, verdict: gate.verdict, summary: gate.summary ?? '' },
    skipped: build.skipped,
    page: async () => (await call(reportRoute)).text(),
  };
}
