import * as api from '../../schemas/generated/gates/alerts.js';
import type { Build } from '../../schemas/generated/gates/builds.js';
import type { Trend } from '../../schemas/generated/gates/trends.js';
import { counted, formatValue } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { section, table } from '../../services/analysis/html/page.js';
import { causeWithEvidence, describeChange, seriesFigure, titleOf } from '../../services/gates/core/index.js';
import { hasCode } from '../../services/platform/errors.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { causeLinks } from '../perfetto/links.js';
import { headlineOf } from './alerts.js';
import { decision } from './decisions.js';
import {
  branchLink,
  buildLink,
  commitCode,
  commitLink,
  compareButton,
  dotted,
  sourceLink,
  stateBadge,
  trendHref,
} from './parts.js';

const MAX = { changes: 100, buildsInChart: 60 };

const subjectOf = (branch: string, change: api.AlertChange | api.Alert) => ({
  branch,
  benchmark: change.benchmark,
  metric: change.metricKey,
  device: change.device,
  around: change.firstBadCommit,
});

function causes(view: View, alert: api.Alert, good?: Build, bad?: Build): Content {
  const sides = good && bad && { baseline: good.id, candidate: bad.id };
  const compare = sides && compareButton(view, 'Compare the two builds', sides);
  return [
    alert.causes.length > 0
      ? html`<div class="causes">${alert.causes.map((cause) => causeWithEvidence(cause, causeLinks(view)))}</div>`
      : html`<p>No cause was found. That takes traces in the builds on both sides, and a slice that stands out from the noise.</p>`,
    range(view, alert, good, bad),
    compare && html`<div class="row">${compare}</div>`,
  ];
}

function range(view: View, alert: api.Alert, good?: Build, bad?: Build): Content {
  const side = (name: string, commit: string, build: Partial<Build> = {}): Content =>
    html`<div class="card"><span class="muted">${name}</span>
      <p>${build.id ? buildLink(view, { id: build.id, commit }) : commitCode(commit)} ${build.subject}</p>
      <p class="muted">${dotted(build.author, sourceLink(build), !build.id && 'Its build has been deleted.')}</p></div>`;
  return html`<div class="cards">${side('Last good commit', alert.lastGoodCommit, good)}
    ${side(alert.kind === 'step' ? 'First bad commit' : 'Clearly worse by', alert.firstBadCommit, bad)}</div>`;
}

function chart(view: View, alert: api.Alert, trend: Trend | undefined): Content {
  const series = trend?.series.find(({ points }) =>
    points.some(({ commit }) => commit === alert.firstBadCommit),
  );
  return (
    trend &&
    series && [
      seriesFigure(trend, series, { build: (id) => view.to(['builds', id]) }),
      html`<p>${link('The whole trend', trendHref(view, subjectOf(alert.branch, alert)))}</p>`,
    ]
  );
}

const changeTable = (view: View, { branch, changes }: api.Alert): Content => [
  table(
    ['Metric', 'Change', 'Before', 'After'],
    changes.slice(0, MAX.changes).map((change) => [
      html`<div class="subject">${link(change.label, trendHref(view, subjectOf(branch, change)))}
        <div class="muted">${dotted(
          titleOf({ name: change.benchmark, device: change.device }),
          change.fixedCommit && ['fixed at ', commitLink(view, branch, change.fixedCommit)],
        )}</div></div>`,
      describeChange({ ...change, delta: change.after - change.before }),
      formatValue(change.before, change.unit),
      formatValue(change.after, change.unit),
    ]),
    1,
  ),
  changes.length > MAX.changes &&
    html`<p class="muted">The API gives ${counted(changes.length - MAX.changes, 'smaller change')} as well.</p>`,
];

/** The benchmark's builds may all have been deleted since. */
const unlessGone = (error: unknown): Promise<undefined> | undefined =>
  hasCode(error, 'invalid_request') ? undefined : Promise.reject(error as Error);

export const alertPage: Pages<'alerts' | 'builds'> = (app, { alerts, builds }) => {
  app.get(
    '/alerts/:id',
    standingFor(api.getAlert, BY_ID),
    async ({ actor, params, view, abandoned }, reply) => {
      const { alert, goodBuildId = '', badBuildId = '' } = await alerts.getWithSides(actor, params.id);
      const { state, branch, benchmark, device } = alert;
      const sides = await builds.describe(actor, [goodBuildId, badBuildId]);
      const [good, bad] = [sides.get(goodBuildId), sides.get(badBuildId)];
      const wanted = { ...subjectOf(branch, alert), limit: MAX.buildsInChart };
      const history = await builds.trend(actor, wanted, abandoned).catch(unlessGone);
      return reply.page({ title: headlineOf(alert), section: 'Alerts' }, [
        title([stateBadge(state), ' ', headlineOf(alert)], {
          above: link('Alerts', view.to(['alerts'])),
          below: dotted(
            titleOf({ name: benchmark, device }),
            branchLink(view, branch),
            when(alert.createdAt),
          ),
        }),
        decision(view, alert),
        section('Cause', causes(view, alert, good, bad)),
        section('History', chart(view, alert, history?.trend)),
        section('What got worse', changeTable(view, alert)),
      ]);
    },
  );
};
