export { createUpdates } from './updates.js';
