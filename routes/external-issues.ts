import type { Family } from './family.js';

export const externalIssueRoutes: Family<never> = (_app, _services, done) => done();
