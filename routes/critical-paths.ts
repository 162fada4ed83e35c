import type { Family } from './family.js';

export const criticalPathRoutes: Family<never> = (_app, _services, done) => done();
