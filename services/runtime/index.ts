export { createLegacyUsage, type LegacyUsage } from './legacy-usage.js';
export { createRuntime, type Runtime } from './runtime.js';
