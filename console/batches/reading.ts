import { Type } from 'typebox';
import * as api from '../../schemas/generated/batches.js';
import { getTrace } from '../../schemas/generated/traces.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import { batchAnswer, batchBody, batchTitle, nameOf } from '../../services/batches/core/index.js';
import { button, linkButton } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { empty, link, live, olderLink, statusBadge, title, when, working } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { spotLinks } from '../perfetto/links.js';
import { groupingTabs, regrouped } from './grouping.js';

const PAGE_SIZE = 25;

const querystring = Type.Object({ cursor: api.listBatches.querystring.properties.cursor });
const grouping = Type.Object({ by: Type.Optional(Type.String({ maxLength: 2000 })) });

const isGoing = ({ status }: api.Batch): boolean => status === 'queued' || status === 'running';

const doneOf = ({ perTrace, input }: api.Batch): string =>
  `${perTrace.length} of ${counted(input.traceInputs.length, 'trace')} analysed.`;

function progress(view: View, batch: api.Batch): Content {
  const { id, status, perTrace, input } = batch;
  const failed = perTrace.filter((entry) => entry.status === 'failed').length;
  return [
    title(batchTitle(batch), {
      above: link('Batches', view.to(['batches'])),
      below: 'It goes on if you leave this page.',
    }),
    live([
      working([
        status === 'queued' ? 'Waiting for its turn.' : doneOf(batch),
        failed > 0 && ` ${failed} failed.`,
      ]),
      html`<progress aria-label="Traces analysed" max="${input.traceInputs.length}" value="${perTrace.length}"></progress>`,
      perTrace.length > failed && html`<p><span class="muted">So far.</span> ${batchAnswer(batch)}</p>`,
    ]),
    view.may(api.cancelBatch) &&
      view.form({ action: view.to(['batches', id, 'cancel']) }, button('Cancel the batch', 'danger')),
  ];
}

function actions(view: View, { id, createdAt, input }: api.Batch): Content {
  const exported = (format: string): string =>
    view.toApi(['batch-traces', id, 'report', 'export'], { format });
  const params = Object.entries(input.params).map(([name, value]) => ` · ${name} = ${JSON.stringify(value)}`);
  return html`<div class="title"><p class="muted">${link('Batches', view.to(['batches']))} · started ${when(createdAt)}${params}</p>
    <div class="row">${linkButton('CSV', exported('csv'))}${linkButton('Offline report', exported('html'))}${linkButton('Export a replay', view.to(['runs', id, 'replay']))}</div></div>`;
}

export const readingPages: Pages<'batches'> = (app, { batches }) => {
  app.get(
    '/batches',
    standingFor(api.listBatches, { querystring }),
    async ({ actor, query, view }, reply) => {
      const { runs, nextCursor } = await batches.list(actor, { ...query, limit: PAGE_SIZE });
      const rows = runs.map((batch) => [
        html`${link(batch.input.skillId, view.to(['batches', batch.id]))} ${statusBadge(batch.status)}
        <div>${isGoing(batch) ? doneOf(batch) : batchAnswer(batch)}</div>`,
        when(batch.createdAt),
      ]);
      const mayStart = view.may(api.createBatch) && view.may(getTrace);
      const choose = mayStart && linkButton('Choose traces', view.to(['traces']), 'primary');
      const advice = mayStart
        ? 'Select traces in their list, and start one there.'
        : 'An analyst can start one.';
      const isBusy = runs.some(isGoing);
      const listed = table(['Batch', 'Started'], rows, 1);
      return reply.page({ title: 'Batches', section: 'Batches', isBusy }, [
        title('Batches', {
          below: 'A batch runs one Skill on many traces, and finds the outliers.',
          actions: rows.length > 0 && choose,
        }),
        rows.length === 0
          ? empty('There are no batches yet.', advice, choose)
          : isBusy
            ? live(listed)
            : listed,
        olderLink(view, nextCursor),
      ]);
    },
  );

  app.get(
    '/batches/:id',
    standingFor(api.getBatch, { ...BY_ID, querystring: grouping }),
    async ({ actor, params, query, view }, reply) => {
      const current = await batches.get(actor, params.id);
      if (isGoing(current))
        return reply.page(
          { title: batchTitle(current), section: 'Batches', isBusy: true },
          progress(view, current),
        );
      const { batch, typical } = await batches.read(actor, params.id);
      const named = (entry: api.BatchEntry): Content =>
        view.may(getTrace) && entry.traceId && entry.input.filename
          ? link(nameOf(entry), view.to(['traces', entry.traceId]))
          : nameOf(entry);
      const shown = regrouped(batch, query.by);
      const { traceId } = batch.perTrace.find(({ ordinal }) => ordinal === typical?.ordinal) ?? {};
      return reply.page({ title: batchTitle(batch, typical), section: 'Batches' }, [
        actions(view, batch),
        groupingTabs(view, batch, shown),
        html`<div class="batch">${batchBody(shown, typical, named, traceId ? spotLinks(view, traceId) : undefined)}</div>`,
      ]);
    },
  );

  app.post(
    '/batches/:id/cancel',
    standingFor(api.cancelBatch, BY_ID),
    async ({ actor, params, view }, reply) => {
      await batches.cancel(actor, params.id);
      return reply.seeOther(view.to(['batches', params.id]));
    },
  );
};
