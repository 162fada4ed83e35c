import { randomUUID } from 'node:crypto';
import type { Overlay, Reconciliation } from '../../schemas/generated/evolution.js';
import { onBehalfOf } from '../access/index.js';
import { groupBy } from '../platform/collections.js';
import type { Scope, Tx } from '../platform/db/database.js';
import { VERSION } from '../platform/package-info.js';
import { baseOf, type Dependencies } from './dependencies.js';
import { generationOf, standingOf, type Standing } from './overlays.js';
import { scopesWithOverlays } from './privileged.js';
import { lockWorkspace, sealed } from './proposals.js';

export const latestReconciliation = (
  tx: Tx,
): Promise<{ fence: number; report: Reconciliation } | undefined> =>
  tx.selectFrom('evolution_reconciliations').select(['fence', 'report']).executeTakeFirst();

export const issuesIn = (overlays: Overlay[]): Reconciliation['issues'] =>
  overlays
    .filter(({ activationState }) => activationState === 'quarantined')
    .map(({ overlayId, baseRelation, validationReason, provenance }) => ({
      issueId: `${overlayId}/${baseRelation}`,
      source: 'overlay',
      kind: baseRelation === 'missing' ? 'orphan' : 'validation_failure',
      overlayId,
      baseId: provenance.derivedFrom.baseId,
      reasonCode: `base_${baseRelation}`,
      message: `${validationReason} Runs ignore the overlay. Restore the Skill, or revert the proposal.`,
    }));

/** Records how the overlays stand. Call it under the workspace's lock. */
export async function reconcile(
  tx: Tx,
  { tenantId, workspaceId }: Scope,
  { overlays, catalog, generation }: Standing,
): Promise<Reconciliation> {
  const previous = await latestReconciliation(tx);
  const idsBy = (state: 'baseRelation' | 'validationState' | 'activationState') =>
    Object.fromEntries(
      [...groupBy(overlays, (overlay) => overlay[state])].map(([key, group]) => [
        key,
        group.map(({ overlayId }) => overlayId),
      ]),
    );
  const wanted = overlays.filter(({ userDisabled }) => !userDisabled).map(({ change }) => change);
  const report = sealed({
    schemaVersion: 1 as const,
    reportId: `reconciliation-${randomUUID()}`,
    scope: { tenantId, workspaceId },
    previousBuildIdentity: previous?.report.currentBuildIdentity ?? null,
    currentBuildIdentity: `${VERSION}+${catalog.wholeFingerprint().slice(0, 12)}`,
    candidateGeneration: generationOf(catalog, wanted).id,
    publishedGeneration: generation.id,
    byBaseRelation: idsBy('baseRelation'),
    byValidationState: idsBy('validationState'),
    byActivationState: idsBy('activationState'),
    issues: issuesIn(overlays),
    createdAt: Date.now(),
  });
  const row = { fence: (previous?.fence ?? 0) + 1, report: JSON.stringify(report) };
  await tx
    .insertInto('evolution_reconciliations')
    .values(row)
    .onConflict((conflict) => conflict.columns(['tenant_id', 'workspace_id']).doUpdateSet(row))
    .execute();
  return report;
}

/** At every start, since that is when an upgrade shows. One workspace's failure does not stop the server. */
export async function reconcileAll(dependencies: Dependencies): Promise<void> {
  const { config, db, log } = dependencies;
  for (const scope of config.evolution.enabled ? await scopesWithOverlays(db) : []) {
    try {
      const base = await baseOf(dependencies, onBehalfOf(scope, 'system'));
      await db.scoped(scope, async (tx) => {
        await lockWorkspace(tx);
        await reconcile(tx, scope, await standingOf(tx, base, config));
      });
    } catch (err) {
      log.error({ err, ...scope }, 'overlays were not reconciled');
    }
  }
}
