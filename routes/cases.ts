import type { Family } from './family.js';

export const caseRoutes: Family<never> = (_app, _services, done) => done();
