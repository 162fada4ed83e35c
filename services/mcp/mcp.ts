import Type from 'typebox';
import { BatchRequest } from '../../schemas/generated/batches.js';
import { Side } from '../../schemas/generated/gates/gates.js';
import type { McpMessage, McpMessages } from '../../schemas/generated/mcp.js';
import { Tags } from '../../schemas/generated/common.js';
import { listTraces } from '../../schemas/generated/traces.js';
import { requirePermission, type Actor } from '../access/index.js';
import { openWorkbench, type WorkbenchDependencies } from '../agent/index.js';
import type { Batches } from '../batches/index.js';
import type { Gates } from '../gates/index.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { Queries } from '../queries/index.js';
import type { EventLog } from '../runs/index.js';
import { checkTags } from '../traces/index.js';
import { answerBatch } from './core/batch.js';
import { mcpServer } from './core/load.js';
import { QUERY_ROWS } from './core/query-tool.js';
import type { McpHost } from './core/tools.js';

const TRACES_A_PAGE = 50;
const SCHEMAS = {
  trace: Type.String({ minLength: 1, maxLength: 200, description: "A trace's id, as list_traces gives it." }),
  listing: Type.Object({
    cursor: listTraces.querystring.properties.cursor,
    tags: Type.Optional({ ...Tags, description: 'Only traces that have all of these.' }),
  }),
  side: { ...Side, description: 'One of buildId, traceIds or (for the baseline) branch.' },
  many: Type.Pick(BatchRequest, ['traceIds', 'tags']),
};

export interface Mcp {
  /** Handles each message with a server of its own, so any replica will do. A notification has no reply. */
  handle(
    actor: Actor,
    body: McpMessages,
    headers: Record<string, string>,
    abandoned: AbortSignal,
  ): Promise<McpMessages | undefined>;
}

export function createMcp(
  dependencies: WorkbenchDependencies & {
    batches: Batches;
    queries: Queries;
    events: EventLog;
    gates: Gates;
    log: Logger;
  },
): Mcp {
  const { traces, batches, queries, events, gates, log } = dependencies;

  /** A client cannot follow a run, so one that outlived its call would work for nobody. */
  const ended = (actor: Actor, id: string, signal: AbortSignal, family: Batches | Queries): Promise<void> =>
    events.ended(actor, id, signal).finally(() => signal.aborted && family.cancel(actor, id));

  const hostFor = (actor: Actor): McpHost<typeof SCHEMAS.listing, typeof Side, typeof SCHEMAS.many> => ({
    schemas: SCHEMAS,
    open(traceId, referenceTraceId) {
      // These tools are Skills and free SQL, whose own routes ask for this.
      if (traceId) requirePermission(actor, 'trace:read');
      return openWorkbench(dependencies, actor, { traceId, referenceTraceId });
    },
    async listTraces({ cursor, tags: wanted = {} }) {
      requirePermission(actor, 'trace:read');
      const page = await traces.list(actor, { cursor, limit: TRACES_A_PAGE }, { tags: checkTags(wanted) });
      return {
        traces: page.traces.map(({ id, filename, size, uploadedAt, tags, quality: { contents } }) => ({
          trace: id,
          filename,
          size,
          uploadedAt,
          tags,
          contents,
        })),
        nextCursor: page.nextCursor,
      };
    },
    async runBatch(request, signal) {
      // A request that waits takes too few traces.
      const { id } = await batches.create(actor, request, { isAsync: true });
      await ended(actor, id, signal, batches);
      return batches.get(actor, id);
    },
    async runQuery(request, signal) {
      const { id } = await queries.create(actor, request, { isAsync: true });
      await ended(actor, id, signal, queries);
      return queries.get(actor, id, QUERY_ROWS);
    },
    runGate: (request) => gates.create(actor, request, { isAsync: false }),
    onFault: (err) => log.error({ err }, 'an MCP tool failed'),
  });

  return {
    async handle(actor, body, headers, abandoned) {
      const sdk = await import('@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js');
      const { JSONRPCMessageSchema } = await import('@modelcontextprotocol/sdk/types.js');

      async function answer(message: McpMessage): Promise<McpMessage | undefined> {
        const transport = new sdk.WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
        const server = await mcpServer(hostFor(actor), abandoned);
        await server.connect(transport);
        try {
          // The transport wants a URL, and routes nothing by it.
          const request = new Request('http://localhost/mcp', { method: 'POST', headers });
          const response = await transport.handleRequest(request, { parsedBody: message });
          if (!response.body) return undefined;
          const reply = (await response.json()) as McpMessage & { error: { message: string } };
          if (response.ok) return reply;
          throw new CodedError('invalid_request', reply.error.message, {}, response.status);
        } finally {
          await server.close();
        }
      }

      if (!Array.isArray(body)) return answer(body);
      // As for a single message, and before any of them has had an effect.
      const broken = body.findIndex((message) => !JSONRPCMessageSchema.safeParse(message).success);
      if (broken >= 0) throw new CodedError('invalid_request', `body[${broken}] is not a JSON-RPC message.`);
      return answerBatch(body, (message) => (abandoned.throwIfAborted(), answer(message)));
    },
  };
}
