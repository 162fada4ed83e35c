import type { Family } from './family.js';

export const agentRoutes: Family<never> = (_app, _services, done) => done();
