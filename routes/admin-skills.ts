import type { Family } from './family.js';

export const adminSkillRoutes: Family<never> = (_app, _services, done) => done();
