import { Type } from 'typebox';
import type { Build } from '../../schemas/generated/gates/builds.js';
import { createGate, listGates, type Gate, type Side } from '../../schemas/generated/gates/gates.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { splitAnswer } from '../../services/analysis/html/page.js';
import { asInput } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { empty, link, olderLink, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { branchLink, buildLink, commitLink, dotted, verdictBadge } from './parts.js';

export const sideIdsOf = ({ request }: Gate): (string | undefined)[] => [
  request.baseline.buildId,
  request.candidate.buildId,
];

/** What it compared, with a link to each side. */
export function describeSides(view: View, { request, base }: Gate, builds: Map<string, Build>): Content {
  function side({ buildId, branch, traceIds = [] }: Side): Content {
    if (branch !== undefined)
      return base?.commit === undefined
        ? branchLink(view, branch)
        : [branchLink(view, branch), ' at ', commitLink(view, branch, base.commit)];
    if (buildId === undefined) return counted(traceIds.length, 'trace');
    const build = builds.get(buildId);
    return build ? [buildLink(view, build), ' on ', branchLink(view, build.branch)] : 'a deleted build';
  }
  return [side(request.candidate), ' against ', side(request.baseline)];
}

export const headlineOf = ({ summary }: Gate): string =>
  summary === undefined ? 'It has not decided yet.' : splitAnswer(summary)[0];

export const gateCards = (view: View, gates: Gate[], builds: Map<string, Build>): Content =>
  html`<ul class="gates">${gates.map(
    (gate) =>
      html`<li><div>${verdictBadge(gate)}</div><div><a class="lead" href="${view.to(['gates', gate.id])}">${headlineOf(gate)}</a>
        <p class="muted">${dotted(describeSides(view, gate, builds), when(gate.createdAt))}</p></div></li>`,
  )}</ul>`;

const querystring = Type.Object({
  ...listGates.querystring.properties,
  buildId: Type.Optional(Type.String({ maxLength: 200 })),
});

export const gateList: Pages<'builds' | 'gates'> = (app, { builds, gates }) => {
  app.get('/gates', standingFor(listGates, { querystring }), async ({ actor, query, view }, reply) => {
    const page = await gates.list(actor, query);
    const sides = await builds.describe(actor, page.gates.flatMap(sideIdsOf));
    return reply.page({ title: 'Gates', section: 'Gates' }, [
      title('Gates', {
        below:
          query.buildId === undefined
            ? 'Each compared a build with its baseline.'
            : ['These are the gates of one build. ', link('Show all gates', view.to(['gates']))],
      }),
      page.gates.length > 0
        ? gateCards(view, page.gates, sides)
        : empty('There are no gates yet.', [
            html`Run <code>tracehound gate</code> in CI, or open one of the `,
            link('builds', view.to(['builds'])),
            ' and compare it with another.',
          ]),
      olderLink(view, page.nextCursor),
    ]);
  });

  app.post('/gates', standingFor(createGate), async ({ actor, form, view }, reply) => {
    const [baseline, candidate] = ['baseline', 'candidate'].map((side) => ({ buildId: form.text(side) }));
    const gate = await gates.create(actor, asInput(createGate.body, { baseline, candidate }), {
      isAsync: true,
    });
    return reply.seeOther(view.to(['gates', gate.id]));
  });
};
