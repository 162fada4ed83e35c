export { createAgent, type Agent } from './agent.js';
export { standingFeedback } from './feedback.js';
export { describeFocus } from './focus.js';
export type { Guidance } from './guidance.js';
export { toOutcome } from './outcome.js';
export { findAnswer } from './reading.js';
export { refuseIf, type Task } from './requests.js';
export type { RunResult, Setup } from './sessions.js';
export { openWorkbench, type WorkbenchDependencies } from './workbench.js';
