// Takes the files of one form, each on its own: one that is refused costs no other.
import type { FastifyRequest } from 'fastify';
import { uploadTrace, type Trace } from '../../schemas/generated/traces.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { list, section } from '../../services/analysis/html/page.js';
import { CodedError } from '../../services/platform/errors.js';
import type { Traces } from '../../services/traces/index.js';
import { button, input, linkButton } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';

/** With the script `upload`, files can be dropped on it, and each shows its own progress. */
export const uploadForm = (view: View): Html =>
  html`<div class="upload">${view.form({ action: view.to(['traces']), takesFiles: true, isInline: true }, [
    input(
      'Upload traces',
      { name: 'file', type: 'file', multiple: true, required: true },
      html`<span class="scripted">Or drop them here. </span>Perfetto, systrace, simpleperf, method traces and heap dumps, plain or compressed.`,
    ),
    button('Upload'),
  ])}</div>`;

interface Outcome {
  stored: Trace[];
  refused: { filename: string; error: CodedError }[];
  /** The form broke off in a file, so any after it were never seen. */
  isCutShort: boolean;
}

async function storeEach(traces: Traces, { actor, form, abandoned, raw }: FastifyRequest): Promise<Outcome> {
  const outcome: Outcome = { stored: [], refused: [], isCutShort: false };
  for await (const file of form.files) {
    async function* content(): AsyncGenerator<Uint8Array> {
      outcome.isCutShort = true;
      yield* file.content;
      outcome.isCutShort = false;
    }
    try {
      outcome.stored.push(await traces.upload(actor, { ...file, content: content() }, abandoned));
    } catch (error) {
      if (!(error instanceof CodedError) || abandoned.aborted) throw error;
      outcome.refused.push({ filename: file.filename, error });
    }
    if (outcome.isCutShort) break;
  }
  // A browser that is still sending would miss the reply.
  if (outcome.isCutShort) raw.unpipe().resume();
  return outcome;
}

export const uploadPages: Pages<'traces'> = (app, { traces }) => {
  app.post('/traces', standingFor(uploadTrace, {}, { takesFiles: true }), async (request, reply) => {
    const { view } = request;
    const { stored, refused, isCutShort } = await storeEach(traces, request);
    const [[first], [refusal]] = [stored, refused];
    if (!refusal) {
      if (!first) throw new CodedError('missing_file', 'Choose one or more trace files.');
      return stored.length === 1
        ? reply.seeOther(view.to(['traces', first.id]))
        : reply.seeOther(view.to(['traces']), `${counted(stored.length, 'trace')} were uploaded.`);
    }
    if (!first && refused.length === 1) throw refusal.error;
    const heading = `${counted(stored.length, 'trace')} uploaded, ${refused.length} refused`;
    return reply.code(first ? 200 : refusal.error.status).page({ title: heading, section: 'Traces' }, [
      title(heading),
      html`<div class="note bad" role="alert">${refused.map(({ filename, error }) => html`<p><b>${filename}</b>: ${error.message} </p>`)}
        ${isCutShort && html`<p>Any files after that one were not read. Upload them again.</p>`}</div>`,
      section('Uploaded', list(stored.map(({ id, filename }) => link(filename, view.to(['traces', id]))))),
      html`<p>${linkButton('Go to the traces', view.to(['traces']))}</p>`,
    ]);
  });
};
