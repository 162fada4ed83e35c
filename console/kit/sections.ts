import { listApiKeys } from '../../schemas/generated/access.js';
import { listBatches } from '../../schemas/generated/batches.js';
import { listAlerts } from '../../schemas/generated/gates/alerts.js';
import { listBuilds } from '../../schemas/generated/gates/builds.js';
import { listGates } from '../../schemas/generated/gates/gates.js';
import { listProviders } from '../../schemas/generated/providers.js';
import { listQueries } from '../../schemas/generated/queries.js';
import { listAuditEvents, listMembers, updateWorkspacePolicies } from '../../schemas/generated/tenants.js';
import { listTraces } from '../../schemas/generated/traces.js';
import { listWebhooks } from '../../schemas/generated/webhooks.js';
import type { Operation } from './pages.js';
import type { View } from './view.js';

/** Each is shown to those who may call one of its operations. */
export const SECTIONS = {
  Home: { path: [], operations: [listBuilds] },
  Alerts: { path: ['alerts'], operations: [listAlerts] },
  Builds: { path: ['builds'], operations: [listBuilds] },
  Gates: { path: ['gates'], operations: [listGates] },
  Traces: { path: ['traces'], operations: [listTraces] },
  Batches: { path: ['batches'], operations: [listBatches] },
  Queries: { path: ['queries'], operations: [listQueries] },
  Settings: {
    path: ['settings'],
    operations: [
      listMembers,
      listApiKeys,
      listWebhooks,
      listProviders,
      updateWorkspacePolicies,
      listAuditEvents,
    ],
  },
} satisfies Record<string, { path: string[]; operations: Operation[] }>;

export type Section = keyof typeof SECTIONS;

/** The first page of a workspace that is open to somebody. Everybody may list their workspaces. */
export const landingPath = (may: View['may']): string[] =>
  Object.values(SECTIONS).find(({ operations }) => operations.some(may))?.path ?? ['workspaces'];

export const homeLink = (view: View): string =>
  view.visitor ? view.to(landingPath(view.may)) : view.at('/');
