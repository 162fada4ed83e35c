import type { Family } from './family.js';

export const templateRoutes: Family<never> = (_app, _services, done) => done();
