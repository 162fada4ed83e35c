import type { Family } from './family.js';

export const viewerRoutes: Family<never> = (_app, _services, done) => done();
