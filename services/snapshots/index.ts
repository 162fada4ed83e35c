export { sceneOfSkill } from './from-analysis.js';
export { analysisOf, findSnapshots, insertSnapshot, readableSnapshots } from './queries.js';
export { createSnapshots } from './snapshots.js';
