import type { Family } from './family.js';

export const flameGraphRoutes: Family<never> = (_app, _services, done) => done();
