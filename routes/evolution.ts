import { refuseAs } from '../services/platform/validation.js';
import * as api from '../schemas/generated/evolution.js';
import { ok, type Family } from './family.js';

const BASE = '/api/admin/self-evolution';
const PROPOSAL = `${BASE}/proposals/:proposalId`;
const read = { permission: 'self_evolution:read' } as const;
const curate = { permission: 'self_evolution:curate' } as const;
const schemaErrorFormatter = refuseAs('self_evolution_action_id_invalid');

export const evolutionRoutes: Family<'evolution'> = (app, { evolution }) => {
  app.get(`${BASE}/overview`, { schema: api.getEvolutionOverview, config: read }, ({ actor }) =>
    evolution.overview(actor),
  );

  app.get(`${BASE}/proposals`, { schema: api.listProposals, config: read }, async ({ actor }) => ({
    proposals: await evolution.proposals(actor),
  }));

  app.get(PROPOSAL, { schema: api.getProposal, config: read }, ({ actor, params }) =>
    evolution.proposal(actor, params.proposalId),
  );

  app.post(
    `${BASE}/operations/curation`,
    { schema: api.startCuration, config: curate },
    async ({ actor }, reply) => reply.code(202).send({ operationId: await evolution.curate(actor) }),
  );

  app.get(
    `${BASE}/operations/:operationId/events`,
    { schema: api.streamCuration, config: curate },
    async ({ actor, params }, reply) => reply.sendEvents(await evolution.follow(actor, params.operationId)),
  );

  app.post(`${PROPOSAL}/gate`, { schema: api.gateProposal, config: curate }, ({ actor, params }) =>
    evolution.gate(actor, params.proposalId),
  );

  app.post(`${PROPOSAL}/accept`, { schema: api.acceptProposal, config: curate }, ({ actor, params }) =>
    evolution.decide(actor, params.proposalId, 'accept'),
  );

  app.post(`${PROPOSAL}/reject`, { schema: api.rejectProposal, config: curate }, ({ actor, params }) =>
    evolution.decide(actor, params.proposalId, 'reject'),
  );

  app.post(
    `${PROPOSAL}/export`,
    { schema: api.exportProposal, config: { permission: 'self_evolution:export' } },
    ({ actor, params }) => evolution.export(actor, params.proposalId),
  );

  app.post(
    `${PROPOSAL}/apply`,
    { schema: api.applyProposal, config: { permission: 'self_evolution:apply' }, schemaErrorFormatter },
    ({ actor, params, body }) => evolution.publish(actor, params.proposalId, 'apply', body.actionId),
  );

  app.post(
    `${PROPOSAL}/revert`,
    { schema: api.revertProposal, config: { permission: 'self_evolution:revert' }, schemaErrorFormatter },
    ({ actor, params, body }) => evolution.publish(actor, params.proposalId, 'revert', body.actionId),
  );

  app.get(`${BASE}/overlays`, { schema: api.listOverlays, config: read }, async ({ actor }) => ({
    overlays: await evolution.overlays(actor),
  }));

  app.get(`${BASE}/reconciliation`, { schema: api.getReconciliation, config: read }, async ({ actor }) => ({
    report: await evolution.reconciliation(actor),
  }));

  app.get(
    '/api/admin/self-improve/metrics',
    { schema: api.getImprovementMetrics, config: { permission: 'audit:read' } },
    async ({ actor }) => ok(await evolution.metrics(actor)),
  );
};
