export default function rows() {
  return {
    sendMcpMessage: {
      role: 'analyst',
      headers: { accept: 'application/json, text/event-stream' },
      json: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'list_traces' } },
    },
    openMcpStream: {
      role: 'analyst',
      succeedsAs: 405,
      expected: { otherWorkspaceAtHome: 405, otherTenant: 405 },
    },
  };
}
