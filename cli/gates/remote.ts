import { openAsBlob } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildReply } from '../../schemas/generated/gates/builds.js';
import type { GateReply, GateRequest } from '../../schemas/generated/gates/gates.js';
import { CodedError } from '../../services/platform/errors.js';
import type { Identity } from '../ci/identity.js';
import { buildFilesWith } from '../local-files.js';
import { serverClient, type ServerClient } from '../server-client.js';
import { pageOn } from '../server-options.js';
import { plain } from '../terminal.js';
import type { GateOptions } from './options.js';
import { measuredIn, type Decided } from './output.js';

const POLL_MS = 500;
const MAX_LINE_CHARS = 255;

/** A commit's texts are not the user's input, so what the server would refuse is mended. */
const oneLine = (text = ''): string => [...plain(text).trim()].slice(0, MAX_LINE_CHARS).join('');

function fieldsOf(
  { commit, branch, ancestors, committedAt = '', author, subject, url }: Identity,
  label?: string,
) {
  const time = Date.parse(committedAt);
  return {
    commit,
    branch,
    label,
    ancestors: ancestors.join(' '),
    committedAt: time >= 0 ? new Date(time).toISOString() : undefined,
    author: oneLine(author),
    subject: oneLine(subject),
    url: url && /^https?:\/\/\S+$/.test(url) ? url : undefined,
  };
}

/** Uploads a build, and has the server gate it against a branch. */
export async function remoteGate(
  baselineBranch: string,
  path: string,
  identity: Identity,
  options: GateOptions,
  apiKey?: string,
): Promise<Decided> {
  const { server = '', workspace = 'default-workspace' } = options;
  const base = `/api/workspaces/${encodeURIComponent(workspace)}`;
  const call: ServerClient = (route, options) => serverClient(server, apiKey)(base + route, options);

  const form = new FormData();
  for (const [name, value] of Object.entries(fieldsOf(identity, options.label)))
    if (value) form.append(name, value);
  for await (const file of buildFilesWith(path, options.mapping))
    form.append(file.isMapping ? 'mapping' : 'file', await openAsBlob(file.path), file.filename);
  const { build } = (await (await call('/builds', { method: 'POST', body: form })).json()) as BuildReply;
  console.error(`Uploaded ${build.id}`);

  const request: GateRequest = {
    baseline: { branch: baselineBranch, at: identity.base, benchmark: options.baselineBenchmark },
    candidate: { buildId: build.id, benchmark: options.candidateBenchmark },
    package: options.package,
    rules: options.rule,
    budgets: options.budgets,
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
  const reportUrl = pageOn(server, gate.url);
  console.error(`The report is at ${plain(reportUrl)}`);
  return {
    gate: { ...gate, verdict: gate.verdict, summary: gate.summary ?? '' },
    skipped: build.skipped,
    measured: measuredIn(build, options),
    reportUrl,
    page: async () => (await call(`/gates/${gate.id}/report`)).text(),
  };
}
