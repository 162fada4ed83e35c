import type { FastifyContextConfig } from 'fastify';
import * as api from '../../schemas/generated/tenants.js';
import { ok, type Family } from '../family.js';

const BASE = '/api/tenant/workspaces';
const PROVIDER_ENDPOINTS = {
  workspaceEndpointTemplate: '/api/workspaces/:workspaceId/providers',
  legacyEndpoint: '/api/v1/providers',
};

const overseeing: FastifyContextConfig = { permission: ['tenant:manage', 'tenant:metadata'] };
const managing: FastifyContextConfig = {
  permission: ['tenant:manage', 'workspace:manage', 'quota:manage'],
  administers: 'id',
};

export const workspaceRoutes: Family<'workspaces' | 'members'> = (app, { workspaces, members }) => {
  app.get(
    '/api/tenant/admin/summary',
    { schema: api.getTenantSummary, config: overseeing },
    async ({ actor }) => ok({ ...(await workspaces.summary(actor)), providerManagement: PROVIDER_ENDPOINTS }),
  );

  app.get(BASE, { schema: api.listWorkspaces, config: overseeing }, async ({ actor }) =>
    ok({ workspaces: await workspaces.list(actor) }),
  );

  app.post(
    BASE,
    { schema: api.createWorkspace, config: { permission: 'tenant:manage' } },
    async ({ actor, body }, reply) =>
      reply.code(201).send(ok({ workspace: await workspaces.create(actor, body) })),
  );

  app.patch(`${BASE}/:id`, { schema: api.updateWorkspace, config: managing }, async ({ actor, body }) =>
    ok({ workspace: await workspaces.update(actor, body) }),
  );

  app.patch(
    `${BASE}/:id/policies`,
    { schema: api.updateWorkspacePolicies, config: managing },
    async ({ actor, body }) => ok({ workspace: await workspaces.update(actor, body) }),
  );

  app.get(`${BASE}/:id/members`, { schema: api.listMembers, config: managing }, async ({ actor }) =>
    ok({ members: await members.list(actor) }),
  );

  app.put(
    `${BASE}/:id/members/:userId`,
    { schema: api.putMember, config: managing },
    async ({ actor, params, body }) => ok({ member: await members.put(actor, params.userId, body) }),
  );

  app.delete(
    `${BASE}/:id/members/:userId`,
    { schema: api.removeMember, config: managing },
    async ({ actor, params }) => {
      await members.remove(actor, params.userId);
      return ok({});
    },
  );
};
