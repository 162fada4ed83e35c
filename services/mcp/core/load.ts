import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { McpHost } from './tools.js';

/** Loads the SDK, which a process that serves no MCP should not wait for. */
export const mcpServer = async (host: McpHost, abandoned?: AbortSignal): Promise<Server> =>
  (await import('./server.js')).createMcpServer(host, abandoned);
