x-mounts:
  workspace: /api/workspaces/{workspaceId}/mcp
paths:
  /:
    post:
      operationId: sendMcpMessage
      summary: Send one Model Context Protocol message
      description: >-
        Streamable HTTP with no session. Send `Accept: application/json, text/event-stream`. The tools are the
        agent's own, with `list_traces`, `run_batch` and `run_gate`.
      tags: [MCP]
      x-permission: agent:run
      x-errors: [{ invalid_request: 406 }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/McpMessages' }
            example: { jsonrpc: '2.0', id: 1, method: tools/call, params: { name: list_traces, arguments: {} } }
      responses:
        '200':
          description: The reply to a request. A tool that failed gives a result with `isError`.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/McpMessages' }
        '202':
          description: A notification was received. There is no body.
    get:
      operationId: openMcpStream
      summary: Tell an MCP client that there is no stream of notifications
      tags: [MCP]
      x-permission: agent:run
      x-errors: [{ invalid_request: 405 }]
      responses: {}
components:
  schemas:
    McpMessage:
      type: object
      description: A JSON-RPC 2.0 message.
      required: [jsonrpc]
      properties:
        jsonrpc: { const: '2.0' }
        id: { type: [string, integer] }
        method: { type: string }
        params: { type: object, additionalProperties: true }
        result: { type: object, additionalProperties: true }
        error: { type: object, additionalProperties: true }
    McpMessages:
      description: One message, or a batch of 1 to 20. The reply to a batch is a list.
      oneOf:
        - $ref: '#/components/schemas/McpMessage'
        - { type: array, items: { $ref: '#/components/schemas/McpMessage' } }
