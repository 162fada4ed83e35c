export {
  createEventLog,
  hasEnded,
  type EventLog,
  type NewEvent,
  type Run,
  type RunEvent,
} from './event-log.js';
export { createRuns, findRun, type Follow, type RunPreferences, type Runs } from './runs.js';
export { startWorker, type RunContext, type RunHandler, type Worker } from './worker.js';
export { hold, IS_HELD, runsHolding, type Used } from './holds.js';
