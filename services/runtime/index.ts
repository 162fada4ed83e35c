export { createLegacyUsage, type LegacyUsage } from './legacy-usage.js';
export { createRuntime } from './runtime.js';
