import type { PairedReplay, ProposalVerdict, ReplayScore } from '../../schemas/generated/evolution.js';
import type { Actor } from '../access/index.js';
import {
  answer,
  findingsOf,
  Inquiry,
  strategiesFor,
  withOverlays,
  type Answer,
  type Generation,
  type Question,
} from '../agent/core/index.js';
import { openWorkbench } from '../agent/index.js';
import { distinct } from '../platform/collections.js';
import { CodedError } from '../platform/errors.js';
import type { ModelUsage } from '../platform/models/model.js';
import type { Case } from './cases.js';
import type { Dependencies } from './dependencies.js';
import type { Base } from './overlays.js';

export const POLICY = {
  verifiedRatioTolerance: 0.02,
  replayMs: 600_000,
  gateMs: 1_800_000,
};

/** A finding counts only if the answer rests on its Skill's result. To run a Skill and ignore it earns nothing. */
function scoreOf({ skillCalls, failures }: Inquiry, { claims, stop }: Answer): ReplayScore {
  const supported = claims.filter(({ support }) => support !== 'unsupported');
  const references = supported.flatMap(({ references }) => references);
  const citedIds = new Set(references.map(({ evidenceRefId }) => evidenceRefId));
  const cited = skillCalls.filter(({ analysed, statements }) =>
    [...analysed.envelopes, statements].some(({ meta }) => citedIds.has(meta.evidenceRefId)),
  );
  return {
    isWhole: !stop,
    citedFindings: distinct(cited.flatMap(findingsOf).map(({ message }) => message)).length,
    evidenceAnchors: references.length,
    unsupportedClaims: claims.length - supported.length,
    claimVerifiedRatio: claims.length === 0 ? 1 : supported.length / claims.length,
    toolErrors: failures.length + skillCalls.filter(({ analysed }) => !analysed.success).length,
  };
}

/** Asks a case's question again, of the provider that answered it, under each generation. Nothing is stored. */
export async function replay(
  dependencies: Dependencies,
  actor: Actor,
  { traceId, setup, task, isConversation }: Case,
  { catalog, strategies }: Base,
  generations: Generation[],
  signal: AbortSignal,
): Promise<ReplayScore[]> {
  const { config, log, providers } = dependencies;
  const { pin, language, referenceTraceId } = setup;
  const model = pin && (await providers.resolve(actor, pin.providerId));
  if (pin && !model) throw new CodedError('PROVIDER_NOT_FOUND', "The case's model is no longer configured.");
  const workbench = await openWorkbench(dependencies, actor, { traceId, referenceTraceId });
  const { query, mode, packageName, range } = task;
  const question: Question = {
    query,
    mode,
    packageName,
    range,
    language,
    isConversation,
    guidance: strategiesFor(query, strategies, catalog, task.blockedStrategyIds),
    context: { selection: task.selection, clientTables: task.traceContext },
  };
  const budget = {
    tokens: config.agent.budget.tokens,
    ms: Math.min(config.agent.budget.ms, POLICY.replayMs),
    onUsage: (usage: ModelUsage): void =>
      void providers
        .recordUsage(actor, usage)
        .catch((err: unknown) => log.error({ err }, 'usage was not recorded')),
  };
  const scores = [];
  for (const generation of generations) {
    const inquiry = new Inquiry(workbench, signal);
    scores.push(
      scoreOf(inquiry, await answer(inquiry, withOverlays(question, generation, catalog), model, budget)),
    );
  }
  return scores;
}

/** Validation cases must gain something, and neither split may lose anything. */
export function judge(replays: PairedReplay[]): { verdict: ProposalVerdict; reasonCodes: string[] } {
  if (replays.some(({ baseline, candidate }) => !baseline?.isWhole || !candidate))
    return { verdict: 'inconclusive', reasonCodes: ['replay_unavailable'] };

  const reasonCodes = (['validation', 'holdout'] as const).flatMap((split) => {
    const pairs = replays.filter((pair) => pair.split === split);
    const rise = (measure: keyof ReplayScore): number =>
      pairs.reduce(
        (sum, { baseline, candidate }) => sum + Number(candidate?.[measure]) - Number(baseline?.[measure]),
        0,
      );
    // More anchors are no gain, since any further Skill brings some.
    const hasGained = rise('citedFindings') > 0 || rise('unsupportedClaims') < 0 || rise('toolErrors') < 0;
    const faults = {
      answer_incomplete: rise('isWhole') < 0,
      findings_fell: rise('citedFindings') < 0,
      evidence_anchors_fell: rise('evidenceAnchors') < 0,
      unsupported_claims_rose: rise('unsupportedClaims') > 0,
      verified_ratio_fell: rise('claimVerifiedRatio') / pairs.length < -POLICY.verifiedRatioTolerance,
      tool_errors_rose: rise('toolErrors') > 0,
      no_improvement: split === 'validation' && !hasGained,
    };
    return Object.entries(faults).flatMap(([fault, isSo]) => (isSo ? [`${split}_${fault}`] : []));
  });
  return { verdict: reasonCodes.length > 0 ? 'failed' : 'passed', reasonCodes };
}
