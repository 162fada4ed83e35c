// MCP's transport of one JSON text a line. Unlike the SDK's, it takes batches and answers a line that it cannot read.
import type { Readable, Writable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CancelledNotificationSchema,
  ErrorCode,
  isJSONRPCRequest,
  JSONRPCMessageSchema,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { answerBatch } from '../../services/mcp/core/index.js';
import { messageOf } from '../../services/platform/errors.js';

const MAX_LINE_LENGTH = 10 << 20;

export class LineTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  /** The requests of batches that await their replies, by id. */
  private readonly awaited = new Map<unknown, (reply?: JSONRPCMessage) => void>();
  private held = '';

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {}

  start(): Promise<void> {
    this.input.setEncoding('utf8').on('data', (text: string) => {
      for (const [index, piece] of text.split('\n').entries()) {
        if (index > 0) this.endLine();
        if (this.held.length <= MAX_LINE_LENGTH) this.held += piece;
      }
    });
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message || !this.settle(message.id, message)) this.write(message);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.input.destroy();
    this.onclose?.();
    return Promise.resolve();
  }

  private write(value: object): void {
    this.output.write(`${JSON.stringify(value)}\n`);
  }

  private endLine(): void {
    const line = this.held;
    this.held = '';
    this.receive(line).catch((error: unknown) => {
      const code = error instanceof SyntaxError ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
      this.write({ jsonrpc: '2.0', id: null, error: { code, message: messageOf(error) } });
    });
  }

  private async receive(line: string): Promise<void> {
    if (line.length > MAX_LINE_LENGTH) throw new Error(`A line holds ${MAX_LINE_LENGTH} characters at most.`);
    if (line.trim() === '') return;
    const value: unknown = JSON.parse(line.trim());
    if (!Array.isArray(value)) return this.deliver(asMessage(value));
    const replies = await answerBatch(value.map(asMessage), (message) => this.replyTo(message));
    if (replies) this.write(replies);
  }

  private deliver(message: JSONRPCMessage): void {
    this.onmessage?.(message);
    // A request that is cancelled gets no reply, and its batch must go on.
    const cancellation = CancelledNotificationSchema.safeParse(message);
    if (cancellation.success) this.settle(cancellation.data.params.requestId);
  }

  private replyTo(message: JSONRPCMessage): Promise<JSONRPCMessage | undefined> {
    return new Promise((resolve) => {
      if (isJSONRPCRequest(message)) this.awaited.set(message.id, resolve);
      else resolve(undefined);
      this.deliver(message);
    });
  }

  private settle(id: unknown, reply?: JSONRPCMessage): boolean {
    this.awaited.get(id)?.(reply);
    return this.awaited.delete(id);
  }
}

function asMessage(value: unknown): JSONRPCMessage {
  const { data } = JSONRPCMessageSchema.safeParse(value);
  if (data) return data;
  throw new Error('This is not a JSON-RPC message, or a batch of them.');
}
