import type { Family } from './family.js';

export const updateRoutes: Family<never> = (_app, _services, done) => done();
