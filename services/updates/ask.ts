import type { UpdateError } from '../../schemas/generated/updates.js';
import type { Channel, Release } from './channels.js';

const MAX_REPLY_BYTES = 1 << 20;
const MIN_PAUSE_MS = 60_000;
const MAX_PAUSE_MS = 3_600_000;

export interface Network {
  fetch: typeof fetch;
  timeoutMs: number;
  now: () => number;
}

export interface Failure extends Omit<UpdateError, 'at'> {
  /** How long the host asked to be left alone. */
  pauseMs?: number;
}

/** GitHub gives either seconds to wait, or the second at which its limit resets. */
function pauseOf(headers: Headers, now: number): number {
  const reset = headers.get('x-ratelimit-remaining') === '0' ? Number(headers.get('x-ratelimit-reset')) : 0;
  const asked = Number(headers.get('retry-after')) * 1000 || reset * 1000 - now || 0;
  return Math.min(Math.max(asked, MIN_PAUSE_MS), MAX_PAUSE_MS);
}

function refusalOf({ status, headers }: Response, host: string, now: number): Failure {
  const isLimited = headers.has('retry-after') || headers.get('x-ratelimit-remaining') === '0';
  if (status === 429 || (status === 403 && isLimited))
    return {
      code: 'rate_limited',
      message: `${host} asks for fewer requests. Check later.`,
      pauseMs: pauseOf(headers, now),
    };
  return {
    code: status >= 500 ? 'network_error' : 'invalid_response',
    message:
      status === 404 ? `${host} knows no release of this package.` : `${host} answered with HTTP ${status}.`,
  };
}

async function textWithinLimit({ body }: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as unknown as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** One request to the channel's fixed address. It follows no redirect, and never rejects. */
export async function ask(network: Network, channel: Channel, userAgent: string): Promise<Release | Failure> {
  const { host } = new URL(channel.url);
  const invalid: Failure = {
    code: 'invalid_response',
    message: `${host} did not describe a release of this package.`,
  };
  const signal = AbortSignal.timeout(network.timeoutMs);
  try {
    const headers = { accept: channel.accept, 'user-agent': userAgent };
    const response = await network.fetch(channel.url, { headers, redirect: 'manual', signal });
    if (response.status !== 200) {
      await response.body?.cancel();
      return refusalOf(response, host, network.now());
    }
    const text = await textWithinLimit(response);
    if (text === undefined) return { code: 'response_too_large', message: `${host} sent more than 1 MiB.` };
    return channel.reply.safeParse(JSON.parse(text)).data ?? invalid;
  } catch (error) {
    if (error instanceof SyntaxError) return invalid;
    return signal.aborted
      ? { code: 'timeout', message: `${host} did not answer within ${network.timeoutMs} ms.` }
      : {
          code: 'network_error',
          message: `${host} cannot be reached. Allow it, or set SMARTPERFETTO_UPDATE_CHECK=off.`,
        };
  }
}
