import type { FastifyReply } from 'fastify';
import { sendText } from '../plugins/downloads.js';
import * as api from '../schemas/generated/export.js';
import {
  EXPORT_FORMATS,
  exportAnalysis,
  exportResult,
  exportSession,
  type ExportedFile,
} from '../services/exports/index.js';
import { ok, type Family } from './family.js';

const config = { permission: 'report:read' } as const;
const sendFile = (reply: FastifyReply, { content, filename }: ExportedFile): FastifyReply =>
  sendText(reply, content, filename);

export const exportRoutes: Family = (app, _services, done) => {
  app.post('/api/export/result', { schema: api.exportResult, config }, ({ body }, reply) =>
    sendFile(reply, exportResult(body)),
  );
  app.post('/api/export/session', { schema: api.exportSession, config }, ({ body }, reply) =>
    sendFile(reply, exportSession(body)),
  );
  app.post('/api/export/analysis', { schema: api.exportAnalysis, config }, ({ body }, reply) =>
    sendFile(reply, exportAnalysis(body)),
  );
  app.get('/api/export/formats', { schema: api.listExportFormats, config }, () => ok(EXPORT_FORMATS));
  done();
};
