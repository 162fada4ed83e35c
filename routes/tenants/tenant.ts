import { Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyContextConfig } from 'fastify';
import * as api from '../../schemas/generated/tenants.js';
import { exportTenant } from '../../services/tenants/index.js';
import { ok, type Family } from '../family.js';

const deleting = { permission: 'tenant:delete' } as const;
const auditing: FastifyContextConfig = {
  permission: 'audit:read',
  administers: 'workspaceId',
};

export const tenantRoutes: Family<'db' | 'audit' | 'tombstones'> = (app, { db, audit, tombstones }) => {
  app.get(
    '/api/tenant/audit-events',
    { schema: api.listAuditEvents, config: auditing },
    async ({ actor, query }) => ok(await audit.list(actor, query)),
  );

  app.get(
    '/api/export/tenant',
    { schema: api.exportTenant, config: { permission: 'tenant:export' } },
    async ({ actor }, reply) => {
      await reply
        .type('application/json; charset=utf-8')
        .header('content-disposition', contentDisposition(`smartperfetto-tenant-${actor.tenantId}.json`))
        .send(Readable.from(exportTenant(db, actor), { objectMode: false }) as never);
    },
  );

  app.get('/api/tenant/tombstone', { schema: api.getTombstone, config: deleting }, async ({ actor }) =>
    ok({ tombstone: await tombstones.get(actor) }),
  );

  app.post(
    '/api/tenant/tombstone',
    { schema: api.createTombstone, config: deleting },
    async ({ actor, body }, reply) =>
      reply.code(202).send(ok({ tombstone: await tombstones.create(actor, body) })),
  );

  app.delete('/api/tenant/tombstone', { schema: api.liftTombstone, config: deleting }, async ({ actor }) => {
    await tombstones.lift(actor);
    return ok({});
  });

  app.post(
    '/api/tenant/purge',
    { schema: api.purgeTenant, config: deleting },
    async ({ actor, body }, reply) => {
      const { id, status } = await tombstones.purge(actor, body.confirmTenantId);
      return reply
        .code(202)
        .send(ok({ jobId: id, status: status === 'completed' ? status : ('running' as const) }));
    },
  );

  app.get(
    '/api/tenant/purge/:jobId',
    { schema: api.getPurgeJob, config: deleting },
    async ({ actor, params }) => ok({ job: await tombstones.job(actor, params.jobId) }),
  );
};
