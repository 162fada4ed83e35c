import { Ajv } from 'ajv';
import ajvFormats from 'ajv-formats';
import type { FastifyPluginCallback } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError, type ErrorCode } from '../services/platform/errors.js';
import { isNestedBeyond } from '../services/platform/nesting.js';

const MAX_BODY_NESTING = 128;

/** A route's first request pays for compiling its schemas. The contract's linter has validated them. */
const createAjv = (coerceTypes: boolean): Ajv =>
  ajvFormats.default(
    new Ajv({
      coerceTypes,
      useDefaults: true,
      allowUnionTypes: true,
      validateSchema: false,
      code: { optimize: false },
    }),
  );

interface Problem {
  instancePath: string;
  message?: string;
  keyword?: string;
  params?: Record<string, unknown>;
}

/** Of a field that may be null, Ajv also says that it is not, and that it fits neither choice. */
const isAboutTheChoice = ({ keyword, params }: Problem): boolean =>
  keyword === 'anyOf' || (keyword === 'type' && params?.type === 'null');

function wordsFor({ keyword, params, message = 'is not valid' }: Problem): string {
  if (keyword === 'additionalProperties')
    return `has no field ${JSON.stringify(String(params?.additionalProperty).slice(0, 100))}`;
  return keyword === 'enum' ? `must be one of ${JSON.stringify(params?.allowedValues)}` : message;
}

/** A route's `schemaErrorFormatter`, for contracts that give bad input a code of its own. */
export const refuseAs =
  (code: ErrorCode) =>
  (problems: Problem[], part: string): CodedError => {
    const telling = problems.filter((problem) => !isAboutTheChoice(problem));
    const details = (telling.length > 0 ? telling : problems).map((problem) => ({
      path: part + problem.instancePath.replaceAll('/', '.'),
      message: wordsFor(problem),
    }));
    return new CodedError(code, `${details.map(({ path, message }) => `${path} ${message}`).join('; ')}.`, {
      details,
    });
  };

export const validation: FastifyPluginCallback = fp((app, _options, done) => {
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

  // Many clients send the JSON content type on every request, with a body or without.
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeContentTypeParser(['application/json', 'text/plain']);
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, parsed) => {
    if (body === '') parsed(null, undefined);
    else void parseJson(request, body, parsed);
  });

  app.addHook('preValidation', (request, _reply, next) => {
    // A body whose fields are all optional may be left out.
    if (request.routeOptions.schema?.body) request.body ??= {};
    if (!isNestedBeyond(request.body, MAX_BODY_NESTING)) return next();
    next(new CodedError('invalid_request', `A body may be nested ${MAX_BODY_NESTING} deep at most.`));
  });
  done();
});
