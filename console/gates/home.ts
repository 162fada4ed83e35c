// Are we getting slower?
import { Type } from 'typebox';
import type { Alert } from '../../schemas/generated/gates/alerts.js';
import { Label, listBuilds } from '../../schemas/generated/gates/builds.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { note, section } from '../../services/analysis/html/page.js';
import { stepTone } from '../../services/gates/core/index.js';
import { SAMPLE_BRANCH, type Overview } from '../../services/gates/index.js';
import { distinct } from '../../services/platform/collections.js';
import { hidden } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { empty, link, live, tabs, title, working } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { alertCards } from './alerts.js';
import { gateCards, sideIdsOf } from './gates.js';
import {
  AMONG_BENCHMARKS,
  benchmarkPager,
  BENCHMARKS_ON_A_PAGE,
  benchmarkSearch,
  RUNS_THAT_TELL,
} from './parts.js';
import { standingLists } from './standings.js';
import { sampleNote, welcome } from './welcome.js';

const MAX = { alertsRead: 100, alerts: 5, gates: 5, branches: 8 };

const querystring = Type.Object({ branch: Type.Optional(Label), ...AMONG_BENCHMARKS });
type Query = Type.Static<typeof querystring>;

function reassurance({ branch, standings, awaitsAlerts }: Overview): string | undefined {
  if (awaitsAlerts) return undefined;
  if (standings.every(({ points }) => points.length < RUNS_THAT_TELL))
    return `It is early to say, since it takes ${RUNS_THAT_TELL} builds of a benchmark to tell a step from noise.`;
  const worse = standings.filter(({ metric, changePoints }) =>
    changePoints.slice(-1).some(({ delta }) => stepTone(metric.direction, delta) === 'bad'),
  );
  return worse.length > 0
    ? `Still, the last step of ${counted(worse.length, 'metric')} below was for the worse.`
    : `No metric below has stepped for the worse in its latest builds on ${branch}.`;
}

function answer(open: Alert[], hasMore: boolean, overview: Overview): Content {
  const above = 'Are we getting slower?';
  if (open.length === 0) return title('No regression is open.', { above, below: reassurance(overview) });
  const branches = distinct(open.map((alert) => alert.branch));
  const count = `${hasMore ? 'over ' : ''}${counted(open.length, 'regression')} ${open.length === 1 ? 'is' : 'are'}`;
  return title(
    `Yes: ${count} open on ${branches.length === 1 ? branches[0] : `${branches.length} branches`}.`,
    { above },
  );
}

function branchTabs(view: View, { branch, branches }: Overview): Content {
  const offered = distinct([...branches.slice(0, MAX.branches), branch]);
  return (
    offered.length > 1 &&
    tabs(
      'Branches',
      offered.map((name) => ({
        text: name,
        href: view.to([], { branch: name }),
        isCurrent: name === branch,
      })),
    )
  );
}

const noBenchmarks = (view: View, branch: string, isNarrowed: boolean): Content =>
  isNarrowed
    ? empty('No benchmark matches.', link('Show them all', view.to([], { branch })))
    : empty(`${branch} has no builds yet.`, 'Run the gate on that branch too, so that its history grows.');

function benchmarks(view: View, query: Query, overview: Overview, open: Alert[]): Content {
  const { branch, standings, total, isPartial } = overview;
  return section(`Benchmarks on ${branch}`, [
    branchTabs(view, overview),
    benchmarkSearch(view.to([]), query.search, total, hidden('branch', query.branch)),
    isPartial &&
      note('wait', 'The latest builds are too large to read at once, so some jobs are left out here.'),
    standings.length > 0
      ? standingLists(view, overview, open)
      : noBenchmarks(view, branch, query.search !== undefined || query.offset > 0),
    benchmarkPager(view, query.offset, total),
  ]);
}

const openAlerts = (view: View, open: Alert[]): Content =>
  open.length > 0 &&
  section('Open alerts', [
    alertCards(view, open.slice(0, MAX.alerts)),
    open.length > MAX.alerts &&
      html`<p>${link('All open alerts', view.to(['alerts'], { state: 'open' }))}</p>`,
  ]);

export const homePage: Pages<'alerts' | 'builds' | 'config' | 'gates'> = (
  app,
  { alerts, builds, config, gates },
) => {
  app.get('/', standingFor(listBuilds, { querystring }), async (request, reply) => {
    const { actor, query, view, abandoned } = request;
    const overview = await builds.overview(actor, { ...query, limit: BENCHMARKS_ON_A_PAGE }, abandoned);
    const page = await alerts.list(actor, { state: 'open', limit: MAX.alertsRead });
    const recent = (await gates.list(actor, { limit: MAX.gates })).gates;
    const sides = await builds.describe(actor, recent.flatMap(sideIdsOf));

    // The sample's alert must not answer for a real branch.
    const open = page.alerts.filter(({ branch }) => branch !== SAMPLE_BRANCH || branch === overview?.branch);
    const hasSample = [...(overview?.branches ?? []), ...page.alerts.map(({ branch }) => branch)].includes(
      SAMPLE_BRANCH,
    );
    const server = config.http.publicUrl || `${request.protocol}://${request.host}`;
    const scripts = overview ? [] : ['upload'];
    return reply.page({ title: 'Home', section: 'Home', scripts, isBusy: overview?.awaitsAlerts }, [
      hasSample && sampleNote(view),
      overview ? answer(open, page.nextCursor !== undefined, overview) : welcome(view, actor, server),
      overview?.awaitsAlerts && live(working('Looking for regressions in the latest builds…')),
      openAlerts(view, open),
      overview && benchmarks(view, query, overview, open),
      recent.length > 0 &&
        section('Recent gates', [
          gateCards(view, recent, sides),
          html`<p>${link('All gates', view.to(['gates']))}</p>`,
        ]),
    ]);
  });
};
