import { open } from 'node:fs/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sendText } from '../plugins/downloads.js';
import * as api from '../schemas/generated/exports.js';
import { EXPORT_FORMATS, exportLarge, exportOf, type ExportKind } from '../services/exports/index.js';
import { ok, type Family } from './family.js';

const config = { permission: 'report:read' } as const;
/** A large body is validated where it is parsed. */
const bulk = { config: { ...config, takesBulk: true }, attachValidation: true } as const;

export const exportRoutes: Family<'blobs'> = (app, { blobs }) => {
  const exporting = (kind: ExportKind) => async (request: FastifyRequest, reply: FastifyReply) => {
    const { actor, abandoned, body, spooledBody, validationError } = request;
    if (!spooledBody) {
      if (validationError) throw validationError;
      const { filename, pieces } = exportOf(kind, body);
      return sendText(reply, [...pieces].join(''), filename);
    }
    const { filename, file } = await exportLarge(
      blobs,
      { tenantId: actor.tenantId, signal: abandoned },
      kind,
      spooledBody,
    );
    // An open file outlasts its name.
    const handle = await open(file.path).finally(file.discard);
    return sendText(reply, handle.createReadStream(), filename);
  };

  app.post('/api/export/result', { schema: api.exportResult, ...bulk }, exporting('result'));
  app.post('/api/export/session', { schema: api.exportSession, ...bulk }, exporting('session'));
  app.post('/api/export/analysis', { schema: api.exportAnalysis, ...bulk }, exporting('analysis'));
  app.get('/api/export/formats', { schema: api.listExportFormats, config }, () => ok(EXPORT_FORMATS));
};
