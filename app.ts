import fastify, { type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { consolePages } from './console/index.js';
import { auditing } from './plugins/audit.js';
import { auth } from './plugins/auth.js';
import { bodies } from './plugins/bodies.js';
import { browsers } from './plugins/browsers.js';
import { docs } from './plugins/docs.js';
import { errors, sendError } from './plugins/errors.js';
import { heartbeats } from './plugins/heartbeats.js';
import { operations } from './plugins/operations.js';
import { explainOutages } from './plugins/outages.js';
import { rateLimits } from './plugins/rate-limits.js';
import { requestContext, requestId } from './plugins/request-context.js';
import { requestMetrics } from './plugins/request-metrics.js';
import { sse } from './plugins/sse.js';
import { stalls } from './plugins/stalls.js';
import { uploads } from './plugins/uploads.js';
import { validation } from './plugins/validation.js';
import { monitoringRoutes } from './routes/monitoring.js';
import { registerRoutes } from './routes/register.js';
import type { Services } from './services/start.js';

function bareApp({ config, log, blobs }: Services): FastifyInstance {
  const loggerInstance: FastifyBaseLogger = log;
  const app = fastify({
    loggerInstance,
    trustProxy: config.access.trustedProxies.length > 0 && config.access.trustedProxies,
    genReqId: requestId,
    bodyLimit: config.http.bodyLimitBytes,
    frameworkErrors: sendError,
    // Plugins wait for nothing but the processor, which a crowded machine may withhold for over the default 10 s.
    pluginTimeout: 0,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
  });
  app.register(requestContext);
  app.register(errors);
  app.register(stalls, { timeoutMs: config.http.stallTimeoutMs });
  app.register(bodies, { blobs, limitBytes: config.http.bodyLimitBytes });
  app.register(validation);
  return app;
}

/** A worker answers probes and nothing else. */
export function buildWorkerApp(services: Services): FastifyInstance {
  const app = bareApp(services);
  app.register(monitoringRoutes, services);
  return app;
}

export function buildApp(services: Services): FastifyInstance {
  const { config, access, sessions, audit, legacyUsage, countHits } = services;
  const app = bareApp(services);
  app.register(requestMetrics);
  app.register(operations);
  app.decorate('legacyUsage', legacyUsage);
  app.register(browsers, config.access);
  app.register(rateLimits, { ...config.access, countHits });
  app.register(auth, { access, sessions, origins: config.access.origins });
  app.register(auditing, { audit });
  app.register(uploads, { maxBytes: config.maxUploadBytes });
  app.register(sse);
  app.register(heartbeats, { everyMs: config.runs.heartbeatMs });
  app.register(docs);
  app.register((api, _options, done) => {
    explainOutages(api);
    registerRoutes(api, services);
    done();
  });
  app.register(consolePages, services);
  return app;
}
