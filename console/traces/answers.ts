// A conversation about a trace, one question at a time.
import { Type } from 'typebox';
import * as api from '../../schemas/generated/agent/sessions.js';
import { prepareTeamReplayPreview } from '../../schemas/generated/replay/replay.js';
import { getTrace } from '../../schemas/generated/traces.js';
import { answerBody, answerByline } from '../../services/agent/core/index.js';
import type { Exchange } from '../../services/agent/index.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { list, note } from '../../services/analysis/html/page.js';
import { hasCode } from '../../services/platform/errors.js';
import { button, hidden, textArea } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, live, working } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { spotLinks } from '../perfetto/links.js';
import { tracePage } from './frame.js';
import { questionIn, shortened } from './questions.js';

const querystring = Type.Object({ run: Type.Optional(Type.String()) });

const isGoing = ({ status }: Exchange): boolean => status === 'pending' || status === 'running';

function thread(view: View, { sessionId, questions, runId: current }: Exchange): Content {
  const items = questions.map(
    ({ runId, query }) =>
      html`<li><a href="${view.to(['questions', sessionId], { run: runId })}" ${runId === current && html`aria-current="true"`}>${shortened(query)}</a></li>`,
  );
  return (
    items.length > 1 &&
    html`<nav class="thread" aria-label="Questions of this conversation"><ol>${items}</ol></nav>`
  );
}

const progress = (view: View, { sessionId, runId, status, steps }: Exchange): Content => [
  live([
    html`<div class="muted">${list(steps)}</div>`,
    working(
      status === 'pending'
        ? 'Waiting for its turn.'
        : 'Looking at the trace. The answer comes once its numbers are checked.',
    ),
  ]),
  view.form({ action: view.to(['questions', sessionId, 'cancel']) }, [
    hidden('run', runId),
    button('Stop', 'plain'),
  ]),
];

function followUp(view: View, { sessionId, status, answer, query }: Exchange): Content {
  const label = status === 'awaiting_user' ? 'Your reply' : answer ? 'Follow up' : 'Ask again';
  return html`<div class="after">${view.form({ action: view.to(['questions', sessionId]) }, [
    textArea(label, { name: 'query', rows: 2, required: true, value: !answer && query ? query : '' }),
    button('Ask'),
  ])}</div>`;
}

/** The one place where the console shows an answer. */
function outcome(view: View, exchange: Exchange, next: Content): Content {
  const { answer, error, runId } = exchange;
  if (!answer)
    return [note(error ? 'bad' : 'wait', error ?? 'It was stopped before it had an answer.'), next];
  const replay = view.may(prepareTeamReplayPreview) && [
    ' · ',
    link('Export a replay', view.to(['runs', runId, 'replay'])),
  ];
  return [
    html`<p class="muted">${answerByline(answer)}${replay}</p>`,
    answerBody(answer, next, spotLinks(view, exchange.traceId)),
  ];
}

export const answerPages: Pages<'traces' | 'agent'> = (app, { traces, agent }) => {
  app.get(
    '/questions/:id',
    standingFor(api.getTurn, { ...BY_ID, querystring }),
    async ({ actor, params, query, view }, reply) => {
      const exchange = await agent.exchange(actor, params.id, query.run);
      // An answer outlives its trace.
      const trace =
        view.may(getTrace) &&
        (await traces.get(actor, exchange.traceId).catch((error: unknown) => {
          if (!hasCode(error, 'trace_not_found')) throw error;
        }));
      const isBusy = isGoing(exchange);
      const isLatest = exchange.runId === exchange.questions.at(-1)?.runId;
      const next = trace
        ? isLatest && followUp(view, exchange)
        : note('wait', 'Its trace is no longer there to be asked about.');
      const body = html`${thread(view, exchange)}<div class="exchange"><h1>${exchange.query}</h1>
      ${isBusy ? progress(view, exchange) : outcome(view, exchange, next)}</div>`;
      const name = shortened(exchange.query);
      return trace
        ? tracePage(reply, trace, { tab: 'Ask', name, isBusy }, body)
        : reply.page({ title: name, section: 'Traces', isBusy }, body);
    },
  );

  app.post(
    '/questions/:id',
    standingFor(api.startRun, BY_ID),
    async ({ actor, params: { id }, form, view }, reply) => {
      const query = questionIn(form);
      if ((await agent.status(actor, id)).status === 'awaiting_user')
        await agent.respond(actor, id, { action: 'continue', response: query });
      else await agent.analyze(actor, { sessionId: id, query });
      return reply.seeOther(view.to(['questions', id]));
    },
  );

  app.post(
    '/questions/:id/cancel',
    standingFor(api.cancelRun, BY_ID),
    async ({ actor, params: { id }, form, view }, reply) => {
      // If the answer came meanwhile, the page shows it.
      await agent.cancel(actor, id, form.text('run')).catch((error: unknown) => {
        if (!hasCode(error, 'RUN_NOT_CANCELLABLE')) throw error;
      });
      return reply.seeOther(view.to(['questions', id]));
    },
  );
};
