import type { Pages } from '../kit/pages.js';
import { homeLink } from '../kit/sections.js';
import { auditPage } from './audit.js';
import { deliveryPages } from './deliveries.js';
import { tabsFor } from './frame.js';
import { keyPages } from './keys.js';
import { memberPages } from './members.js';
import { providerPages } from './provider.js';
import { providerListPages } from './providers.js';
import { webhookPages } from './webhook.js';
import { webhookListPages } from './webhooks.js';
import { policyPages } from './workspace.js';

type Needed =
  'access' | 'apiKeys' | 'audit' | 'config' | 'members' | 'providers' | 'visits' | 'webhooks' | 'workspaces';

const PAGES: Pages<Needed>[] = [
  policyPages,
  memberPages,
  keyPages,
  webhookListPages,
  webhookPages,
  deliveryPages,
  providerListPages,
  providerPages,
  auditPage,
];

export const settingsPages: Pages<Needed> = (app, services) => {
  app.get('/settings', { config: { permission: [], administers: 'workspaceId' } }, (request, reply) =>
    reply.seeOther(tabsFor(request)[0]?.href ?? homeLink(request.view)),
  );
  for (const pages of PAGES) app.register(pages, { ...services, prefix: '/settings' });
};
