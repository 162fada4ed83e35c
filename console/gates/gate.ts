import type { Build } from '../../schemas/generated/gates/builds.js';
import { cancelGate, getGate, type Gate } from '../../schemas/generated/gates/gates.js';
import { prepareTeamReplayPreview } from '../../schemas/generated/replay/replay.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { note, splitAnswer } from '../../services/analysis/html/page.js';
import { gateBody, keysIn, type GateSetting } from '../../services/gates/core/index.js';
import { button } from '../kit/controls.js';
import { FLAME_SCRIPT } from '../kit/layout.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, live, title, when, working } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { causeLinks } from '../perfetto/links.js';
import { describeSides, headlineOf, sideIdsOf } from './gates.js';
import { compareButton, dotted, sourceLink, trendHref, verdictBadge } from './parts.js';

/** A metric's trend is that of the branch which the candidate was held to, or else of its own. */
function trendsOf(view: View, { request, base }: Gate, candidate: Build | undefined): GateSetting['trend'] {
  const isAgainstBranch = request.baseline.branch !== undefined;
  const branch = request.baseline.branch ?? candidate?.branch;
  const around = isAgainstBranch ? base?.commit : candidate?.commit;
  const stored = new Set(request.rules && keysIn(candidate?.benchmarks ?? []));
  return ({ name, baselineName = name, device = candidate?.device?.name }, metric) => {
    const benchmark = isAgainstBranch ? baselineName : name;
    // What a rule measures for itself is in no build.
    const isStored =
      metric[isAgainstBranch ? 'baseline' : 'candidate'].median !== null &&
      (!request.rules || stored.has(metric.key));
    return branch !== undefined && isStored
      ? trendHref(view, { branch, benchmark, metric: metric.key, device, around })
      : undefined;
  };
}

const exportsOf = (view: View, { id, reportUrl }: Gate): Content =>
  html`<p class="muted exports">Take it elsewhere: ${dotted(
    link('a page that stands alone', view.at(reportUrl)),
    link('Markdown', view.at(reportUrl, { format: 'markdown' })),
    link('JUnit XML', view.at(reportUrl, { format: 'junit' })),
    view.may(prepareTeamReplayPreview) && link('a replay', view.to(['runs', id, 'replay'])),
  )}</p>`;

function swapButton(view: View, { request }: Gate, sides: Map<string, Build>): Content {
  // The button would lose these, and so answer another question.
  const { rules, budgets, paired, package: app } = request;
  if ([rules, budgets, paired, app, request.baseline.benchmark, request.candidate.benchmark].some(Boolean))
    return undefined;
  const [candidate, baseline] = [request.baseline, request.candidate].map(
    ({ buildId = '' }) => sides.get(buildId)?.id,
  );
  return baseline && candidate && compareButton(view, 'Swap the sides', { baseline, candidate });
}

export const gatePage: Pages<'builds' | 'gates'> = (app, { builds, gates }) => {
  app.get('/gates/:id', standingFor(getGate, BY_ID), async (request, reply) => {
    const { actor, params, view, abandoned } = request;
    const { gate, result } = await gates.getInFull(actor, params.id, abandoned);
    const sides = await builds.describe(actor, sideIdsOf(gate));
    const candidate = sides.get(gate.request.candidate.buildId ?? '');
    const heading = title([verdictBadge(gate), ' ', result ? headlineOf(gate) : 'Comparing the two sides'], {
      above: link('Gates', view.to(['gates'])),
      below: dotted(
        describeSides(view, gate, sides),
        candidate?.subject,
        when(gate.createdAt),
        candidate && sourceLink(candidate),
      ),
      actions: result
        ? swapButton(view, gate, sides)
        : view.may(cancelGate) &&
          view.form({ action: view.to(['gates', gate.id, 'cancel']) }, button('Cancel', 'plain')),
    });
    // The page that waits becomes the result's, so it needs the same script.
    const frame = { section: 'Gates' as const, scripts: [FLAME_SCRIPT] };
    if (!result) {
      const doing =
        gate.status === 'queued' ? 'Waiting for a worker…' : 'Judging the metrics, and looking for causes…';
      return reply.page({ ...frame, title: 'Gate', isBusy: true }, [heading, live(working(doing))]);
    }

    const [, detail] = splitAnswer(result.summary);
    return reply.page({ ...frame, title: `Gate: ${result.verdict}` }, [
      heading,
      detail && html`<p class="answer">${detail}</p>`,
      gate.status === 'completed'
        ? [
            gateBody(result, {
              trend: trendsOf(view, gate, candidate),
              cause: causeLinks(view),
              foldsUnchanged: true,
            }),
            exportsOf(view, gate),
          ]
        : note(
            'wait',
            'It ended without a verdict, which counts as inconclusive. Run its job again, or compare the builds anew.',
          ),
    ]);
  });

  app.post('/gates/:id/cancel', standingFor(cancelGate, BY_ID), async ({ actor, params, view }, reply) => {
    await gates.cancel(actor, params.id);
    return reply.seeOther(view.to(['gates', params.id]));
  });
};
