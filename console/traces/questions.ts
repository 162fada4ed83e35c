// Where a conversation about a trace begins.
import { analyze, listAgentSessions } from '../../schemas/generated/agent/sessions.js';
import { requirePermission } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html } from '../../services/analysis/html/html.js';
import { section, table } from '../../services/analysis/html/page.js';
import { aiPolicyOf } from '../../services/platform/ai-policy.js';
import { CodedError } from '../../services/platform/errors.js';
import { button, hidden, textArea } from '../kit/controls.js';
import type { Form } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { badge, empty, link, when } from '../kit/parts.js';
import { tracePage } from './frame.js';

const LISTED_SESSIONS = 20;
const SHOWN_LENGTH = 200;
const SUGGESTIONS = ['What is wrong in this trace?', 'Why is startup slow?', 'Why do frames drop?'];

export const shortened = (query: string): string =>
  query.length > SHOWN_LENGTH ? `${query.slice(0, SHOWN_LENGTH)}…` : query;

export function questionIn(form: Form): string {
  const query = form.text('query');
  if (query === undefined) throw new CodedError('QUERY_REQUIRED', 'Type a question.');
  return query;
}

export const questionPages: Pages<'traces' | 'agent' | 'config'> = (app, { traces, agent, config }) => {
  app.get(
    '/traces/:id/questions',
    standingFor(listAgentSessions, BY_ID),
    async ({ actor, params, view }, reply) => {
      // The page describes the trace, which asking alone does not allow.
      requirePermission(actor, 'trace:read');
      const trace = await traces.get(actor, params.id);
      const sessions = await agent.list(actor, { traceId: trace.id, limit: LISTED_SESSIONS });
      const rows = sessions.map(({ sessionId, query, isActive, turnCount, createdAt }) => [
        html`${link(shortened(query), view.to(['questions', sessionId]))} ${isActive && badge('main', 'open')}`,
        counted(turnCount, 'question'),
        when(createdAt),
      ]);
      const action = view.to(['traces', trace.id, 'questions']);
      const { disabledReason } = aiPolicyOf(config.ai);
      const hint = 'Each number in the answer is checked against the cell that it cites.';
      const asking = [
        view.form({ action }, [
          textArea('Your question', { name: 'query', rows: 3, required: true }, hint),
          button('Ask'),
        ]),
        html`<div class="row after">${SUGGESTIONS.map((query) => view.form({ action }, [hidden('query', query), button(query, 'plain')]))}</div>`,
      ];
      return tracePage(reply, trace, { tab: 'Ask' }, [
        disabledReason
          ? empty(
              'Questions are turned off.',
              `${disabledReason} The analysis, Skills and SQL work without it.`,
            )
          : asking,
        section(
          'You asked before',
          rows.length > 0 && table(['Latest question', 'Length', 'Begun'], rows, 1),
        ),
      ]);
    },
  );

  app.post(
    '/traces/:id/questions',
    standingFor(analyze, BY_ID),
    async ({ actor, params, form, view }, reply) => {
      const { sessionId } = await agent.analyze(actor, { traceId: params.id, query: questionIn(form) });
      return reply.seeOther(view.to(['questions', sessionId]));
    },
  );
};
