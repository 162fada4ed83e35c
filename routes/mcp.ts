import type { FastifyReply } from 'fastify';
import * as api from '../schemas/generated/mcp.js';
import { CodedError } from '../services/platform/errors.js';
import type { Family } from './family.js';

const running = { permission: 'agent:run' } as const;
const PROTOCOL_HEADERS = ['accept', 'content-type', 'mcp-protocol-version'];

export const mcpRoutes: Family<'mcp'> = (app, { mcp }) => {
  app.post('/', { schema: api.sendMcpMessage, config: running }, async (request, reply) => {
    const headers = Object.entries(request.headers).filter(([name]) => PROTOCOL_HEADERS.includes(name));
    const answer = await mcp.handle(
      request.actor,
      request.body,
      Object.fromEntries(headers) as Record<string, string>,
      request.abandoned,
    );
    return answer ?? (reply as FastifyReply).code(202).send();
  });

  // Clients try this for a stream of notifications, and the protocol spells "there is none" as 405.
  app.get('/', { schema: api.openMcpStream, config: running }, (_request, reply) => {
    reply.header('allow', 'POST');
    throw new CodedError('invalid_request', 'This MCP endpoint keeps no stream. POST each message.', {}, 405);
  });
};
