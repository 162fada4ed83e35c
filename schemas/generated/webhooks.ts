// Generated from schemas/openapi/webhooks.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as gates_alerts from './gates/alerts.js';
import * as gates_gates from './gates/gates.js';
import * as runs from './runs.js';

export const WebhookEventType = Type.Enum([
  'alert.opened',
  'alert.accepted',
  'alert.fixed',
  'gate.decided',
  'batch.completed',
]);
export type WebhookEventType = Type.Static<typeof WebhookEventType>;

export const WebhookFormat = Type.Enum(['json', 'slack']);
export type WebhookFormat = Type.Static<typeof WebhookFormat>;

export const NewWebhook = Type.Object(
  {
    url: Type.String({ maxLength: 2000 }),
    events: Type.Array(WebhookEventType, { minItems: 1, maxItems: 20 }),
    format: Type.Optional(WebhookFormat),
  },
  { additionalProperties: false },
);
export type NewWebhook = Type.Static<typeof NewWebhook>;

export const WebhookChange = Type.Object(
  {
    url: Type.Optional(Type.String({ maxLength: 2000 })),
    events: Type.Optional(Type.Array(WebhookEventType, { minItems: 1, maxItems: 20 })),
    isEnabled: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type WebhookChange = Type.Static<typeof WebhookChange>;

export const Webhook = Type.Object(
  {
    id: Type.String(),
    url: Type.String(),
    events: Type.Array(WebhookEventType, { minItems: 1, maxItems: 20 }),
    format: WebhookFormat,
    isEnabled: Type.Boolean(),
    disabledBy: Type.Optional(Type.Enum(['user', 'receiver'])),
    failingSince: Type.Optional(Type.Integer()),
    previousSecretExpiresAt: Type.Optional(Type.Integer()),
    createdBy: Type.String(),
    createdAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Webhook = Type.Static<typeof Webhook>;

export const WebhookReply = Type.Object(
  { success: Type.Literal(true), webhook: Webhook },
  { additionalProperties: false },
);
export type WebhookReply = Type.Static<typeof WebhookReply>;

export const WebhookWithSecret = Type.Object(
  { success: Type.Literal(true), webhook: Webhook, secret: Type.String() },
  { additionalProperties: false },
);
export type WebhookWithSecret = Type.Static<typeof WebhookWithSecret>;

export const WebhookList = Type.Object(
  { success: Type.Literal(true), webhooks: Type.Array(Webhook) },
  { additionalProperties: false },
);
export type WebhookList = Type.Static<typeof WebhookList>;

export const WebhookOutcome = Type.Enum([
  'delivered',
  'rejected',
  'redirected',
  'timeout',
  'unreachable',
  'certificate_refused',
  'address_refused',
  'secret_unreadable',
]);
export type WebhookOutcome = Type.Static<typeof WebhookOutcome>;

export const WebhookAttempt = Type.Object(
  {
    startedAt: Type.Integer(),
    durationMs: Type.Integer(),
    outcome: WebhookOutcome,
    statusCode: Type.Optional(Type.Integer()),
    error: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type WebhookAttempt = Type.Static<typeof WebhookAttempt>;

export const WebhookDeliveryStatus = Type.Enum(['pending', 'delivered', 'failed']);
export type WebhookDeliveryStatus = Type.Static<typeof WebhookDeliveryStatus>;

export const WebhookDelivery = Type.Object(
  {
    id: Type.String(),
    type: Type.String(),
    status: WebhookDeliveryStatus,
    failure: Type.Optional(Type.Enum(['out_of_retries', 'webhook_disabled', 'backlog_full'])),
    attempts: Type.Array(WebhookAttempt),
    nextAttemptAt: Type.Optional(Type.Integer()),
    createdAt: Type.Integer(),
    body: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type WebhookDelivery = Type.Static<typeof WebhookDelivery>;

export const WebhookDeliveryReply = Type.Object(
  { success: Type.Literal(true), delivery: WebhookDelivery },
  { additionalProperties: false },
);
export type WebhookDeliveryReply = Type.Static<typeof WebhookDeliveryReply>;

export const WebhookDeliveryList = Type.Object(
  {
    success: Type.Literal(true),
    deliveries: Type.Array(WebhookDelivery),
    nextCursor: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type WebhookDeliveryList = Type.Static<typeof WebhookDeliveryList>;

export const AlertPayload = Type.Object(
  {
    type: Type.Enum(['alert.opened', 'alert.accepted', 'alert.fixed']),
    timestamp: Type.String({ format: 'date-time' }),
    workspaceId: Type.String(),
    isAbridged: Type.Optional(Type.Literal(true)),
    data: Type.Object({ alert: gates_alerts.Alert }, { additionalProperties: false }),
  },
  { additionalProperties: false },
);
export type AlertPayload = Type.Static<typeof AlertPayload>;

export const GatePayload = Type.Object(
  {
    type: Type.Literal('gate.decided'),
    timestamp: Type.String({ format: 'date-time' }),
    workspaceId: Type.String(),
    isAbridged: Type.Optional(Type.Literal(true)),
    data: Type.Object(
      {
        gate: Type.Object(
          {
            id: Type.String(),
            verdict: gates_gates.GateVerdict,
            summary: Type.String(),
            url: Type.String(),
            commit: Type.Optional(Type.String()),
            branch: Type.Optional(Type.String()),
          },
          { additionalProperties: false },
        ),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type GatePayload = Type.Static<typeof GatePayload>;

export const BatchPayload = Type.Object(
  {
    type: Type.Literal('batch.completed'),
    timestamp: Type.String({ format: 'date-time' }),
    workspaceId: Type.String(),
    isAbridged: Type.Optional(Type.Literal(true)),
    data: Type.Object(
      {
        batch: Type.Object(
          {
            id: Type.String(),
            status: runs.RunStatus,
            error: Type.Optional(runs.RunError),
            skillId: Type.String(),
            traceCount: Type.Integer(),
            completedCount: Type.Integer(),
            failedCount: Type.Integer(),
            summary: Type.String(),
            url: Type.Optional(Type.String()),
          },
          { additionalProperties: false },
        ),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type BatchPayload = Type.Static<typeof BatchPayload>;

export const TestPayload = Type.Object(
  {
    type: Type.Literal('webhook.test'),
    timestamp: Type.String({ format: 'date-time' }),
    workspaceId: Type.String(),
    data: Type.Object(
      { webhook: Type.Object({ id: Type.String() }, { additionalProperties: false }) },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type TestPayload = Type.Static<typeof TestPayload>;

export const SlackText = Type.Object(
  {
    type: Type.Enum(['plain_text', 'mrkdwn']),
    text: Type.String({ minLength: 1, maxLength: 3000 }),
    emoji: Type.Optional(Type.Literal(false)),
    verbatim: Type.Optional(Type.Literal(true)),
  },
  { additionalProperties: false },
);
export type SlackText = Type.Static<typeof SlackText>;

export const SlackPayload = Type.Object(
  {
    text: Type.String(),
    mrkdwn: Type.Literal(false),
    parse: Type.Literal('none'),
    unfurl_links: Type.Literal(false),
    unfurl_media: Type.Literal(false),
    blocks: Type.Array(
      Type.Object(
        { type: Type.Enum(['header', 'section']), text: SlackText },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SlackPayload = Type.Static<typeof SlackPayload>;

export const WebhookPayload = Type.Union([
  AlertPayload,
  GatePayload,
  BatchPayload,
  TestPayload,
  SlackPayload,
]);
export type WebhookPayload = Type.Static<typeof WebhookPayload>;

export const listWebhooks = { operationId: 'listWebhooks', response: { '200': WebhookList } };

export const createWebhook = {
  operationId: 'createWebhook',
  body: NewWebhook,
  response: { '201': WebhookWithSecret },
};

export const getWebhook = {
  operationId: 'getWebhook',
  params: Type.Object({ id: Type.String() }),
  response: { '200': WebhookReply },
};

export const updateWebhook = {
  operationId: 'updateWebhook',
  params: Type.Object({ id: Type.String() }),
  body: WebhookChange,
  response: { '200': WebhookReply },
};

export const deleteWebhook = { operationId: 'deleteWebhook', params: Type.Object({ id: Type.String() }) };

export const rotateWebhookSecret = {
  operationId: 'rotateWebhookSecret',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object(
    { overlapSeconds: Type.Optional(Type.Integer({ minimum: 0, maximum: 604800 })) },
    { additionalProperties: false },
  ),
  response: { '200': WebhookWithSecret },
};

export const testWebhook = {
  operationId: 'testWebhook',
  params: Type.Object({ id: Type.String() }),
  response: { '202': WebhookDeliveryReply },
};

export const resendFailedDeliveries = {
  operationId: 'resendFailedDeliveries',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object(
    { since: Type.Optional(Type.Integer({ minimum: 0, maximum: 9999999999999 })) },
    { additionalProperties: false },
  ),
  response: {
    '202': Type.Object(
      { success: Type.Literal(true), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const listDeliveries = {
  operationId: 'listDeliveries',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({
    status: Type.Optional(WebhookDeliveryStatus),
    limit: Type.Integer({ minimum: 1, maximum: 100, default: 50 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: { '200': WebhookDeliveryList },
};

export const getDelivery = {
  operationId: 'getDelivery',
  params: Type.Object({ id: Type.String(), deliveryId: Type.String() }),
  response: { '200': WebhookDeliveryReply },
};

export const resendDelivery = {
  operationId: 'resendDelivery',
  params: Type.Object({ id: Type.String(), deliveryId: Type.String() }),
  response: { '202': WebhookDeliveryReply },
};
