export { createEventLog, hasEnded, type EventLog, type OnEnd } from './event-log.js';
export { outlastFaults } from './faults.js';
export { hold, IS_HELD, runsHolding, type Used } from './holds.js';
export {
  kindOf,
  type Kinds,
  type RecordsOf,
  type RunContext,
  type RunHandler,
  type RunKind,
} from './kind.js';
export {
  countRun,
  deleteRuns,
  eventsOf,
  eventsOfType,
  extendRun,
  findRun,
  insertEndedRun,
  latestEvents,
  lockIfUnfinished,
  logOf,
  runsOf,
  unfinishedRuns,
  type LogTable,
} from './queries.js';
export { createRuns, type Follow, type RunPreferences, type Runs } from './runs.js';
export type { Kind, NewEvent, Run, RunEvent } from './types.js';
export { startWorker } from './worker.js';
