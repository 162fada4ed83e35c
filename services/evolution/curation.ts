// The job that turns feedback into one draft.
import { randomUUID } from 'node:crypto';
import type { Change } from '../../schemas/generated/evolution.js';
import type { Actor } from '../access/index.js';
import { requiredInputs } from '../analysis/skills/intent.js';
import { distinct, groupBy } from '../platform/collections.js';
import type { ProposalDraft } from '../platform/db/tables.js';
import { fingerprint } from '../platform/hash.js';
import type { RunHandler } from '../runs/index.js';
import { isCase, onePerTrace, ratedRuns, type Case } from './cases.js';
import { within } from './deadline.js';
import { currentStanding, type Dependencies } from './dependencies.js';
import { baseIdOf, footingOf, generationOf, type Standing } from './overlays.js';
import { allProposals } from './proposals.js';
import { replay } from './replay.js';
import { NEEDED, noteOn, signalsIn, wordingOf, type Signal } from './signals.js';
import { trainingCases } from './splits.js';

const MAX = { ms: 300_000, followUpsTried: 8 };

interface Outcome {
  proposalId?: string;
  diagnosticCodes: string[];
}

/** Skills that served in answers which people liked, the most used first. */
function likedSkills(cohort: Case[], { catalog }: Standing): string[] {
  const uses = cohort
    .filter(({ isNegative }) => !isNegative)
    .flatMap(({ manifest }) => manifest.skills)
    .filter(({ skillId, okCount }) => okCount > 0 && requiredInputs(catalog.get(skillId)).length === 0);
  return [...groupBy(uses, ({ skillId }) => skillId)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([id]) => id);
}

function draftOf(
  change: Change,
  { complaints }: Signal,
  cohort: Case[],
  standing: Standing,
): ProposalDraft | undefined {
  const footing = footingOf(change, standing);
  if (footing.relation) return undefined;
  const praised = cohort.filter(({ isNegative }) => !isNegative);
  const named = [...complaints, ...praised];
  const edit =
    change.kind === 'skill_note'
      ? ({ op: 'add', targetKind: 'skill_note', anchor: 'notes', after: change.content } as const)
      : ({
          op: 'remove',
          targetKind: 'injection',
          anchor: 'guidance',
          before: standing.advice.get(change.id),
        } as const);
  return {
    change,
    ...wordingOf(change, complaints.length),
    expectedRegistryFingerprint: standing.catalog.wholeFingerprint(),
    expectedOverlayGeneration: standing.generation.id,
    deltas: [{ ...edit, targetId: baseIdOf(change), operationId: change.id, baseContentHash: footing.hash }],
    evidence: {
      negativeRunIds: complaints.map(({ runId }) => runId),
      positiveRunIds: praised.map(({ runId }) => runId),
      labeledCount: cohort.length,
      negativeCount: cohort.length - praised.length,
      distinctTraceCount: onePerTrace(named).length,
      distinctSessionCount: distinct(named.map(({ sessionId }) => sessionId)).length,
      statisticalVerdict: 'hypothesis_only',
    },
  };
}

export function curationJob(dependencies: Dependencies): RunHandler<'curation'> {
  const { db } = dependencies;

  /** The notes that add findings to the training cases, most first. The built-in analyst tries them, at no model's cost. */
  async function followUpsFor(
    actor: Actor,
    signal: Signal,
    cohort: Case[],
    standing: Standing,
    stop: AbortSignal,
  ) {
    const notes = likedSkills(cohort, standing)
      .filter((id) => id !== signal.id)
      .slice(0, MAX.followUpsTried)
      .map((id) => ({ note: noteOn(signal.id, id), gain: 0 }));
    const { catalog, generation } = standing;
    const generations = [
      generation,
      ...notes.map(({ note }) => generationOf(catalog, [...generation.changes, note])),
    ];
    for (const one of notes.length > 0 ? trainingCases(signal.complaints) : []) {
      // Naming the Skill makes the analyst begin where a model chose to.
      const task = one.setup.pin ? { ...one.task, query: signal.id } : one.task;
      const withoutModel = { ...one, task, setup: { ...one.setup, pin: undefined } };
      const [before, ...after] = await replay(dependencies, actor, withoutModel, standing, generations, stop);
      for (const [index, tried] of notes.entries())
        tried.gain += Number(after[index]?.citedFindings) - Number(before?.citedFindings);
    }
    return notes
      .filter(({ gain }) => gain > 0)
      .sort((a, b) => b.gain - a.gain)
      .map(({ note }) => note);
  }

  async function curate(
    actor: Actor,
    cohort: Case[],
    standing: Standing,
    stop: AbortSignal,
  ): Promise<Outcome> {
    const complaints = cohort.filter(({ isNegative }) => isNegative);
    if (cohort.length < NEEDED.cases || complaints.length < NEEDED.complaints)
      return { diagnosticCodes: ['curation_threshold_not_met'] };
    const signals = signalsIn(cohort);
    if (signals.length === 0) return { diagnosticCodes: ['curation_attribution_inconclusive'] };
    const closed = (await db.scoped(actor, allProposals))
      .filter(({ status }) => status === 'rejected' || status === 'reverted')
      .map(({ idempotency_key }) => idempotency_key);
    const inForce = standing.generation.changes.map(fingerprint);

    for (const signal of signals) {
      const changes: Change[] =
        signal.kind === 'thin'
          ? await followUpsFor(actor, signal, cohort, standing, stop)
          : [signal.kind === 'failing' ? noteOn(signal.id) : { kind: 'retire_injection', id: signal.id }];
      for (const change of changes) {
        const draft = draftOf(change, signal, cohort, standing);
        const key = fingerprint([change, standing.generation.id, draft?.evidence.negativeRunIds]);
        if (!draft || closed.includes(key) || inForce.includes(fingerprint(change))) continue;
        const trainedOn = signal.kind === 'thin' ? trainingCases(signal.complaints) : [];
        const { id } = await db.scoped(actor, (tx) =>
          tx
            .insertInto('evolution_proposals')
            .values({
              id: `proposal-${randomUUID()}`,
              user_id: actor.userId,
              idempotency_key: key,
              draft: JSON.stringify(draft),
              trained_on: JSON.stringify(trainedOn.map(({ traceHash }) => traceHash)),
            })
            // An update that changes nothing, so that the first draft is returned.
            .onConflict((conflict) =>
              conflict
                .columns(['tenant_id', 'workspace_id', 'idempotency_key'])
                .doUpdateSet({ idempotency_key: key }),
            )
            .returning('id')
            .executeTakeFirstOrThrow(),
        );
        return { proposalId: id, diagnosticCodes: [] };
      }
    }
    return { diagnosticCodes: ['proposal_not_generated'] };
  }

  return (context) =>
    within(MAX.ms, context, async (stop) => {
      const { actor } = context;
      const progress = (stage: string, message: string) =>
        context.emit('progress', { stage, message, createdAt: Date.now() });
      await progress('loading_feedback', 'loading_effective_public_feedback');
      const standing = await currentStanding(dependencies, actor);
      const rated = await db.scoped(actor, ratedRuns);
      const cohort = rated
        .filter(isCase)
        .filter(({ manifest }) => manifest.evolutionOverlayGeneration === standing.generation.id);

      await progress('curating', 'running_single_candidate_curation');
      const { proposalId, diagnosticCodes } = await curate(actor, cohort, standing, stop);
      if (rated.some(({ manifest }) => !manifest)) diagnosticCodes.push('curation_feedback_manifest_missing');
      if (rated.some((one) => one.manifest && !isCase(one)))
        diagnosticCodes.push('curation_eval_case_missing');
      const message = proposalId ? 'curation_proposal_ready' : 'curation_completed_without_proposal';
      const ending = { stage: 'completed', message, createdAt: Date.now(), proposalId, diagnosticCodes };
      await context.finish('completed', () => Promise.resolve([['completed', ending]]));
      return 'completed' as const;
    });
}
