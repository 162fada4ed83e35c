import type { FastifyPluginCallbackTypebox } from '@fastify/type-provider-typebox';
import type { Services } from '../services/start.js';

/** The routes of one API family, given only the services that they name. */
export type Family<Names extends keyof Services = never> = FastifyPluginCallbackTypebox<
  Pick<Services, Names>
>;

export const ok = <Fields extends object>(fields: Fields): { success: true } & Fields => ({
  success: true,
  ...fields,
});
