// Generated from schemas/openapi/mcp.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const McpMessage = Type.Object({
  jsonrpc: Type.Literal('2.0'),
  id: Type.Optional(Type.Unsafe<string | number>({ type: ['string', 'integer'] })),
  method: Type.Optional(Type.String()),
  params: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  result: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  error: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
});
export type McpMessage = Type.Static<typeof McpMessage>;

export const McpMessages = Type.Union([McpMessage, Type.Array(McpMessage)]);
export type McpMessages = Type.Static<typeof McpMessages>;

export const openMcpStream = { operationId: 'openMcpStream' };

export const sendMcpMessage = {
  operationId: 'sendMcpMessage',
  body: McpMessages,
  response: { '200': McpMessages },
};
