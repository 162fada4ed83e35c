export { createBuilds } from './builds/builds.js';
export { findBuild } from './builds/queries.js';
export { createGates, type Gates } from './gates.js';
export { gateJob } from './job.js';
