import type { FastifyInstance } from 'fastify';
import { mountInWorkspace } from '../plugins/workspace.js';
import type { Services } from '../services/index.js';
import { skillRoutes } from './skills.js';
import { sqlRoutes } from './sql.js';
import { systemRoutes } from './system.js';
import { traceRoutes } from './traces.js';

export function registerRoutes(app: FastifyInstance, services: Services): void {
  app.register(systemRoutes, services);
  app.register(skillRoutes, services);
  app.register(sqlRoutes, services);
  mountInWorkspace(app, { name: 'traces', legacy: '/api/traces' }, traceRoutes, services);
}
