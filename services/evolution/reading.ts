import type {
  EvolutionOverview,
  ImprovementMetrics,
  Overlay,
  OverlayCounts,
  Proposal,
  ProposalDetail,
  RatingCounts,
  Reconciliation,
} from '../../schemas/generated/evolution.js';
import type { Actor } from '../access/index.js';
import { groupBy } from '../platform/collections.js';
import type { Tx } from '../platform/db/database.js';
import { hasEnded } from '../runs/index.js';
import { isCase, ratedRuns, type RatedRun } from './cases.js';
import { currentStanding, type Dependencies } from './dependencies.js';
import { isBeingGated } from './gate.js';
import { retainedOperations } from './operations.js';
import { allProposals, findProposal, REVISION_AT, toProposal } from './proposals.js';
import { issuesIn, latestReconciliation } from './reconciliation.js';
import { NEEDS_PERSISTENCE, persistenceOf } from './switches.js';

export interface Reading {
  overview(actor: Actor): Promise<EvolutionOverview>;
  proposals(actor: Actor): Promise<Proposal[]>;
  proposal(actor: Actor, proposalId: string): Promise<ProposalDetail>;
  overlays(actor: Actor): Promise<Overlay[]>;
  reconciliation(actor: Actor): Promise<Reconciliation | null>;
  metrics(actor: Actor): Promise<Omit<ImprovementMetrics, 'success'>>;
}

const tally = (values: string[]): Record<string, number> =>
  Object.fromEntries([...groupBy(values, String)].map(([value, { length }]) => [value, length]));

const proposalCounts = async (tx: Tx): Promise<Record<string, number>> => ({
  ...Object.fromEntries(Object.keys(REVISION_AT).map((status) => [status, 0])),
  ...tally((await allProposals(tx)).map(({ status }) => status)),
});

const overlayCounts = (overlays: Overlay[]): OverlayCounts => ({
  total: overlays.length,
  effective: overlays.filter(({ effectiveEnabled }) => effectiveEnabled).length,
  byActivationState: tally(overlays.map(({ activationState }) => activationState)),
  byValidationState: tally(overlays.map(({ validationState }) => validationState)),
});

function ratings(runs: Pick<RatedRun, 'isNegative'>[]): RatingCounts {
  const negative = runs.filter(({ isNegative }) => isNegative).length;
  return { positive: runs.length - negative, negative };
}

function feedbackCounts(rated: RatedRun[]): ImprovementMetrics['feedback'] {
  const by = (keysOf: (manifest: NonNullable<RatedRun['manifest']>) => string[]) => {
    const pairs = rated.flatMap(({ manifest, isNegative }) =>
      (manifest ? keysOf(manifest) : []).map((key) => ({ key, isNegative })),
    );
    return Object.fromEntries(
      [...groupBy(pairs, ({ key }) => key)].map(([key, runs]) => [key, ratings(runs)]),
    );
  };
  return {
    total: ratings(rated),
    replayable: rated.filter(isCase).length,
    byDimension: tally(rated.flatMap(({ dimensions }) => dimensions)),
    byScene: by(({ sceneType }) => [sceneType]),
    bySkill: by(({ skills }) => skills.map(({ skillId }) => skillId)),
    byInjection: by(({ injections }) => injections),
    byGeneration: by(({ evolutionOverlayGeneration: id }) => (id ? [id] : [])),
  };
}

export function createReading(dependencies: Dependencies): Reading {
  const { config, db } = dependencies;
  const overlaysOf = async (actor: Actor): Promise<Overlay[]> =>
    (await currentStanding(dependencies, actor)).overlays;

  return {
    overlays: overlaysOf,

    proposals: async (actor) => (await db.scoped(actor, allProposals)).map(toProposal),

    reconciliation: async (actor) => (await db.scoped(actor, latestReconciliation))?.report ?? null,

    proposal: (actor, proposalId) =>
      db.scoped(actor, async (tx) => {
        const row = await findProposal(tx, proposalId);
        const { gate_session: session, gate_result: gateResult } = row;
        const progress = gateResult
          ? ({
              state: 'completed',
              verdict: gateResult.overallVerdict,
              completedAt: gateResult.completedAt,
              gateResult,
            } as const)
          : ({ state: (await isBeingGated(tx, row)) ? 'running' : 'abandoned' } as const);
        return {
          proposal: toProposal(row),
          latestGateAttempt: session && { session, ...progress },
          appliedRevisions: row.revisions,
        };
      }),

    async overview(actor) {
      const { enabled, applyEnabled } = config.evolution;
      const persistence = await persistenceOf(config);
      const overlays = await overlaysOf(actor);
      const obstacles = [
        ...(enabled
          ? []
          : [
              {
                code: 'apply_requires_self_evolution_enabled',
                message: 'Set SELF_EVOLUTION_ENABLED=true too.',
              },
            ]),
        ...(persistence.reason
          ? [{ code: 'apply_requires_persistent_user_data', message: NEEDS_PERSISTENCE }]
          : []),
      ];
      return db.scoped(actor, async (tx) => {
        const operations = await retainedOperations(tx);
        const { fence = 0, report = null } = (await latestReconciliation(tx)) ?? {};
        return {
          collectedAt: Date.now(),
          config: { enabled, applyEnabled: applyEnabled && obstacles.length === 0 },
          requestedConfig: { enabled, applyEnabled },
          persistence,
          proposalCounts: await proposalCounts(tx),
          overlayCounts: overlayCounts(overlays),
          generationHead: report && {
            scope: report.scope,
            candidateGeneration: report.candidateGeneration,
            publishedGeneration: report.publishedGeneration,
            fence,
            state: 'published',
          },
          latestReconciliation: report,
          operations: {
            running: operations.filter((run) => !hasEnded(run)).length,
            retained: operations.length,
          },
          l2Judge: { status: 'not_configured', reason: 'explicit_external_judge_consent_required' },
          warnings: issuesIn(overlays).map(({ reasonCode, message }) => ({ code: reasonCode, message })),
          errors: applyEnabled ? obstacles : [],
        };
      });
    },

    metrics: async (actor) => ({
      collectedAt: Date.now(),
      feedback: feedbackCounts(await db.scoped(actor, ratedRuns)),
      proposalCounts: await db.scoped(actor, proposalCounts),
      overlayCounts: overlayCounts(await overlaysOf(actor)),
    }),
  };
}
