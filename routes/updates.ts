import * as api from '../schemas/generated/updates.js';
import type { Family } from './family.js';

const config = { permission: 'runtime:manage' } as const;

export const updateRoutes: Family<'updates'> = (app, { updates }) => {
  app.get('/api/application-update/status', { schema: api.getUpdateStatus, config }, () => updates.status());
  app.post('/api/application-update/check', { schema: api.checkForUpdate, config }, () => updates.check());
};
