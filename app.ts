import fastify, { type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { auth } from './plugins/auth.js';
import { docs } from './plugins/docs.js';
import { errors, sendError } from './plugins/errors.js';
import { requestContext, requestId } from './plugins/request-context.js';
import { sse } from './plugins/sse.js';
import { uploads } from './plugins/uploads.js';
import { validation } from './plugins/validation.js';
import { registerRoutes } from './routes/index.js';
import type { Services } from './services/index.js';

export function buildApp(services: Services): FastifyInstance {
  const { config, access } = services;
  const loggerInstance: FastifyBaseLogger = services.log;
  const app = fastify({
    loggerInstance,
    genReqId: requestId,
    bodyLimit: config.http.bodyLimitBytes,
    frameworkErrors: sendError,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
  });
  app.register(requestContext);
  app.register(errors);
  app.register(validation);
  app.register(auth, { access });
  app.register(uploads, { maxBytes: config.maxUploadBytes });
  app.register(sse);
  app.register(docs);
  registerRoutes(app, services);
  return app;
}
