export {
  createEventLog,
  hasEnded,
  type EventLog,
  type NewEvent,
  type Run,
  type RunEvent,
} from './event-log.js';
export { hold, IS_HELD, runsHolding, type Used } from './holds.js';
export { createRuns, findRun, type Follow, type RunPreferences, type Runs } from './runs.js';
export { startWorker, type RunContext, type RunHandler } from './worker.js';
