import { Type } from 'typebox';
import { executeSkill } from '../../schemas/generated/skills.js';
import { button, filters, input, revealing } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { orRefusal } from '../kit/refusals.js';
import { html } from '../../services/analysis/html/html.js';
import { tracePage } from './frame.js';
import { reportBody, reportIfQuick, WAIT, waitingFor } from './report.js';

const querystring = Type.Object({ ...WAIT, app: Type.Optional(Type.String({ maxLength: 1000 })) });

export const analysisPages: Pages<'traces' | 'traceTools'> = (app, services) => {
  app.get('/traces/:id', standingFor(executeSkill, { ...BY_ID, querystring }), async (request, reply) => {
    const { actor, params, query, view } = request;
    const trace = await services.traces.get(actor, params.id);
    const body = await orRefusal(reply, async () => {
      const wanted = { traceId: trace.id, params: query.app ? { package: query.app } : {} };
      const report = await reportIfQuick(services, request, wanted);
      return report ? reportBody(view, trace.id, report) : waitingFor(request, 'Analysing the trace.');
    });
    const appForm = filters(view.to(['traces', trace.id]), [
      input('App', { name: 'app', value: query.app, placeholder: 'com.example.app' }),
      button('Analyse', 'plain'),
    ]);
    return tracePage(
      reply,
      trace,
      { tab: 'Analysis' },
      query.app
        ? [appForm, body]
        : [body, html`<div class="after">${revealing('Analyse another app', appForm)}</div>`],
    );
  });
};
