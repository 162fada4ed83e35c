import type {
  AlertPayload,
  BatchPayload,
  GatePayload,
  TestPayload,
  WebhookFormat,
} from '../../../schemas/generated/webhooks.js';
import { cleanText } from '../../platform/text.js';
import { slackPayload, type Message } from './slack.js';

const MAX_BODY_BYTES = 64 * 1024;
/** Ever harder cuts of a payload that is too large. The last leaves a pair, such as an interval, whole. */
const CUTS = [
  { items: 50, characters: 2000 },
  { items: 10, characters: 1000 },
  { items: 2, characters: 300 },
];

type EventOf<Payload> = Payload extends { type: infer Type; data: infer Data }
  ? { type: Type; data: Data; message: Message }
  : never;

/** `data` is for programs, and `message` says the same to people. */
export type WebhookEvent = EventOf<AlertPayload | GatePayload | BatchPayload>;
export type AnyEvent = WebhookEvent | EventOf<TestPayload>;

const cutting =
  ({ items, characters }: (typeof CUTS)[number]) =>
  (_key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.slice(0, items);
    return typeof value === 'string' ? cleanText(value.slice(0, characters)) : value;
  };

/** The text that every attempt signs and sends. */
export function bodyOf(
  { type, data, message }: AnyEvent,
  format: WebhookFormat,
  workspaceId: string,
): string {
  if (format === 'slack') return JSON.stringify(slackPayload(message));
  const payload = { type, timestamp: new Date().toISOString(), workspaceId, data };
  let body = JSON.stringify(payload);
  for (const cut of CUTS) {
    if (Buffer.byteLength(body) <= MAX_BODY_BYTES) break;
    body = JSON.stringify({ ...payload, isAbridged: true }, cutting(cut));
  }
  return body;
}
