import { Type } from 'typebox';
import { Label, type Build } from '../../schemas/generated/gates/builds.js';
import { getTrend, type Trend } from '../../schemas/generated/gates/trends.js';
import { counted, formatValue } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, splitAnswer, table } from '../../services/analysis/html/page.js';
import { describeTrend, metricsOf, trendBody, type TrendLinks } from '../../services/gates/core/index.js';
import { distinct } from '../../services/platform/collections.js';
import { button, filters, hidden, select } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { empty, link, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { branchLink, buildLink, compareButton, dotted, TREND_LIMITS } from './parts.js';

const MAX_METRICS = 200;

const { branch, benchmark, metric, device, limit } = getTrend.querystring.properties;
const querystring = Type.Object({ branch, benchmark, metric, device, limit, around: Type.Optional(Label) });
type Query = Type.Static<typeof querystring>;

const linksFor = (view: View, { unit }: Trend): TrendLinks => ({
  build: (id) => view.to(['builds', id]),
  step: (good, bad) =>
    compareButton(view, 'Compare', { baseline: good.buildId, candidate: bad.buildId }) ||
    link('See its build', view.to(['builds', bad.buildId])),
  more: ({ points }) =>
    folded(
      `${counted(points.length, 'build')} as a table`,
      table(
        ['Commit', 'Uploaded', 'Iterations', 'Median'],
        points
          .toReversed()
          .map(({ buildId, commit, createdAt, n, median }) => [
            buildLink(view, { id: buildId, commit }),
            when(createdAt),
            n,
            formatValue(median, unit),
          ]),
        2,
      ),
    ),
});

/** `latest` tells which other metrics the benchmark has. */
function choices(view: View, query: Query, trend: Trend, latest: Build | undefined): Content {
  const run = latest?.benchmarks.find(({ name }) => name === trend.benchmark);
  const { gated = [], others = [] } = run ? metricsOf(run) : {};
  const metrics = [...gated, ...others].slice(0, MAX_METRICS).map(({ key, label }) => [key, label] as const);
  const devices = distinct([query.device, ...trend.series.map((series) => series.device)]);
  return filters(view.to(['trend']), [
    hidden('branch', trend.branch),
    hidden('benchmark', trend.benchmark),
    hidden('around', query.around),
    select('Metric', { name: 'metric', value: trend.metric }, [
      ...new Map([...metrics, [trend.metric, trend.label]]),
    ]),
    select('Device', { name: 'device', value: query.device }, [['', 'All devices'], ...devices]),
    select(
      'Builds',
      { name: 'limit', value: String(query.limit) },
      distinct([...Object.values(TREND_LIMITS), query.limit]).map(String),
    ),
    button('Show', 'plain'),
  ]);
}

export const trendPage: Pages<'builds'> = (app, { builds }) => {
  app.get(
    '/trend',
    standingFor(getTrend, { querystring }),
    async ({ actor, query, view, abandoned }, reply) => {
      const { trend, isLatest, earlier } = await builds.trend(actor, query, abandoned);
      const frame = { title: `${trend.label} on ${trend.branch}`, section: 'Home' as const };
      const above = dotted(branchLink(view, trend.branch), trend.benchmark);
      const latestId = trend.series.flatMap(({ points }) => points.slice(-1)).at(-1)?.buildId;
      if (latestId === undefined)
        return reply.page(frame, [
          title(trend.label, { above }),
          empty(
            'No build of this branch has that benchmark.',
            link('See the benchmarks that there are', view.to([])),
          ),
        ]);

      const latest = (await builds.describe(actor, [latestId])).get(latestId);
      const [answer, detail] = splitAnswer(describeTrend(trend));
      return reply.page(frame, [
        title(answer, { above, below: `${detail} Choose a point to open its build.` }),
        choices(view, query, trend, latest),
        trendBody(trend, linksFor(view, trend)),
        html`<p>${dotted(
          earlier !== undefined && link('Earlier builds', view.here({ around: earlier })),
          !isLatest && link('The latest builds', view.here({ around: undefined })),
        )}</p>`,
      ]);
    },
  );
};
