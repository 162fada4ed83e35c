// What people do with a proposal.
import type { OverlayRevision, Proposal, ProposalStatus } from '../../schemas/generated/evolution.js';
import { recordAudit, type Actor } from '../access/index.js';
import { refuseIf } from '../agent/index.js';
import type { Tx } from '../platform/db/database.js';
import type { ErrorCode } from '../platform/error-codes.js';
import { baseOf, type Dependencies } from './dependencies.js';
import { overlayIdOf, publishedRows, standingOn } from './overlays.js';
import {
  findProposal,
  lockWorkspace,
  REVISION_AT,
  sealed,
  toProposal,
  updateProposal,
  type ProposalRow,
} from './proposals.js';
import { reconcile } from './reconciliation.js';
import { requireEnabled, requirePersistence } from './switches.js';

const MOVES = {
  accept: { from: ['gated'], to: 'accepted', code: 'proposal_not_eligible_for_acceptance' },
  reject: { from: ['draft', 'gated'], to: 'rejected', code: 'proposal_not_eligible_for_rejection' },
  apply: { from: ['accepted'], to: 'applied', code: 'proposal_not_eligible_for_apply' },
  revert: { from: ['applied'], to: 'reverted', code: 'proposal_not_eligible_for_revert' },
} satisfies Record<string, { from: ProposalStatus[]; to: ProposalStatus; code: ErrorCode }>;

export interface Decisions {
  decide(actor: Actor, proposalId: string, kind: 'accept' | 'reject'): Promise<Proposal>;
  /** One transaction, so every server sees the old generation or the new. */
  publish(
    actor: Actor,
    proposalId: string,
    kind: 'apply' | 'revert',
    actionId: string,
  ): Promise<OverlayRevision>;
}

async function move(
  tx: Tx,
  actor: Actor,
  { id, status }: ProposalRow,
  kind: keyof typeof MOVES,
): Promise<ProposalRow> {
  const { from, to, code } = MOVES[kind];
  refuseIf(
    !from.some((allowed) => allowed === status),
    code,
    `To ${kind} a proposal it must be ${from.join(' or ')}. This one is ${status}.`,
  );
  await recordAudit(tx, actor, {
    category: 'configuration',
    action: `${kind}Proposal`,
    details: { proposalId: id },
  });
  return updateProposal(tx, id, { status: to });
}

export function createDecisions(dependencies: Dependencies): Decisions {
  const { config, db } = dependencies;
  return {
    async decide(actor, proposalId, kind) {
      requireEnabled(config);
      return db.scoped(actor, async (tx) => {
        await lockWorkspace(tx);
        return toProposal(await move(tx, actor, await findProposal(tx, proposalId), kind));
      });
    },

    async publish(actor, proposalId, kind, actionId) {
      requireEnabled(config);
      refuseIf(
        !config.evolution.applyEnabled,
        'self_evolution_apply_disabled',
        'Applying and reverting are off. Set SELF_EVOLUTION_APPLY=true.',
      );
      await requirePersistence(config);
      const base = await baseOf(dependencies, actor);

      return db.scoped(actor, async (tx) => {
        await lockWorkspace(tx);
        const row = await findProposal(tx, proposalId);
        const published = await publishedRows(tx);
        const history = published.flatMap(({ revisions }) => revisions);
        const earlier = history.find((revision) => revision.actionId === actionId);
        if (earlier?.proposalId === proposalId && earlier.kind === kind) return earlier;
        refuseIf(
          earlier,
          'self_evolution_action_id_reused',
          'This actionId was used for another action. Send a new one.',
        );

        const moved = await move(tx, actor, row, kind);
        refuseIf(
          kind === 'apply' &&
            standingOn(published, base, config).generation.id !== row.draft.expectedOverlayGeneration,
          'proposal_gate_qualification_missing',
          'The Skills or overlays have changed since this proposal passed its gate. Curate again.',
        );
        const action = {
          schemaVersion: 1 as const,
          proposalId,
          actionId,
          kind,
          ordinal: history.length + 1,
          proposalRevision: REVISION_AT[moved.status],
          scope: { tenantId: actor.tenantId, workspaceId: actor.workspaceId },
          overlayIds: [overlayIdOf(proposalId)],
          actor: { userId: actor.userId },
          createdAt: Date.now(),
        };
        const rows = await publishedRows(tx);
        const standing = standingOn(
          rows.map((one) =>
            one.id === proposalId ? { ...one, revisions: [...one.revisions, action] } : one,
          ),
          base,
          config,
        );
        const { contentHash } = await reconcile(tx, actor, standing);
        const revision = sealed({
          ...action,
          generation: standing.generation.id,
          receiptContentHashes: [contentHash],
        });
        await updateProposal(tx, proposalId, { revisions: JSON.stringify([...row.revisions, revision]) });
        return revision;
      });
    },
  };
}
