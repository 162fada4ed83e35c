// JSON-RPC batches, which a server that offers MCP 2025-03-26 must take. The SDK's transport for stdio drops them, and
// the one for HTTP answers a batch of one with no list, and never answers a batch that cancels one of its requests.
import { CodedError } from '../../platform/errors.js';

/** A batch counts as one request against a rate limit, and its replies wait in memory. */
const MAX_MESSAGES = 20;

/**
 * Answers the messages in order, so that a batch takes no more of the engine than a single call. Undefined if none of
 * them has a reply.
 */
export async function answerBatch<Message, Reply>(
  messages: Message[],
  answer: (message: Message) => Promise<Reply | undefined>,
): Promise<Reply[] | undefined> {
  if (messages.length === 0 || messages.length > MAX_MESSAGES)
    throw new CodedError('invalid_request', `A batch holds 1 to ${MAX_MESSAGES} messages.`);
  if (messages.some((message) => (message as { method?: unknown } | null)?.method === 'initialize'))
    throw new CodedError('invalid_request', 'Send initialize by itself, not in a batch.');
  const replies: Reply[] = [];
  for (const message of messages) {
    const reply = await answer(message);
    if (reply) replies.push(reply);
  }
  return replies.length > 0 ? replies : undefined;
}
