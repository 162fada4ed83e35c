import type { WebhookOutcome } from '../../schemas/generated/webhooks.js';
import { AddressRefused } from '../platform/models/addresses.js';
import { fetchWithin } from '../platform/models/transport.js';
import { VERSION } from '../platform/package-info.js';
import { outcomeOfStatus } from './core/outcomes.js';
import { pauseAfter } from './core/retries.js';
import { signedHeaders, type Signed } from './core/signature.js';

const TIMEOUT_MS = 15_000;

export interface Receiver {
  url: string;
  secrets: string[];
  privateRanges?: string[];
}

export interface Answer {
  outcome: WebhookOutcome;
  statusCode?: number;
  /** For how long the receiver should be left alone. */
  pauseSeconds?: number;
}

function outcomeOfError(error: unknown): WebhookOutcome {
  if (error instanceof AddressRefused) return 'address_refused';
  const { code } = ((error as Error).cause ?? {}) as { code?: unknown };
  return /_CERT|CERT_|UNABLE_TO_VERIFY/.test(String(code)) ? 'certificate_refused' : 'unreachable';
}

/** One attempt. It throws only when `signal` aborts, and never reads the reply's body. */
export async function post(
  { url, secrets, privateRanges }: Receiver,
  message: Signed,
  signal: AbortSignal,
  timeoutMs = TIMEOUT_MS,
): Promise<Answer> {
  signal.throwIfAborted();
  const request = new AbortController();
  const hangUp = (): void => request.abort();
  const deadline = setTimeout(hangUp, timeoutMs);
  signal.addEventListener('abort', hangUp);
  try {
    const { status, headers } = await fetchWithin(privateRanges)(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'user-agent': `Tracehound/${VERSION}`,
        ...signedHeaders(message, secrets, new Date()),
      },
      body: message.body,
      signal: request.signal,
    });
    const outcome = outcomeOfStatus(status);
    const pauseSeconds = outcome === 'delivered' ? 0 : pauseAfter(status, headers.get('retry-after'));
    return { outcome, statusCode: status, pauseSeconds };
  } catch (error) {
    signal.throwIfAborted();
    return { outcome: request.signal.aborted ? 'timeout' : outcomeOfError(error) };
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener('abort', hangUp);
    hangUp();
  }
}
