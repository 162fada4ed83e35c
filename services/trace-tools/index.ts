export { createTraceTools } from './trace-tools.js';
