export { INVENTORY_PATH, MAX_REPLAY_BYTES, MAX_REPLAY_RECORDS, type ReplayRecord } from './format.js';
export { freezeRun, type RunSnapshot } from './freeze.js';
export * as replayRecords from './records.js';
export type { RecordDraft } from './records.js';
export { outlineOf, selectionOf } from './selection.js';
export { checkReplayArchive, hashOfStream } from './verify-archive.js';
export { confirmEvidence, type EvidenceCheck } from './verify-evidence.js';
export { agentDrafts } from './agent-records.js';
export { gateDrafts, type GateSide } from './gate-records.js';
