import type { Family } from './family.js';

export const knowledgeRoutes: Family<never> = (_app, _services, done) => done();
