import type { FastifyInstance } from 'fastify';
import { mountInWorkspace } from '../plugins/workspace.js';
import type { Services } from '../services/index.js';
import { baselineRoutes } from './baselines.js';
import { batchRoutes } from './batches.js';
import { buildRoutes } from './builds.js';
import { comparisonRoutes } from './comparisons.js';
import { exportRoutes } from './export.js';
import { gateRoutes } from './gates.js';
import { reportRoutes } from './reports.js';
import { skillRoutes } from './skills.js';
import { snapshotRoutes } from './snapshots.js';
import { sqlRoutes } from './sql.js';
import { systemRoutes } from './system.js';
import { traceRoutes } from './traces.js';
import { trendRoutes } from './trends.js';

export function registerRoutes(app: FastifyInstance, services: Services): void {
  app.register(systemRoutes, services);
  app.register(skillRoutes, services);
  app.register(sqlRoutes, services);
  app.register(exportRoutes, services);
  app.register(baselineRoutes, services);
  mountInWorkspace(app, { name: 'traces', legacy: '/api/traces' }, traceRoutes, services);
  mountInWorkspace(app, { name: 'reports', legacy: '/api/reports' }, reportRoutes, services);
  mountInWorkspace(app, { name: 'batch-traces' }, batchRoutes, services);
  mountInWorkspace(app, { name: 'analysis-results' }, snapshotRoutes, services);
  mountInWorkspace(app, { name: 'comparisons' }, comparisonRoutes, services);
  mountInWorkspace(app, { name: 'builds' }, buildRoutes, services);
  mountInWorkspace(app, { name: 'gates' }, gateRoutes, services);
  mountInWorkspace(app, { name: 'trends' }, trendRoutes, services);
}
