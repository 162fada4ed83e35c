export { answerBatch } from './batch.js';
export { mcpServer } from './load.js';
export type { McpHost } from './tools.js';
