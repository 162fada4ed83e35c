export type { WebhookEvent } from './core/payload.js';
export { createWebhooks, type Webhooks } from './webhooks.js';
