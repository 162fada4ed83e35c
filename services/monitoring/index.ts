export { createMonitoring } from './monitoring.js';
