import type { Family } from './family.js';

export const windowRoutes: Family<never> = (_app, _services, done) => done();
