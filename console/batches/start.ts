// Starts a batch on the traces that were chosen in their list, asking first for the Skill's inputs if need be.
import type { FastifyRequest } from 'fastify';
import { BatchRequest, createBatch } from '../../schemas/generated/batches.js';
import { requirePermission } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html } from '../../services/analysis/html/html.js';
import { MAX_ASYNC_TRACES } from '../../services/batches/index.js';
import { CodedError } from '../../services/platform/errors.js';
import { fingerprint } from '../../services/platform/hash.js';
import type { Traces } from '../../services/traces/index.js';
import { button, hidden, linkButton } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { title } from '../kit/parts.js';
import { Filter, toTraceFilter } from '../traces/filter.js';
import { inputFields, lacksInputs, paramsOf } from '../traces/skill-inputs.js';

/** Oldest first, so that a batch's numbers follow the order of its uploads. */
async function chosenIn(traces: Traces, { actor, form }: FastifyRequest): Promise<string[]> {
  if (!form.text('all')) return form.fields.getAll('trace').reverse();
  requirePermission(actor, 'trace:read');
  const filter = asInput(Filter, { q: form.text('q'), holds: form.text('holds'), from: form.text('from') });
  const page = await traces.list(actor, { limit: MAX_ASYNC_TRACES }, toTraceFilter(filter));
  if (!page.nextCursor) return page.traces.map(({ id }) => id).reverse();
  throw new CodedError(
    'invalid_batch_trace_limit',
    `A batch may have ${MAX_ASYNC_TRACES} traces. Narrow the filter.`,
  );
}

export const startPages: Pages<'batches' | 'traces' | 'skillLibrary'> = (
  app,
  { batches, traces, skillLibrary },
) => {
  app.post('/batches', standingFor(createBatch), async (request, reply) => {
    const { actor, form, view } = request;
    const traceIds = await chosenIn(traces, request);
    if (traceIds.length === 0)
      throw new CodedError('invalid_batch_trace_request', 'Select one or more traces first.');
    const skill = (await skillLibrary.catalog(actor)).get(form.text('skill') ?? '');
    const [skillId, params, key] = [skill.name, paramsOf(skill, form.text), form.text('key')];

    if (form.text('inputs') || lacksInputs(skill, params)) {
      const heading = `${skill.meta.display_name} on ${counted(traceIds.length, 'trace')}`;
      return reply.page({ title: heading, section: 'Batches' }, [
        title(heading, { above: 'A new batch', below: skill.meta.description }),
        view.form({ action: view.to(['batches']) }, [
          [
            hidden('key', key),
            hidden('skill', skillId),
            traceIds.toReversed().map((id) => hidden('trace', id)),
          ],
          inputFields(skill, form.text) || html`<p>This Skill takes no inputs.</p>`,
          html`<div class="row">${button('Start the batch')}${linkButton('Back to the traces', view.to(['traces']), 'quiet')}</div>`,
        ]),
      ]);
    }
    const batch = asInput(BatchRequest, { skillId, traceIds, params });
    // A form that is sent twice starts one batch.
    const idempotencyKey = key && fingerprint([key, batch]);
    const { id } = await batches.create(actor, batch, { isAsync: true, idempotencyKey });
    return reply.seeOther(view.to(['batches', id]));
  });
};
