import type { Family } from './family.js';

export const providerRoutes: Family<never> = (_app, _services, done) => done();
