import type { Family } from './family.js';

export const traceConfigRoutes: Family<never> = (_app, _services, done) => done();
