// The symmetric scheme of Standard Webhooks, version 1.
import { createHmac, randomBytes } from 'node:crypto';

const SECRET_PREFIX = 'whsec_';

export interface Signed {
  id: string;
  body: string;
}

export const newSecret = (): string => SECRET_PREFIX + randomBytes(32).toString('base64');

/** A full stop parts the id from the rest of what is signed, so it has none. */
export const newMessageId = (): string => `msg_${randomBytes(16).toString('hex')}`;

/** With a signature for each secret. A receiver needs only one to match. */
export function signedHeaders({ id, body }: Signed, secrets: string[], at: Date): Record<string, string> {
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const signatures = secrets.map((secret) =>
    createHmac('sha256', Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64'))
      .update(`${id}.${timestamp}.${body}`)
      .digest('base64'),
  );
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.map((signature) => `v1,${signature}`).join(' '),
  };
}
