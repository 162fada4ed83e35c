export type { WebhookEvent } from './core/payload.js';
export { auditedAs } from './endpoints.js';
export { createWebhooks, type Webhooks } from './webhooks.js';
