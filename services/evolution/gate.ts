import type {
  PairedReplay,
  Proposal,
  ProposalCheck,
  ProposalGateResult,
} from '../../schemas/generated/evolution.js';
import type { Actor } from '../access/index.js';
import { refuseIf } from '../agent/index.js';
import { requireAi } from '../platform/ai-policy.js';
import type { Tx } from '../platform/db/database.js';
import type { ErrorCode } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { findRun, hasEnded, hold, type NewEvent, type RunContext, type RunHandler } from '../runs/index.js';
import { isCase, ratedRuns, type Case, type RatedRun } from './cases.js';
import { CHECKS } from './checks.js';
import { within } from './deadline.js';
import { currentStanding, type Dependencies } from './dependencies.js';
import { generationOf, type Standing } from './overlays.js';
import {
  findProposal,
  lockWorkspace,
  sealed,
  toProposal,
  updateProposal,
  type ProposalRow,
} from './proposals.js';
import { judge, POLICY, replay } from './replay.js';
import { gateCases, SPLIT_SIZES } from './splits.js';
import { requireEnabled } from './switches.js';

declare module '../platform/db/stored.js' {
  interface RunKinds {
    proposal_gate: {
      input: { proposalId: string };
      events:
        ['case_replayed', { replay: PairedReplay }] | ['gate_decided', { verdict: ProposalCheck['verdict'] }];
    };
  }
}

const PROPOSAL_GATE = 'proposal_gate';

export async function isBeingGated(tx: Tx, { gate_session }: ProposalRow): Promise<boolean> {
  const run = gate_session && (await findRun(tx, PROPOSAL_GATE, gate_session.attemptId));
  return Boolean(run && !hasEnded(run));
}

function casesFor(rated: RatedRun[], { draft, trained_on }: ProposalRow): [PairedReplay['split'], Case][] {
  const splits = gateCases(rated.filter(isCase), draft.change, trained_on);
  refuseIf(
    splits.validation.length === 0,
    'paired_replay_cases_unavailable',
    'The gate needs rated runs that the change would touch, on two traces that curation did not use, one of them rated negative. Rate more runs.',
  );
  return (['validation', 'holdout'] as const).flatMap((split) =>
    splits[split].map((one): [typeof split, Case] => [split, one]),
  );
}

export function gateJob(dependencies: Dependencies): RunHandler<typeof PROPOSAL_GATE> {
  const { db } = dependencies;

  async function replayPairs(
    context: RunContext<NewEvent<typeof PROPOSAL_GATE>>,
    row: ProposalRow,
    standing: Standing,
    signal: AbortSignal,
  ) {
    const { actor, run } = context;
    const cases = casesFor(await db.scoped(actor, ratedRuns), row);
    refuseIf(
      run.attempt > 1 && cases.some(([, { setup }]) => setup.pin),
      'self_evolution_gate_interrupted',
      'The server stopped during this gate. It was not repeated, so that the model is not paid twice. Gate again.',
    );
    const { catalog, generation } = standing;
    const both = [generation, generationOf(catalog, [...generation.changes, row.draft.change])];
    const pairs: PairedReplay[] = [];
    const traceIds = cases.flatMap(([, { traceId, setup }]) => [traceId, setup.referenceTraceId]);
    await db.scoped(actor, (tx) => hold(tx, context.run.id, { traceIds }));
    for (const [split, one] of cases) {
      const outcome = await replay(dependencies, actor, one, standing, both, signal).then(
        ([baseline, candidate]) => ({ baseline, candidate }),
        (error: unknown) => {
          if (!(error instanceof CodedError) || signal.aborted || error.code === 'shutting_down') throw error;
          return { errorCode: error.code };
        },
      );
      const pair = { runId: one.runId, split, ...outcome };
      pairs.push(pair);
      await context.emit('case_replayed', { replay: pair });
    }
    return pairs;
  }

  return (context, { proposalId }) =>
    within(POLICY.gateMs, context, async (signal) => {
      const { actor, run } = context;
      const row = await db.scoped(actor, (tx) => findProposal(tx, proposalId));
      const standing = await currentStanding(dependencies, actor);
      const draftContentHash = fingerprint(row.draft);
      const checks: ProposalCheck[] = [];
      let replays: PairedReplay[] = [];

      for (const [gateId, check] of [...Object.entries(CHECKS), ['paired_replay', undefined] as const]) {
        const startedAt = Date.now();
        let outcome: Pick<ProposalCheck, 'verdict' | 'reasonCodes'> = { verdict: 'not_run', reasonCodes: [] };
        if (checks.every(({ verdict }) => verdict === 'passed')) {
          const reason = check?.(toProposal(row), standing);
          if (check) outcome = { verdict: reason ? 'failed' : 'passed', reasonCodes: reason ? [reason] : [] };
          else outcome = judge((replays = await replayPairs(context, row, standing, signal)));
        }
        const evidenceContentHashes = check ? [draftContentHash] : replays.map(fingerprint);
        checks.push({ gateId, ...outcome, evidenceContentHashes, durationMs: Date.now() - startedAt });
      }

      const overallVerdict = checks.find(({ verdict }) => verdict !== 'passed')?.verdict ?? 'passed';
      const result: ProposalGateResult = sealed({
        schemaVersion: 1 as const,
        proposalId,
        draftContentHash,
        overallVerdict,
        checks,
        replays,
        gateAttemptId: run.id,
        gateAttemptOrdinal: row.gate_session?.ordinal ?? 1,
        gatePolicyFingerprint: fingerprint([POLICY, SPLIT_SIZES, Object.keys(CHECKS)]),
        startedAt: run.created_at.toISOString(),
        completedAt: new Date().toISOString(),
        pairedGateVerdict: checks.at(-1)?.verdict ?? 'not_run',
      });
      await context.finish('completed', async (tx) => {
        await lockWorkspace(tx);
        refuseIf(
          (await findProposal(tx, proposalId)).status !== 'draft',
          'curation_gate_result_revision_conflict',
          'The proposal was rejected during its gate.',
        );
        await updateProposal(tx, proposalId, {
          status: overallVerdict === 'passed' ? 'gated' : 'draft',
          gate_result: JSON.stringify(result),
        });
        return [['gate_decided', { verdict: overallVerdict }]];
      });
      return 'completed' as const;
    });
}

export async function gate(
  { config, db, runs }: Dependencies,
  actor: Actor,
  proposalId: string,
): Promise<Proposal> {
  requireEnabled(config);
  const before = await db.scoped(actor, (tx) => findProposal(tx, proposalId));
  if (before.status === 'gated') return toProposal(before);
  requireAi(config.ai, 'agent_analyze');

  const onCreate = async (tx: Tx, attemptId: string): Promise<void> => {
    await lockWorkspace(tx);
    const row = await findProposal(tx, proposalId);
    refuseIf(
      row.status !== 'draft',
      'curation_proposal_not_gateable',
      `Only a draft can be gated. This is ${row.status}.`,
    );
    refuseIf(
      await isBeingGated(tx, row),
      'curation_proposal_not_gateable',
      'It is being gated. Wait for the result.',
    );
    const ordinal = (row.gate_session?.ordinal ?? 0) + 1;
    const session = { attemptId, ordinal, proposalId, startedAt: new Date().toISOString() };
    await updateProposal(tx, proposalId, { gate_session: JSON.stringify(session), gate_result: null });
  };
  const input = { proposalId };
  const runId = await runs.start(
    actor,
    { kind: PROPOSAL_GATE, input, request: input, onCreate },
    { isAsync: false },
  );
  return db.scoped(actor, async (tx) => {
    const error = (await findRun(tx, PROPOSAL_GATE, runId))?.error;
    if (error) throw new CodedError(error.code as ErrorCode, error.message);
    return toProposal(await findProposal(tx, proposalId));
  });
}
