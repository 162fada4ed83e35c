// The pages for people. They call the same services as the API, under its operations' permissions.
import type { FastifyPluginCallback } from 'fastify';
import { explainOutages } from '../plugins/outages.js';
import type { Services } from '../services/start.js';
import { entrance } from './access/entrance.js';
import { signInPages } from './access/sign-in.js';
import { workspacePages } from './access/workspaces.js';
import { batchPages } from './batches/index.js';
import { historyPages } from './gates/index.js';
import { assets } from './kit/assets.js';
import { failurePages, pageNotFound } from './kit/failures.js';
import { takeForms } from './kit/forms.js';
import type { Pages } from './kit/pages.js';
import { sendPages } from './kit/replies.js';
import { perfettoPages } from './perfetto/pages.js';
import { queryPages } from './queries/index.js';
import { replayPages } from './replay/export.js';
import { settingsPages } from './settings/index.js';
import { tracePages } from './traces/index.js';

/** Mounted under `/w/:workspaceId`. */
const IN_A_WORKSPACE: Pages<keyof Services>[] = [
  workspacePages,
  historyPages,
  ...tracePages,
  ...batchPages,
  ...queryPages,
  replayPages,
  perfettoPages,
  settingsPages,
];

export const consolePages: FastifyPluginCallback<Services> = (outer, services, done) => {
  sendPages(outer, services);
  takeForms(outer);
  failurePages(outer, services);
  outer.register((app) => {
    explainOutages(app);
    app.register(assets);
    app.register(signInPages, services);
    app.register(entrance, services);
    for (const pages of IN_A_WORKSPACE) app.register(pages, { ...services, prefix: '/w/:workspaceId' });
  });
  outer.register((app) => void app.setNotFoundHandler(pageNotFound), { prefix: '/w' });
  done();
};
