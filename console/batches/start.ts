// Starts a batch on the traces that were chosen in their list, asking first for the Skill's inputs if need be.
import { BatchRequest, createBatch } from '../../schemas/generated/batches.js';
import { counted } from '../../services/analysis/format.js';
import { html } from '../../services/analysis/html/html.js';
import { fingerprint } from '../../services/platform/hash.js';
import { button, hidden, linkButton } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { title } from '../kit/parts.js';
import { chosenFields, chosenIn } from '../traces/selection.js';
import { inputFields, lacksInputs, paramsOf } from '../traces/skill-inputs.js';

export const startPages: Pages<'batches' | 'traces' | 'skillLibrary'> = (
  app,
  { batches, traces, skillLibrary },
) => {
  app.post('/batches', standingFor(createBatch), async (request, reply) => {
    const { actor, form, view } = request;
    const traceIds = await chosenIn(traces, request);
    const skill = (await skillLibrary.catalog(actor)).get(form.text('skill') ?? '');
    const [skillId, params, key] = [skill.name, paramsOf(skill, form.text), form.text('key')];

    if (form.text('inputs') || lacksInputs(skill, params)) {
      const heading = `${skill.meta.display_name} on ${counted(traceIds.length, 'trace')}`;
      return reply.page({ title: heading, section: 'Batches' }, [
        title(heading, { above: 'A new batch', below: skill.meta.description }),
        view.form({ action: view.to(['batches']) }, [
          [hidden('key', key), hidden('skill', skillId), chosenFields(traceIds)],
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
