export { createBuilds } from './builds/builds.js';
export { createGates, type Gates } from './gates.js';
export { gateKind } from './run-kind.js';
