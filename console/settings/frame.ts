// What the pages of settings share.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { listApiKeys } from '../../schemas/generated/access.js';
import { listProviders } from '../../schemas/generated/providers.js';
import { listAuditEvents, listMembers, updateWorkspacePolicies } from '../../schemas/generated/tenants.js';
import { listWebhooks } from '../../schemas/generated/webhooks.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { note } from '../../services/analysis/html/page.js';
import { button, type Emphasis } from '../kit/controls.js';
import type { Frame } from '../kit/layout.js';
import { copyable, tabs } from '../kit/parts.js';
import type { View } from '../kit/view.js';

const TABS = [
  { path: 'workspace', text: 'Workspace', operation: updateWorkspacePolicies },
  { path: 'members', text: 'Members', operation: listMembers, needsTeam: true },
  { path: 'keys', text: 'API keys', operation: listApiKeys },
  { path: 'webhooks', text: 'Webhooks', operation: listWebhooks },
  { path: 'providers', text: 'Providers', operation: listProviders },
  { path: 'audit', text: 'Audit log', operation: listAuditEvents },
] as const;

type Tab = (typeof TABS)[number]['path'];

export const tabsFor = (
  { actor, view }: FastifyRequest,
  current?: Tab,
): { text: string; href: string; isCurrent: boolean }[] =>
  TABS.filter((tab) => view.may(tab.operation) && !('needsTeam' in tab && actor.isLocal)).map(
    ({ path, text }) => ({ text, href: view.to(['settings', path]), isCurrent: path === current }),
  );

export const settingsPage = (
  reply: FastifyReply,
  { tab, ...frame }: Frame & { tab: Tab },
  body: Content,
): FastifyReply =>
  reply.page(
    { ...frame, section: 'Settings' },
    html`<div class="settings">${tabs('Settings', tabsFor(reply.request, tab))}${body}</div>`,
  );

/** A form that is only a button. */
export const action = (view: View, path: string[], text: Content, emphasis: Emphasis = 'plain'): Html =>
  view.form({ action: view.to(['settings', ...path]), isInline: true }, button(text, emphasis));

/** For a log, in which the order of events and the time between them matter. */
export const exactly = (time: number): Html =>
  html`<span class="exact">${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC</span>`;

/** On a phone each row becomes a block, so that its buttons stay in sight. Its cells must need no heading. */
export const stacked = (content: Content): Html => html`<div class="stacked">${content}</div>`;

/** Tells apart the buttons of a table's rows, for those who hear the page. */
export const naming = (text: string, name: string): Html => html`${text}<span class="unseen"> ${name}</span>`;

/** It goes in the answer to the form that made it, and never through a redirect, which would need a URL or a cookie. */
export const shownOnce = (secret: string): Html =>
  html`${note('wait', 'Copy it now. It is not shown again.')}<div class="secret">${copyable(secret)}</div>`;
