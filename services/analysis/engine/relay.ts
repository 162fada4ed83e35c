import protobuf from 'protobufjs/light.js';
import { CodedError, hasCode, messageOf } from '../../platform/errors.js';
import { MESSAGE_TAG, messageReader, METHOD, PROTOS } from './rpc.js';

/** Sends whole messages of a TraceProcessorRpcStream to an instance, and returns its replies. */
export type Send = (stream: Uint8Array) => Promise<Uint8Array>;

const Envelope = PROTOS.lookupType('Envelope');
const QueryArgs = PROTOS.lookupType('QueryArgs');
const QueryResult = PROTOS.lookupType('QueryResult');

const encode = (fields: object): Uint8Array => Envelope.encode(fields).finish();
const decode = (message: Uint8Array) =>
  Envelope.decode(message) as unknown as { request: number; queryResult: Uint8Array; status: Uint8Array };

/** Of a field that is given twice the last counts, so a message is renumbered without being taken apart. */
const framed = (message: Uint8Array, seq: number): Uint8Array =>
  protobuf.Writer.create()
    .uint32(MESSAGE_TAG)
    .bytes(Buffer.concat([message, encode({ seq })]))
    .finish();

/** Several clients share an instance, which accepts the number 0 at any point of its sequence. */
async function exchange(send: Send, request: Uint8Array): Promise<Uint8Array[]> {
  const replies: Uint8Array[] = [];
  messageReader((reply) => replies.push(reply))(await send(framed(request, 0)));
  return replies;
}

function checked<T>(expected: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new CodedError('invalid_request', `Send ${expected}. ${messageOf(error)}`);
  }
}

/** A StatusResult, as the shell's `POST /status` gives it. */
export async function relayStatus(send: Send): Promise<Buffer> {
  const replies = await exchange(send, encode({ request: METHOD.status }));
  return Buffer.concat(replies.map((reply) => decode(reply).status));
}

/** QueryResults end to end, as the shell's `POST /query` gives them. */
export async function relayQuery(send: Send, queryArgs: Uint8Array): Promise<Buffer> {
  checked("Perfetto's QueryArgs as protobuf", () => {
    if (!(QueryArgs.decode(queryArgs) as { sql?: string }).sql) throw new Error('It has no sql_query.');
  });
  const replies = await exchange(send, encode({ request: METHOD.query, queryArgs }));
  return Buffer.concat(replies.map((reply) => decode(reply).queryResult));
}

export const fatalError = (message: string): Uint8Array => framed(encode({ fatalError: message }), 0);

/** One client's stream, as the shell's `/websocket` serves it. It takes bytes and yields each request's replies. */
export function relayStream(
  send: Send,
  maxRequestBytes: number,
): (bytes: Uint8Array) => AsyncGenerator<Uint8Array[]> {
  const requests: Uint8Array[] = [];
  const read = messageReader((request) => requests.push(request), maxRequestBytes);
  const expected = "Perfetto's TraceProcessorRpcStream";
  let seq = 0;

  return async function* (bytes) {
    checked(expected, () => read(bytes));
    for (const request of requests.splice(0)) {
      const method = checked(expected, () => decode(request).request);
      const replies = await exchange(send, request).catch((error: unknown) => {
        if (method !== METHOD.query || !hasCode(error, 'result_too_large')) throw error;
        const queryResult = QueryResult.encode({
          error: error.message,
          batches: [{ isLast: true }],
        }).finish();
        return [encode({ response: method, queryResult })];
      });
      yield replies.map((reply) => framed(reply, seq++));
    }
  };
}
