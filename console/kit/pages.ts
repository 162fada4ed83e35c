import type { FastifyPluginCallbackTypebox } from '@fastify/type-provider-typebox';
import type { FastifyContextConfig, FastifySchema } from 'fastify';
import { Type } from 'typebox';
import type { Services } from '../../services/start.js';

/** Some pages and their forms, given only the services that they name. */
export type Pages<Names extends keyof Services = never> = FastifyPluginCallbackTypebox<Pick<Services, Names>>;

/** One of the generated schemas, such as `api.getAlert`. */
export interface Operation {
  operationId: string;
}

/** A route's options. It takes the operation's permission, and `schema` checks its path and query. */
export const standingFor = <const Schema extends FastifySchema>(
  { operationId }: Operation,
  schema: Schema = {} as Schema,
  config: Pick<FastifyContextConfig, 'takesFiles'> = {},
): { schema: Schema; config: FastifyContextConfig } => ({
  schema,
  config: { ...config, standsFor: operationId },
});

export const BY_ID = { params: Type.Object({ id: Type.String() }) };
