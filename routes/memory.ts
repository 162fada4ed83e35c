import type { Family } from './family.js';

export const memoryRoutes: Family<never> = (_app, _services, done) => done();
