import * as api from '../../schemas/generated/trace-tools/critical-paths.js';
import { CodedError } from '../../services/platform/errors.js';
import { refuseAs } from '../../services/platform/validation.js';
import { ok, type Family } from '../family.js';

/** Clients of this route read the problems from `issues`. */
const schemaErrorFormatter: ReturnType<typeof refuseAs> = (...problems) => {
  const { code, message, fields } = refuseAs('invalid_request')(...problems);
  return new CodedError(code, message, { ...fields, issues: fields.details });
};

export const criticalPathRoutes: Family<'traceTools'> = (app, { traceTools }) => {
  app.post(
    '/api/critical-path/:traceId/analyze',
    { schema: api.analyseCriticalPath, config: { permission: 'trace:read' }, schemaErrorFormatter },
    async ({ actor, params, body, abandoned }) =>
      ok(await traceTools.criticalPath(actor, { ...body, ...params }, abandoned)),
  );
};
