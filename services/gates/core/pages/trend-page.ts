import type { Direction } from '../../../../schemas/generated/common.js';
import type { Trend, TrendPoint } from '../../../../schemas/generated/gates/trends.js';
import { counted, formatChange, formatValue } from '../../../analysis/format.js';
import { legend, seriesChart } from '../../../analysis/html/charts.js';
import { html, type Content } from '../../../analysis/html/html.js';
import { heading, page, section, table, type Tone } from '../../../analysis/html/page.js';
import { describeChange, shortCommit } from '../wording.js';

type Series = Trend['series'][number];

/** Where a page that is served can lead. A report that stands alone has none of it. */
export interface TrendLinks {
  build?(buildId: string): string;
  /** What can be done about a step between two builds. */
  step?(before: TrendPoint, after: TrendPoint): Content;
  /** Follows each series. */
  more?(series: Series): Content;
}

export const stepTone = (direction: Direction, delta: number): Tone =>
  direction === 'neutral' ? 'wait' : delta > 0 === (direction === 'lower_is_better') ? 'bad' : 'good';

export const seriesFigure = (
  { unit, direction }: Trend,
  { points, changePoints }: Series,
  links: TrendLinks,
): Content => [
  seriesChart(
    points.map(({ buildId, commit, median, accepted }) => ({
      value: median,
      tone: accepted ? 'second' : 'main',
      tooltip: `${commit}: ${formatValue(median, unit)}`,
      href: links.build?.(buildId),
    })),
    changePoints.map(({ index, delta }) => ({
      index,
      tone: stepTone(direction, delta),
      label: formatChange(delta, unit),
    })),
    [shortCommit(points[0]?.commit ?? ''), shortCommit(points.at(-1)?.commit ?? '')],
  ),
  legend([
    ['main', "a build's median"],
    ['second', 'accepted'],
    ['bad', 'a step for the worse'],
    ['good', 'for the better'],
  ]),
];

function stepTable({ unit }: Trend, { points, changePoints }: Series, links: TrendLinks): Content {
  const rows = changePoints.map((step) => {
    const [good, bad] = [points[step.index - 1], points[step.index]];
    return [
      links.build
        ? html`<a href="${links.build(step.buildId)}">${shortCommit(step.commit)}</a>`
        : step.commit,
      formatValue(step.before, unit),
      formatValue(step.after, unit),
      describeChange({ ...step, unit }),
      ...(links.step ? [good && bad && links.step(good, bad)] : []),
    ];
  });
  const headings = ['First commit', 'Before', 'After', 'Change', ...(links.step ? ['Why'] : [])];
  return rows.length > 0 && table(headings, rows, 1);
}

export const trendBody = (trend: Trend, links: TrendLinks = {}): Content =>
  trend.series.map(
    (series) =>
      series.points.length > 0 &&
      section([series.device ?? 'Unknown device', series.system].filter(Boolean).join(', on '), [
        seriesFigure(trend, series, links),
        stepTable(trend, series, links),
        links.more?.(series),
      ]),
  );

export function describeTrend({ label, unit, series }: Trend): string {
  const builds = new Set(series.flatMap(({ points }) => points.map(({ buildId }) => buildId)));
  const steps = series.flatMap(({ changePoints }) => changePoints);
  // A commit at which several devices stepped is one change.
  const times = new Set(steps.map(({ commit }) => commit)).size;
  const latest = series
    .flatMap(({ points, changePoints }) =>
      changePoints.slice(-1).map((step) => ({ ...step, time: points[step.index]?.createdAt ?? 0 })),
    )
    .sort((a, b) => b.time - a.time)[0];
  return latest
    ? `${label} changed level ${counted(times, 'time')} in ${counted(builds.size, 'build')}. The last was ${formatChange(latest.delta, unit)}, at ${shortCommit(latest.commit)}.`
    : `${label} shows no change of level in ${counted(builds.size, 'build')}.`;
}

export const trendPage = (trend: Trend): string =>
  page(`${trend.label} on ${trend.branch}`, [
    heading('Trend', describeTrend(trend), [trend.benchmark, trend.branch]),
    trendBody(trend),
  ]);
