import type { Family } from './family.js';

export const sceneRoutes: Family<never> = (_app, _services, done) => done();
