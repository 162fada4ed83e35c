import { randomUUID } from 'node:crypto';
import { curate, gateAcceptAndApply, giveFeedback, SWITCHED_ON } from '../support/evolution.js';
import { inDatabase, succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export const settings = SWITCHED_ON;

export default async function rows({ owner, server }) {
  const reader = { role: 'analyst' };
  const admin = { role: 'workspace_admin' };
  await giveFeedback(owner);
  const { operationId, proposalId, path } = await curate(owner);
  await gateAcceptAndApply(owner, path, `${SECRET}-action`);
  await succeed(owner.post(`${path}/revert`, { actionId: `${SECRET}-revert` }));

  /** Sets the one proposal back to a status, as if made for the Skills that other rows have left by now. */
  const at = (status) => ({
    ...admin,
    names: true,
    async fresh() {
      const actor = { ...(await succeed(owner.get(path))).proposal.scope, userId: 'someone' };
      const { skillLibrary, overlays, agent } = server.services;
      const where = `WHERE id = '${proposalId}'`;
      await inDatabase(server, `UPDATE evolution_proposals SET status = 'reverted' ${where}`);
      const { id } = await overlays.inForce(actor, await skillLibrary.catalog(actor), agent.guidance);
      await inDatabase(
        server,
        `UPDATE evolution_proposals SET status = '${status}', draft = draft::jsonb || '{"expectedOverlayGeneration": "${id}"}' ${where}`,
      );
      return {
        params: { proposalId },
        ...(['accepted', 'applied'].includes(status) && { json: { actionId: randomUUID() } }),
      };
    },
    undo: () =>
      status === 'accepted' &&
      inDatabase(server, `UPDATE evolution_proposals SET status = 'reverted' WHERE id = '${proposalId}'`),
  });

  return {
    getEvolutionOverview: reader,
    listProposals: reader,
    getProposal: { ...reader, names: true, params: { proposalId } },
    listOverlays: reader,
    getReconciliation: reader,
    getImprovementMetrics: admin,
    streamCuration: { ...admin, names: true, params: { operationId } },
    // After the stream, which later operations would push out of those retained.
    startCuration: admin,
    gateProposal: at('draft'),
    acceptProposal: at('gated'),
    rejectProposal: at('gated'),
    exportProposal: { ...admin, names: true, params: { proposalId } },
    applyProposal: at('accepted'),
    revertProposal: at('applied'),
  };
}
