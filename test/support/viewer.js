import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import protobuf from 'protobufjs';
import { WebSocket } from 'ws';

/** Field numbers from Perfetto's trace_processor.proto, kept apart from the server's own copy. */
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Stream { repeated Rpc msg = 1; }
  message Rpc {
    optional int32 seq = 1; optional int32 request = 2; optional int32 response = 3; optional int32 invalid = 4;
    optional string fatal = 5; optional Args args = 103; optional Result result = 203; optional Status status = 210;
  }
  message Args { optional string sql = 1; }
  message Result { repeated string columns = 1; optional string error = 2; repeated Batch batches = 3; }
  message Batch { repeated int64 integers = 2 [packed = true]; optional bool last = 6; }
  message Status { optional string trace = 1; optional string version = 2; optional int32 api = 3; }
`);
export const encode = (type, fields) => root.lookupType(type).encode(fields).finish();
export const decode = (type, bytes) => root.lookupType(type).decode(bytes);
export const queryMessage = (seq, sql) => encode('Stream', { msg: [{ seq, request: 3, args: { sql } }] });
export const integersOf = (...results) =>
  results.flatMap(({ batches }) => batches.flatMap(({ integers }) => integers.map(Number)));

/** Opens a viewer, and returns its lease's fields with a client for it. */
export async function openViewer(client, traceId, request) {
  const { status, body } = await client.post(`/api/traces/${traceId}/viewer`, request);
  assert.equal(status, 200, JSON.stringify(body));
  return viewerAt(client, body.trace);
}

export function viewerAt(client, trace) {
  const base = `/api/tp/${trace.leaseId}`;
  const send = (body, headers) =>
    client.request('POST', `${base}/query`, {
      body,
      headers: { 'content-type': 'application/x-protobuf', ...headers },
    });
  const query = (sql, headers) => send(encode('Args', { sql }), headers);
  async function result(sql, headers) {
    const { status, body } = await query(sql, headers);
    assert.equal(status, 200, JSON.stringify(body));
    return decode('Result', body);
  }
  return {
    ...trace,
    send,
    query,
    result,
    integers: async (...args) => integersOf(await result(...args)),
    post: (action, ...rest) => client.post(`${base}/${action}`, ...rest),

    /** Rejects with the status of a refused handshake. */
    async connect(protocols = trace.websocketCapability.protocol) {
      const socket = new WebSocket(`${client.url.replace('http', 'ws')}${base}/websocket`, protocols);
      const messages = on(socket, 'message');
      const closed = new Promise((resolve) =>
        socket.on('close', (code, reason) => resolve(`${code} ${reason}`)),
      );
      await once(socket, 'open');
      const next = async () => decode('Stream', (await messages.next()).value[0]).msg[0];
      return { socket, closed, next };
    },
  };
}
