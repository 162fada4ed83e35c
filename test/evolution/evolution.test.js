import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { AGENT, ask } from '../support/agent.js';
import {
  ABOUT_STARTUP,
  curate,
  EVOLUTION,
  gateAcceptAndApply,
  giveFeedback,
  launchThenLock,
  nextRelease,
  SWITCHED_ON,
} from '../support/evolution.js';
import { readEvents } from '../support/runs.js';
import { serverStarter, startServer } from '../support/server.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';

const LOCKS = 'lock_contention_analysis';
const refusal = async (reply) => [(await reply).status, (await reply).body.code];
const categories = ({ result }) => result.findings.map(({ category }) => category);

t.test(
  'feedback becomes an overlay that changes the next run, outlasts a restart and an upgrade, and is reverted',
  async (t) => {
    const start = await serverStarter(t);
    // The embedded database takes one process.
    const replicas = await Promise.all(
      (process.env.TEST_DATABASE_URL ? [1, 2] : [1]).map(() => start(SWITCHED_ON)),
    );
    let [server] = replicas;
    const other = replicas.at(-1);
    const get = (path) => succeed(server.get(EVOLUTION + path));
    t.hasStrict(await curate(server), {
      proposalId: undefined,
      diagnosticCodes: ['curation_threshold_not_met'],
    });
    const { complaints, praise } = await giveFeedback(server);
    const unseen = { traceId: (await server.upload(launchThenLock(777))).id, query: ABOUT_STARTUP };
    const before = await ask(server, unseen);
    t.notMatch(before.result.conclusion, /777/);

    const { operationId, events, proposalId, path } = await curate(server);
    t.strictSame(
      events.map(({ id, event, data }) => [id, data.sequence, event, data.stage]),
      [
        [1, 1, 'started', 'queued'],
        [2, 2, 'progress', 'loading_feedback'],
        [3, 3, 'progress', 'curating'],
        [4, 4, 'completed', 'completed'],
      ],
    );
    t.strictSame(
      await readEvents(other, `${EVOLUTION}/operations/${operationId}/events`),
      events,
      'replayed',
    );
    t.equal((await curate(server)).proposalId, proposalId, 'the same feedback gives the same draft');
    const { proposals } = await get('/proposals');
    t.hasStrict(
      { count: proposals.length, first: proposals[0] },
      {
        count: 1,
        first: {
          status: 'draft',
          change: { skillId: 'startup_analysis', followUp: LOCKS },
          evidence: {
            negativeRunIds: complaints.map(({ runId }) => runId),
            labeledCount: 8,
            distinctTraceCount: 4,
          },
        },
      },
    );
    t.strictSame(await refusal(server.post(`${path}/accept`)), [409, 'proposal_not_eligible_for_acceptance']);
    t.strictSame(await refusal(server.post(`${path}/export`)), [409, 'proposal_gate_qualification_missing']);

    const gated = await succeed(server.post(`${path}/gate`));
    t.hasStrict(gated, { status: 'gated', revision: 2, pairedGateVerdict: 'passed' });
    t.strictSame(
      gated.gateResult.replays.map(({ runId, split, baseline, candidate }) => [
        runId,
        split,
        candidate.citedFindings > baseline.citedFindings,
      ]),
      [
        [complaints[2].runId, 'validation', true],
        [complaints[1].runId, 'validation', true],
        [praise[0].runId, 'holdout', false],
      ],
      'the complaint that curation looked at is left out',
    );
    t.strictSame(await succeed(server.post(`${path}/gate`)), gated);
    const applying = { actionId: 'apply-0001' };
    t.strictSame(await refusal(server.post(`${path}/apply`, applying)), [
      409,
      'proposal_not_eligible_for_apply',
    ]);
    await succeed(server.post(`${path}/accept`));
    t.equal(
      (await ask(other, unseen)).result.conclusion,
      before.result.conclusion,
      'nothing changes before apply',
    );

    t.strictSame(await refusal(server.post(`${path}/apply`, { actionId: 'short' })), [
      400,
      'self_evolution_action_id_invalid',
    ]);
    const [applied, again] = await Promise.all(
      [server, other].map((one) => succeed(one.post(`${path}/apply`, applying))),
    );
    t.strictSame(again, applied);
    t.strictSame(await refusal(server.post(`${path}/revert`, applying)), [
      409,
      'self_evolution_action_id_reused',
    ]);
    const after = await ask(other, unseen);
    t.match(after.result.conclusion, /777/);
    t.ok(categories(after).includes(LOCKS));
    t.equal(after.result.claimVerificationResult.unsupportedClaimCount, 0);

    for (const one of replicas) await one.stop('SIGKILL');
    server = await start(SWITCHED_ON, nextRelease(t, '99.0.0', LOCKS, 'lock_analysis'));
    const { report } = await get('/reconciliation');
    t.hasStrict(report, {
      byActivationState: { quarantined: applied.overlayIds },
      issues: [{ kind: 'orphan', reasonCode: 'base_missing' }],
    });
    t.match(report.currentBuildIdentity, /^99\.0\.0\+/);
    t.not(report.previousBuildIdentity, report.currentBuildIdentity);
    t.hasStrict((await get('/overview')).warnings, [{ code: 'base_missing' }]);
    t.equal(
      (await ask(server, unseen)).result.conclusion,
      before.result.conclusion,
      'the upgrade renamed its Skill',
    );

    await server.stop();
    server = await start.here(SWITCHED_ON);
    const restarted = await ask(server, unseen);
    t.equal(restarted.result.conclusion, after.result.conclusion);
    t.hasStrict(await get('/overview'), {
      proposalCounts: { applied: 1, draft: 0 },
      overlayCounts: { total: 1, effective: 1 },
      generationHead: { publishedGeneration: applied.generation, fence: 3 },
    });
    t.hasStrict((await get('/reconciliation')).report, { byBaseRelation: { unchanged: applied.overlayIds } });
    await succeed(server.post(`${AGENT}/${restarted.sessionId}/feedback`, { rating: 'positive' }));
    t.hasStrict((await succeed(server.get('/api/admin/self-improve/metrics'))).feedback, {
      total: { positive: 6, negative: 3 },
      byDimension: { missed_root_cause: 3 },
      byInjection: { [gated.change.id]: { positive: 1, negative: 0 } },
      byGeneration: {
        [gated.expectedOverlayGeneration]: { positive: 5, negative: 3 },
        [applied.generation]: { positive: 1, negative: 0 },
      },
    });

    const reverted = await succeed(server.post(`${path}/revert`, { actionId: 'revert-0001' }));
    t.hasStrict(reverted, { ordinal: 2, proposalRevision: 5, generation: gated.expectedOverlayGeneration });
    t.equal((await ask(server, unseen)).result.conclusion, before.result.conclusion);
    t.strictSame((await succeed(server.get(path))).appliedRevisions, [applied, reverted]);
    t.hasStrict((await get('/overlays')).overlays, [
      { activationState: 'disabled', effectiveEnabled: false },
    ]);
    t.strictSame(await refusal(server.post(`${path}/revert`, { actionId: 'revert-0002' })), [
      409,
      'proposal_not_eligible_for_revert',
    ]);
    t.strictSame(
      (await curate(server)).diagnosticCodes,
      ['proposal_not_generated'],
      'it is not proposed again',
    );
  },
);

t.test('the switches fail closed, and a bundle holds no ids', async (t) => {
  const server = await startServer(t);
  // Settings are read at each request, which spares a server for each combination.
  const { config } = server.services;
  const overview = () => succeed(server.get(`${EVOLUTION}/overview`));
  const action = { actionId: 'some-action' };
  t.hasStrict(await overview(), { config: { enabled: false, applyEnabled: false }, generationHead: null });
  for (const step of ['gate', 'accept', 'reject', 'export', 'apply', 'revert']
    .map((name) => `proposals/any/${name}`)
    .concat('operations/curation'))
    t.strictSame(
      await refusal(server.post(`${EVOLUTION}/${step}`, action)),
      [503, 'self_evolution_disabled'],
      step,
    );

  const { traceIds, complaints, praise } = await giveFeedback(server);
  config.evolution.enabled = true;
  const { path } = await curate(server);
  t.strictSame(await refusal(server.post(`${path}/apply`, action)), [503, 'self_evolution_apply_disabled']);

  config.evolution.applyEnabled = true;
  const { dataDir } = config;
  const scratch = join(import.meta.dirname, '../../.tap');
  mkdirSync(scratch, { recursive: true });
  const insidePackage = mkdtempSync(join(scratch, 'data-'));
  t.teardown(() => rmSync(insidePackage, { recursive: true }));
  for (const [folder, reason] of [
    [insidePackage, 'data_root_inside_package'],
    [join(dataDir, 'absent'), 'data_root_not_writable'],
  ]) {
    config.dataDir = folder;
    t.strictSame(await refusal(server.post(`${path}/apply`, action)), [
      503,
      'self_evolution_persistence_unavailable',
    ]);
    t.hasStrict(await overview(), {
      config: { applyEnabled: false },
      persistence: { reason },
      errors: [{ code: 'apply_requires_persistent_user_data' }],
    });
  }
  config.dataDir = dataDir;

  await gateAcceptAndApply(server, path);
  const exported = await succeed(server.post(`${path}/export`));
  const archive = readFileSync(join(dataDir, exported.dataPath));
  t.equal(createHash('sha256').update(archive).digest('hex'), exported.archiveContentHash);
  const bundle = gunzipSync(archive).toString();
  t.strictSame(
    JSON.parse(bundle).entries.map(({ path }) => path),
    ['gate-summary.json', 'manifest.json', 'proposal.json'],
  );
  t.strictSame(exported.bundle, JSON.parse(bundle));
  t.match(bundle, LOCKS);
  const ids = [...complaints, ...praise].flatMap(({ runId, sessionId }) => [runId, sessionId]);
  t.strictSame(
    [...ids, ...traceIds, ABOUT_STARTUP, 'default-', 'com.example'].filter((text) => bundle.includes(text)),
    [],
  );

  const [{ sessionId, feedback }] = complaints;
  const retraction = {
    eventKind: 'retracted',
    feedbackId: feedback.feedbackId,
    supersedesEventId: feedback.eventId,
  };
  await succeed(server.post(`${AGENT}/${sessionId}/feedback`, retraction));
  t.strictSame(await refusal(server.post(`${path}/export`)), [409, 'contribution_evidence_not_public']);

  const question = { traceId: traceIds[0], query: ABOUT_STARTUP };
  t.ok(categories(await ask(server, question)).includes(LOCKS));
  config.evolution.enabled = false;
  t.notOk(categories(await ask(server, question)).includes(LOCKS), 'switched off, runs ignore the overlay');
  t.hasStrict(await overview(), {
    overlayCounts: { effective: 0 },
    errors: [{ code: 'apply_requires_self_evolution_enabled' }],
  });
});
