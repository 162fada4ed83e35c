import type { WebhookOutcome } from '../../../schemas/generated/webhooks.js';

/** Our own words, since the receiver's would let a webhook's owner read from our network. */
export const ADVICE: Record<Exclude<WebhookOutcome, 'delivered'>, string> = {
  rejected: 'The receiver did not answer with a status from 200 to 299. Its own log may say why.',
  redirected: 'The receiver answered with a redirect, which is not followed. Give the final URL.',
  timeout: 'The receiver did not answer in time. Have it answer first, and do its work afterwards.',
  unreachable: 'The receiver cannot be reached, or closed the connection. Check the URL and the network.',
  certificate_refused:
    "The receiver's certificate is not trusted. Renew it, or name its authority in NODE_EXTRA_CA_CERTS.",
  address_refused:
    "The receiver's address is private. An operator can allow it in SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES.",
  secret_unreadable:
    "The webhook's secrets cannot be decrypted. Restore the server's encryption key, or create the webhook again.",
};

export function outcomeOfStatus(statusCode: number): WebhookOutcome {
  if (statusCode >= 200 && statusCode < 300) return 'delivered';
  return statusCode >= 300 && statusCode < 400 ? 'redirected' : 'rejected';
}
