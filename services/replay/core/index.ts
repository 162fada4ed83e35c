export { leaksOf } from './leaks.js';
export { checkReplayArchive, hashOfStream } from './verify/archive.js';
export type { Check } from './verify/contents.js';
export { confirmEvidence, type EvidenceCheck } from './verify/evidence.js';
export { skillRerunner } from './verify/rerun.js';
export { confirmResults } from './verify/results.js';
export { checkStatements } from './verify/statements.js';
