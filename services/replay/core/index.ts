export { leaksOf } from './leaks.js';
export { checkReplayArchive, hashOfStream } from './verify/archive.js';
export { confirmCalls, withoutTraces, type Confirmation } from './verify/calls.js';
export type { Check } from './verify/contents.js';
export type { EvidenceCheck } from './verify/evidence.js';
export { checkStatements } from './verify/statements.js';
export { knownVersions } from './verify/versions.js';
