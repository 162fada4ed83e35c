import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AGENT, ask } from './agent.js';
import { readEvents } from './runs.js';
import { launchTrace } from './scenes.js';
import { succeed } from './teams.js';

export const EVOLUTION = '/api/admin/self-evolution';
export const SWITCHED_ON = { SELF_EVOLUTION_ENABLED: 'true', SELF_EVOLUTION_APPLY: 'true' };
export const ABOUT_STARTUP = 'Why is startup slow?';
export const SHALLOW = { rating: 'negative', dimensions: ['missed_root_cause'] };
const LIKED = { rating: 'positive' };

/** A launch. A second later the main thread waits `lockMs` for a lock, of which the launch shows nothing. */
export const launchThenLock = (lockMs, variant = 0) =>
  launchTrace({}, ({ app }) => {
    const owner = app.thread('db-writer');
    app.main.slice('idle', 2000 + variant, 1);
    if (lockMs > 0)
      app.main.slice(`Lock contention on a monitor lock (owner tid: ${owner.tid})`, 1000, lockMs);
  });

/** Asks in a new session, and rates the answer. */
export async function rate(client, request, rating) {
  const run = await ask(client, request);
  return { ...run, feedback: await succeed(client.post(`${AGENT}/${run.sessionId}/feedback`, rating)) };
}

/**
 * Eight rated runs on four traces: three complaints about startup answers, four liked answers to `liked` on the first
 * of those traces, and one liked startup answer on a trace with no lock.
 */
export async function giveFeedback(
  client,
  { lockMs = [400, 300, 200], liked = 'Any lock contention?', complaint = SHALLOW } = {},
) {
  const traceIds = [];
  for (const [variant, ms] of [...lockMs, 0].entries())
    traceIds.push((await client.upload(launchThenLock(ms, variant))).id);
  const complaints = [];
  for (const traceId of traceIds.slice(0, 3))
    complaints.push(await rate(client, { traceId, query: ABOUT_STARTUP }, complaint));
  const praise = await Promise.all([
    rate(client, { traceId: traceIds[3], query: ABOUT_STARTUP }, LIKED),
    ...Array.from({ length: 4 }, () => rate(client, { traceId: traceIds[0], query: liked }, LIKED)),
  ]);
  return { traceIds, complaints, praise };
}

/** Runs a curation to its end. */
export async function curate(client) {
  const { operationId } = await succeed(client.post(`${EVOLUTION}/operations/curation`));
  const events = await readEvents(client, `${EVOLUTION}/operations/${operationId}/events`);
  const { proposalId, diagnosticCodes } = events.at(-1).data;
  return { operationId, events, proposalId, diagnosticCodes, path: `${EVOLUTION}/proposals/${proposalId}` };
}

export async function gateAcceptAndApply(client, path, actionId = 'the-first-apply') {
  await succeed(client.post(`${path}/gate`));
  await succeed(client.post(`${path}/accept`));
  return succeed(client.post(`${path}/apply`, { actionId }));
}

/** The command of a copy of this package, with another version and one Skill renamed. */
export function nextRelease(t, version, oldName, newName) {
  const from = join(import.meta.dirname, '../..');
  const to = mkdtempSync(join(tmpdir(), 'tracehound-release-'));
  t.teardown(() => rmSync(to, { recursive: true }));
  for (const name of ['dist', 'skills', 'strategies'])
    cpSync(join(from, name), join(to, name), { recursive: true });
  for (const name of ['node_modules', 'vendor', 'schemas', 'LICENSE'])
    symlinkSync(join(from, name), join(to, name));
  const manifest = JSON.parse(readFileSync(join(from, 'package.json'), 'utf8'));
  writeFileSync(join(to, 'package.json'), JSON.stringify({ ...manifest, version }));
  const files = ['skills', 'strategies'].flatMap((name) =>
    readdirSync(join(to, name), { recursive: true }).map((path) => join(name, path)),
  );
  for (const path of files.filter((path) => /\.(yaml|md)$/.test(path))) {
    const text = readFileSync(join(to, path), 'utf8');
    rmSync(join(to, path));
    writeFileSync(join(to, path.replace(oldName, newName)), text.replaceAll(oldName, newName));
  }
  return join(to, 'dist/bin/tracehound.js');
}
