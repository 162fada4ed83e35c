import * as api from '../../schemas/generated/gates/alerts.js';
import type { Build } from '../../schemas/generated/gates/builds.js';
import type { Trend } from '../../schemas/generated/gates/trends.js';
import { counted, formatValue } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { note, section, table } from '../../services/analysis/html/page.js';
import { causeWithEvidence, describeChange, seriesFigure, titleOf } from '../../services/gates/core/index.js';
import { hasCode } from '../../services/platform/errors.js';
import { button, revealing, textArea } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { headlineOf } from './alerts.js';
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

function decision(view: View, { id, state, branch, reason, acceptedBy, fixedCommit }: api.Alert): Content {
  if (state === 'fixed')
    return note('good', [
      'The branch has recovered',
      fixedCommit && [' at ', commitLink(view, branch, fixedCommit)],
      '.',
    ]);
  if (state === 'accepted')
    return [
      note('second', html`<b>Accepted by ${acceptedBy}:</b> ${reason}`),
      view.may(api.reopenAlert) &&
        view.form({ action: view.to(['alerts', id, 'reopen']) }, button('Reopen', 'plain')),
    ];
  return (
    view.may(api.acceptAlert) &&
    revealing(
      'Accept this loss…',
      view.form({ action: view.to(['alerts', id, 'accept']) }, [
        textArea(
          'Reason',
          { name: 'reason', required: true, rows: 2, maxlength: 2000 },
          'The level then starts after the loss, so gates on the branch stop failing for it.',
        ),
        button('Accept'),
      ]),
    )
  );
}

function causes(view: View, alert: api.Alert, good?: Build, bad?: Build): Content {
  const sides = good && bad && { baseline: good.id, candidate: bad.id };
  const compare = sides && compareButton(view, 'Compare the two builds', sides);
  return [
    alert.causes.length > 0
      ? html`<div class="causes">${alert.causes.map(causeWithEvidence)}</div>`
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

  app.post(
    '/alerts/:id/accept',
    standingFor(api.acceptAlert, BY_ID),
    async ({ actor, params, form, view }, reply) => {
      const { reason } = asInput(api.acceptAlert.body, { reason: form.text('reason') });
      await alerts.accept(actor, params.id, reason);
      return reply.seeOther(view.to(['alerts', params.id]), 'The loss has been accepted.');
    },
  );

  app.post(
    '/alerts/:id/reopen',
    standingFor(api.reopenAlert, BY_ID),
    async ({ actor, params, view }, reply) => {
      await alerts.reopen(actor, params.id);
      return reply.seeOther(view.to(['alerts', params.id]), 'The alert is open again.');
    },
  );
};
