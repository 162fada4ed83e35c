import type { Family } from './family.js';

export const replayRoutes: Family<never> = (_app, _services, done) => done();
