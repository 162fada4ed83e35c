// The traces that were chosen in their list: those that are ticked, or all that its filter finds.
import type { FastifyRequest } from 'fastify';
import { requirePermission } from '../../services/access/index.js';
import type { Content } from '../../services/analysis/html/html.js';
import { MAX_ASYNC_TRACES } from '../../services/batches/index.js';
import { CodedError } from '../../services/platform/errors.js';
import type { Traces } from '../../services/traces/index.js';
import { hidden } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { Filter, toTraceFilter } from './filter.js';

async function allFound(traces: Traces, { actor, form }: FastifyRequest): Promise<string[]> {
  requirePermission(actor, 'trace:read');
  const given = {
    q: form.text('q'),
    holds: form.text('holds'),
    from: form.text('from'),
    tag: form.fields.getAll('tag'),
  };
  const page = await traces.list(
    actor,
    { limit: MAX_ASYNC_TRACES + 1 },
    toTraceFilter(asInput(Filter, given)),
  );
  return page.traces.map(({ id }) => id);
}

/** Oldest first, so that results follow the order of the uploads. */
export async function chosenIn(traces: Traces, request: FastifyRequest): Promise<string[]> {
  const ids = request.form.text('all')
    ? await allFound(traces, request)
    : request.form.fields.getAll('trace');
  if (ids.length === 0) throw new CodedError('invalid_request', 'Select one or more traces first.');
  if (ids.length <= MAX_ASYNC_TRACES) return ids.reverse();
  throw new CodedError(
    'invalid_request',
    `A selection may have ${MAX_ASYNC_TRACES} traces. Narrow the filter.`,
  );
}

/** Carries the choice on to the next form. */
export const chosenFields = (ids: string[]): Content => ids.toReversed().map((id) => hidden('trace', id));
