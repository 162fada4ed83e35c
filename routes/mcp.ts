import type { Family } from './family.js';

export const mcpRoutes: Family<never> = (_app, _services, done) => done();
