import type { FastifyPluginCallbackTypebox } from '@fastify/type-provider-typebox';
import { sendBytes, sendFile } from '../plugins/downloads.js';
import { applyReplayRules } from '../plugins/replay-rules.js';
import * as local from '../schemas/generated/replay/local.js';
import * as api from '../schemas/generated/replay/replay.js';
import type { Previews, Slot } from '../services/replay/index.js';
import { ok, type Family } from './family.js';

const WORKSPACE = '/api/workspaces/:workspaceId/replay';
const config = { permission: 'report:read' } as const;

const SCHEMAS = {
  server: {
    prepare: local.prepareReplayPreview,
    read: local.readReplayPreview,
    discard: local.discardReplayPreview,
    download: local.downloadReplayArchive,
    file: local.inspectReplayFile,
    fileInFolder: local.inspectReplayFileInFolder,
  },
  user: {
    prepare: api.prepareTeamReplayPreview,
    read: api.readTeamReplayPreview,
    discard: api.discardTeamReplayPreview,
    download: api.downloadTeamReplayArchive,
    file: api.inspectTeamReplayFile,
    fileInFolder: api.inspectTeamReplayFileInFolder,
  },
};

const previewRoutes: FastifyPluginCallbackTypebox<{ previews: Previews; slot: Slot }> = (
  app,
  { previews, slot },
) => {
  const schemas = SCHEMAS[slot];
  applyReplayRules(app, {
    isLoopbackOnly: slot === 'server',
    requireEnabled: () => previews.requireEnabled(),
  });

  app.post(
    '/',
    { schema: schemas.prepare, config, bodyLimit: 1 << 20 },
    async ({ actor, body, abandoned }, reply) =>
      reply.code(201).send(await previews.prepare(actor, slot, body, abandoned)),
  );

  app.get('/:id', { schema: schemas.read, config }, ({ actor, params }) => previews.get(actor, params.id));

  app.delete('/:id', { schema: schemas.discard, config }, async ({ actor, params }, reply) => {
    await previews.discard(actor, params.id);
    return reply.code(204).send();
  });

  app.get('/:id/download', { schema: schemas.download, config }, async ({ actor, params, query }, reply) => {
    const zip = await previews.archive(actor, params.id, query.inventory);
    const headers = {
      'content-type': 'application/zip',
      'content-disposition': 'attachment; filename="agentprovenance-replay.zip"',
      'x-content-sha256': zip.sha256,
    };
    return sendBytes(reply, zip, headers);
  });

  app.get(
    '/:id/files/:file',
    { schema: schemas.file, config },
    async ({ actor, params: { id, file } }, reply) =>
      sendFile(reply, await previews.file(actor, id, file), file),
  );

  app.get(
    '/:id/files/:folder/:file',
    { schema: schemas.fileInFolder, config },
    async ({ actor, params: { id, folder, file } }, reply) =>
      sendFile(reply, await previews.file(actor, id, `${folder}/${file}`), file),
  );
};

export const replayRoutes: Family<'replay'> = (app, { replay }) => {
  app.post(
    `${WORKSPACE}/imports`,
    { schema: api.importReplayLogs, config: { permission: 'agent:run' } },
    async (request, reply) =>
      reply
        .code(201)
        .send(ok(await replay.importLogs(request.actor, request.uploadedForm().files, request.abandoned))),
  );

  app.delete(
    `${WORKSPACE}/imports/:run`,
    { schema: api.deleteReplayImport, config: { permission: 'agent:run' } },
    async ({ actor, params }, reply) => {
      await replay.removeImport(actor, params.run);
      return reply.code(204).send();
    },
  );

  app.get(
    `${WORKSPACE}/runs/:run/records`,
    { schema: api.listReplayRecords, config },
    async ({ actor, params, query, abandoned }) =>
      ok(await replay.records(actor, params.run, query, abandoned)),
  );

  const { previews } = replay;
  app.register(previewRoutes, { prefix: '/api/replay/previews', previews, slot: 'server' });
  app.register(previewRoutes, { prefix: `${WORKSPACE}/previews`, previews, slot: 'user' });
};
