// Which URLs a webhook may have, and how much of one is shown.
import { isIP } from 'node:net';
import type { WebhookFormat } from '../../../schemas/generated/webhooks.js';
import { CodedError } from '../../platform/errors.js';
import { mayReach } from '../../platform/models/addresses.js';
import { httpUrl } from '../../platform/settings/kinds.js';
import { ADVICE } from './outcomes.js';

const MASK = '****';

export const isSlacks = ({ hostname }: URL): boolean => /^hooks\.slack(-gov)?\.com\.?$/.test(hostname);

/** None for a name. What it resolves to can change, so that is checked as each delivery connects. */
function addressesIn({ hostname }: URL): string[] {
  if (/(^|\.)localhost\.?$/.test(hostname)) return ['127.0.0.1', '::1'];
  return [hostname.replace(/^\[(.*)\]$/, '$1')].filter((host) => isIP(host));
}

/** No message quotes the URL, which may be a secret. Without `privateRanges`, any address will do. */
export function checkedUrl(text: string, privateRanges?: string[]): URL {
  const given = httpUrl.parse(text.trim());
  const url = given && !/[\s#\p{Cc}]/u.test(given) ? new URL(given) : undefined;
  if (!url || url.username || url.password)
    throw new CodedError(
      'invalid_request',
      'url must be an HTTP or HTTPS URL with no user, fragment or space.',
    );
  if (url.href.includes(MASK))
    throw new CodedError('invalid_request', 'url is masked. Send the whole URL, or leave it out to keep it.');
  const addresses = addressesIn(url);
  if (privateRanges && addresses.length > 0 && !addresses.some((each) => mayReach(each, privateRanges)))
    throw new CodedError('webhook_address_refused', ADVICE.address_refused);
  return url;
}

/** Whoever has a Slack URL can post to its channel, and other receivers often take a token in the query. */
export function shownUrl(url: URL, format: WebhookFormat): string {
  if (format === 'slack' || isSlacks(url)) return `${url.origin}/${MASK}`;
  return url.origin + url.pathname + (url.search && `?${MASK}`);
}
