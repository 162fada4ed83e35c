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
import { AMONG_BENCHMARKS, benchmarkPager, BENCHMARKS_ON_A_PAGE, benchmarkSearch } from './parts.js';
import { standingLists } from './standings.js';
import { sampleNote, welcome } from './welcome.js';

const MAX = { alertsRead: 100, alerts: 5, gates: 5, branches: 8 };
/** An alert takes two runs on each side of its step. */
const RUNS_THAT_TELL = 4;

function answerOf(open: Alert[], hasMore: boolean, { branch, standings }: Overview): [string, string] {
  if (open.length > 0) {
    const branches = distinct(open.map((alert) => alert.branch));
    const count = hasMore ? `over ${open.length} regressions` : counted(open.length, 'regression');
    const where = branches.length === 1 ? branches[0] : `${branches.length} branches`;
    return [
      `Yes: ${count} ${open.length === 1 ? 'is' : 'are'} open on ${where}.`,
      'An alert stays open until its loss is fixed or accepted.',
    ];
  }
  if (standings.every(({ points }) => points.length < RUNS_THAT_TELL))
    return [
      'No regression is open.',
      `It takes ${RUNS_THAT_TELL} builds of a benchmark to tell a step from noise.`,
    ];
  const worse = standings.filter(({ metric, changePoints }) =>
    changePoints.slice(-1).some(({ delta }) => stepTone(metric.direction, delta) === 'bad'),
  );
  return worse.length > 0
    ? [
        'No regression is open.',
        `The last step of ${counted(worse.length, 'metric')} below was for the worse.`,
      ]
    : [
        'No: no regression is open.',
        `No metric below has stepped for the worse in its latest builds on ${branch}.`,
      ];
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

export const homePage: Pages<'alerts' | 'builds' | 'config' | 'gates'> = (
  app,
  { alerts, builds, config, gates },
) => {
  const querystring = Type.Object({ branch: Type.Optional(Label), ...AMONG_BENCHMARKS });

  app.get('/', standingFor(listBuilds, { querystring }), async (request, reply) => {
    const { actor, query, view, abandoned } = request;
    const overview = await builds.overview(actor, { ...query, limit: BENCHMARKS_ON_A_PAGE }, abandoned);
    const open = await alerts.list(actor, { state: 'open', limit: MAX.alertsRead });
    const recent = (await gates.list(actor, { limit: MAX.gates })).gates;
    const recentGates = section(
      'Recent gates',
      recent.length > 0 && [
        gateCards(view, recent, await builds.describe(actor, recent.flatMap(sideIdsOf))),
        html`<p>${link('All gates', view.to(['gates']))}</p>`,
      ],
    );
    const openAlerts = section(
      'Open alerts',
      open.alerts.length > 0 && [
        alertCards(view, open.alerts.slice(0, MAX.alerts)),
        open.alerts.length > MAX.alerts &&
          html`<p>${link('All open alerts', view.to(['alerts'], { state: 'open' }))}</p>`,
      ],
    );
    const named = [
      ...(overview?.branches ?? []),
      overview?.branch,
      ...open.alerts.map(({ branch }) => branch),
    ];
    const sample = named.includes(SAMPLE_BRANCH) && sampleNote(view);
    if (!overview) {
      const server = config.http.publicUrl || `${request.protocol}://${request.host}`;
      return reply.page({ title: 'Home', section: 'Home' }, [
        sample,
        welcome(view, actor, server),
        openAlerts,
        recentGates,
      ]);
    }

    const { branch, standings, total, awaitsAlerts, isPartial } = overview;
    const [answer, detail] = answerOf(open.alerts, open.nextCursor !== undefined, overview);
    return reply.page({ title: 'Home', section: 'Home', isBusy: awaitsAlerts }, [
      sample,
      title(answer, { above: 'Are we getting slower?', below: detail }),
      awaitsAlerts && live(working('Looking for regressions in the latest builds…')),
      openAlerts,
      section(`Benchmarks on ${branch}`, [
        branchTabs(view, overview),
        benchmarkSearch(view.to([]), query.search, total, hidden('branch', query.branch)),
        isPartial &&
          note('wait', 'The latest builds are too large to read at once, so some jobs are left out here.'),
        standings.length > 0
          ? standingLists(view, branch, standings, open.alerts)
          : noBenchmarks(view, branch, query.search !== undefined || query.offset > 0),
        benchmarkPager(view, query.offset, total),
      ]),
      recentGates,
    ]);
  });
};
