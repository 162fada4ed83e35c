import type { Family } from './family.js';

export const evolutionRoutes: Family<never> = (_app, _services, done) => done();
