export { createMemory, type Memory } from './memory.js';
