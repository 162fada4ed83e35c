// Any Skill on one trace. Its inputs are in the address, so a result can be passed on as a link.
import type { FastifyReply } from 'fastify';
import { Type } from 'typebox';
import { analyze } from '../../schemas/generated/agent/sessions.js';
import { executeSkill, listSkills } from '../../schemas/generated/skills.js';
import type { Trace } from '../../schemas/generated/traces.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, section } from '../../services/analysis/html/page.js';
import { keywordsOf, type Skill } from '../../services/analysis/skills/definition.js';
import { requiredInputs } from '../../services/analysis/skills/intent.js';
import { isSkippedModelStep } from '../../services/analysis/skills/skipped-steps.js';
import { button, filters, hidden, input, linkButton } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { empty, link } from '../kit/parts.js';
import { orRefusal } from '../kit/refusals.js';
import type { View } from '../kit/view.js';
import { tracePage } from './frame.js';
import { reportBody, reportIfQuick, WAIT, waitingFor } from './report.js';
import { fieldOf, inputFields, lacksInputs, paramsOf, runnableIn, type Typed } from './skill-inputs.js';

const SEARCH = { ...BY_ID, querystring: Type.Object({ q: Type.Optional(Type.String({ maxLength: 200 })) }) };
const params = Type.Object({ id: Type.String(), skillId: Type.String() });
const querystring = Type.Object(WAIT, { additionalProperties: Type.String() });

function isAbout(skill: Skill, search: string): boolean {
  const text = [skill.name, skill.meta.display_name, skill.meta.description, ...keywordsOf(skill)]
    .join(' ')
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

const choices = (view: View, { id }: Trace, skills: Skill[]): Content =>
  skills.length > 0 &&
  html`<ul class="skills">${skills.map(({ name, meta }) => html`<li>${link(meta.display_name, view.to(['traces', id, 'skills', name]))}<p class="muted">${meta.description}</p></li>`)}</ul>`;

const modelForm = (view: View, { id }: Trace, skill: Skill, typed: Typed): Content =>
  view.form({ action: view.to(['traces', id, 'skills', skill.name]) }, [
    skill.inputs?.map((one) => hidden(fieldOf(one), typed(fieldOf(one)))),
    html`<p>Some steps of this Skill need a model, which opening a page never asks. ${button('Run it with the model', 'plain')}</p>`,
  ]);

/** The inputs are folded away once there is a result. */
function skillPage(
  reply: FastifyReply,
  trace: Trace,
  skill: Skill,
  typed: Typed,
  result: Content,
): FastifyReply {
  const { name, meta } = skill;
  const fields = inputFields(skill, typed);
  const form = html`<form method="get" action="${reply.request.view.to(['traces', trace.id, 'skills', name])}">${fields}${button('Run')}</form>`;
  const given = Object.entries(paramsOf(skill, typed)).map(
    ([key, value]) => `${key} = ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  const summary = html`Inputs <span class="muted">${given.join(', ') || 'as usual'}</span>`;
  return tracePage(reply, trace, { tab: 'Skills', name: meta.display_name }, [
    html`<p><b>${meta.display_name}</b> <code class="muted">${name}</code></p><p class="muted">${meta.description}</p>`,
    fields && (result && reply.statusCode < 400 ? folded(summary, form) : form),
    result,
  ]);
}

export const skillPages: Pages<'traces' | 'traceTools' | 'skillLibrary'> = (app, services) => {
  const { traces, traceTools, skillLibrary } = services;

  app.get(
    '/traces/:id/skills',
    standingFor(listSkills, SEARCH),
    async ({ actor, params, query, view }, reply) => {
      const trace = await traces.get(actor, params.id);
      const found = runnableIn(await skillLibrary.catalog(actor)).filter((skill) =>
        isAbout(skill, query.q ?? ''),
      );
      const needing = found.filter((skill) => requiredInputs(skill).length > 0);
      const here = view.to(['traces', trace.id, 'skills']);
      return tracePage(reply, trace, { tab: 'Skills' }, [
        filters(here, [
          input('Find a Skill', { name: 'q', type: 'search', value: query.q }),
          button('Find', 'plain'),
        ]),
        found.length === 0 &&
          empty(
            'No Skill matches.',
            'Try a subject, such as jank or memory.',
            linkButton('Show all Skills', here),
          ),
        choices(
          view,
          trace,
          found.filter((skill) => !needing.includes(skill)),
        ),
        section('With a required input', choices(view, trace, needing)),
      ]);
    },
  );

  app.get(
    '/traces/:id/skills/:skillId',
    standingFor(executeSkill, { params, querystring }),
    async (request, reply) => {
      const {
        actor,
        params: { id, skillId },
        query,
        view,
      } = request;
      const trace = await traces.get(actor, id);
      const skill = (await skillLibrary.catalog(actor)).get(skillId);
      const typed: Typed = (name) => (query as Record<string, string>)[name]?.trim() || undefined;
      const wanted = { traceId: id, skillId, params: paramsOf(skill, typed) };
      const result = await orRefusal(reply, async () => {
        if (lacksInputs(skill, wanted.params)) return undefined;
        const report = await reportIfQuick(services, request, wanted);
        if (!report) return waitingFor(request, 'Running the Skill.');
        const needsModel = report.overview.runs.some(({ diagnostics }) =>
          diagnostics.some(isSkippedModelStep),
        );
        return [
          needsModel && view.may(analyze) && modelForm(view, trace, skill, typed),
          reportBody(view, id, report),
        ];
      });
      return skillPage(reply, trace, skill, typed, result);
    },
  );

  app.post('/traces/:id/skills/:skillId', standingFor(executeSkill, { params }), async (request, reply) => {
    const {
      actor,
      params: { id, skillId },
      form,
      abandoned,
    } = request;
    const trace = await traces.get(actor, id);
    const skill = (await skillLibrary.catalog(actor)).get(skillId);
    const wanted = { traceId: id, skillId, params: paramsOf(skill, form.text) };
    const report = await traceTools.reportWithModel(actor, wanted, abandoned);
    return skillPage(reply, trace, skill, form.text, reportBody(request.view, id, report));
  });
};
