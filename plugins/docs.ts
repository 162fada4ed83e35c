import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyPluginAsync } from 'fastify';
import { getContract } from '../schemas/generated/monitoring.js';
import { once } from '../services/platform/once.js';
import { VERSION } from '../services/platform/package-info.js';
import { loadContract } from './contract/load.js';

/** The contract, and a page to browse it that needs no network. All of it is public. */
export const docs: FastifyPluginAsync = async (app) => {
  // Reading it takes a second, which the start need not wait for.
  const contract = once(() => loadContract(VERSION));
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, public: true };
  });
  await app.register(swagger, { mode: 'static', specification: { document: {} as never } });
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    theme: { title: 'Tracehound API' },
    transformSpecification: contract,
  });
  app.get('/openapi.json', { schema: getContract }, contract);
};
