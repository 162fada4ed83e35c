import type { Family } from './family.js';

export const skillPackRoutes: Family<never> = (_app, _services, done) => done();
