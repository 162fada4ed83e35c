export { createMcp } from './mcp.js';
