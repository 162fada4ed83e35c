// Each benchmark's level, with its latest builds as a sparkline.
import type { Alert } from '../../schemas/generated/gates/alerts.js';
import { counted, formatChange, formatValue } from '../../services/analysis/format.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { toned } from '../../services/analysis/html/page.js';
import { stepTone, type Standing } from '../../services/gates/core/index.js';
import type { Overview } from '../../services/gates/index.js';
import { groupBy } from '../../services/platform/collections.js';
import { badge, link, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { breakable, buildLink, RUNS_THAT_TELL, trendHref, TREND_LIMITS } from './parts.js';

const [WIDTH, HEIGHT, MARGIN] = [180, 34, 4];
/** The least share of the level that a sparkline spans, so that noise looks like noise. */
const LEAST_SPAN = 0.2;

function sparkline({ points, level = 0 }: Standing): Html {
  const values = points.map(({ median }) => median);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(most - least, LEAST_SPAN * Math.abs(level)) || 1;
  const places = values.map((value, index) => [
    (
      WIDTH -
      MARGIN -
      ((values.length - 1 - index) / Math.max(1, values.length - 1)) * (WIDTH - 2 * MARGIN)
    ).toFixed(1),
    (HEIGHT / 2 - ((value - (least + most) / 2) / span) * (HEIGHT - 2 * MARGIN)).toFixed(1),
  ]);
  const [x, y] = places.at(-1) ?? [];
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true"><polyline points="${places.join(' ')}" /><circle cx="${x}" cy="${y}" r="2.5" /></svg>`;
}

function row(view: View, { branch, depths }: Overview, standing: Standing, alert: Alert | undefined): Html {
  const { benchmark, device, metric, level = 0, points, changePoints } = standing;
  // Other jobs' builds may lie between this one's, and would crowd them out of the usual trend.
  const limit =
    (depths.get(points[0]?.buildId ?? '') ?? 0) > TREND_LIMITS.usual ? TREND_LIMITS.most : undefined;
  const trend = trendHref(view, { branch, benchmark, metric: metric.key, device, limit });
  const [step, latest] = [changePoints.at(-1), points.at(-1)];
  const tone = step ? stepTone(metric.direction, step.delta) : 'main';
  const change = step
    ? html`${toned(tone, step.deltaPct === null ? formatChange(step.delta, metric.unit) : formatChange(step.deltaPct, '%'))}
        at ${buildLink(view, { id: step.buildId, commit: step.commit })}`
    : html`<span class="muted">${points.length < RUNS_THAT_TELL ? 'Only' : 'No step in'} ${counted(points.length, 'build')}</span>`;
  return html`<li>
    <div class="name">${link(breakable(benchmark), trend)}<br /><span class="muted">${metric.label}</span></div>
    <div class="level"><b>${formatValue(level, metric.unit)}</b></div>
    <a class="spark ${alert ? 'bad' : 'main'}" href="${trend}" tabindex="-1" aria-hidden="true">${sparkline(standing)}</a>
    <div class="step">${change} ${alert && link(badge('bad', 'Open alert'), view.to(['alerts', alert.id]))}<br />
      ${latest && html`<span class="muted">Latest median ${formatValue(latest.median, metric.unit)}, ${when(latest.createdAt)}</span>`}</div>
  </li>`;
}

export function standingLists(view: View, overview: Overview, open: Alert[]): Content {
  const { branch, standings } = overview;
  const keyOf = (device: string | undefined, benchmark: string, metric: string): string =>
    JSON.stringify([device, benchmark, metric]);
  const alerts = new Map(
    open
      .filter((alert) => alert.branch === branch)
      .flatMap((alert) =>
        alert.changes
          .filter(({ fixedCommit }) => fixedCommit === undefined)
          .map(({ device, benchmark, metricKey }) => [keyOf(device, benchmark, metricKey), alert] as const),
      ),
  );
  return [...groupBy(standings, ({ device }) => device ?? 'Unknown device')].map(
    ([device, own]) =>
      html`<h3>${device}</h3><ul class="standings">${own.map((one) => row(view, overview, one, alerts.get(keyOf(one.device, one.benchmark, one.metric.key))))}</ul>`,
  );
}
