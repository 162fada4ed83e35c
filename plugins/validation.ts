import type { FastifyPluginCallback } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError } from '../services/platform/errors.js';
import { isNestedBeyond } from '../services/platform/nesting.js';
import { createAjv, refuseAs } from '../services/platform/validation.js';

const MAX_BODY_NESTING = 128;

export const validation: FastifyPluginCallback = fp((app) => {
  // Paths and query strings are text and need coercion. A body is taken as it was sent.
  const forBodies = createAjv(false);
  const forText = createAjv(true);
  app.setValidatorCompiler(({ schema, httpPart }) => {
    // Coercion turns "1e400" into Infinity and then skips its limits, so the result is checked once more.
    const passes = httpPart === 'body' ? [forBodies] : [forText, forBodies];
    return (data: unknown) => {
      // Ajv keeps what it compiles. Compiling for every route up front would add seconds to the start.
      const failed = passes.map((ajv) => ajv.compile(schema)).find((validate) => !validate(data));
      return failed ? { error: failed.errors ?? [] } : true;
    };
  });
  app.setSchemaErrorFormatter(refuseAs('invalid_request'));
  // Fastify's serializer would silently bend a wrong reply to its schema. The tests validate replies instead.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));

  app.addHook('preValidation', (request, _reply, next) => {
    // A body whose fields are all optional may be left out.
    if (request.routeOptions.schema?.body) request.body ??= {};
    if (!isNestedBeyond(request.body, MAX_BODY_NESTING)) return next();
    next(new CodedError('invalid_request', `A body may be nested ${MAX_BODY_NESTING} deep at most.`));
  });
});
