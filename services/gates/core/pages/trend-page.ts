import type { Trend } from '../../../../schemas/generated/gates/trends.js';
import { counted, formatChange, formatValue } from '../../../analysis/format.js';
import { legend, seriesChart } from '../../../analysis/html/charts.js';
import type { Content } from '../../../analysis/html/html.js';
import { heading, page, section, table, type Tone } from '../../../analysis/html/page.js';

const short = (commit: string): string => commit.slice(0, 12);

export function trendPage({ branch, benchmark, label, unit, direction, series }: Trend): string {
  const toneOf = (delta: number): Tone =>
    direction === 'neutral' ? 'wait' : delta > 0 === (direction === 'lower_is_better') ? 'bad' : 'good';
  const figure = ({ device, system, points, changePoints }: Trend['series'][number]): Content =>
    points.length > 0 &&
    section([device ?? 'Unknown device', system].filter(Boolean).join(', on '), [
      seriesChart(
        points.map(({ commit, median, accepted }) => ({
          value: median,
          tone: accepted ? 'second' : 'main',
          tooltip: `${commit}: ${formatValue(median, unit)}`,
        })),
        changePoints.map(({ index, delta }) => ({
          index,
          tone: toneOf(delta),
          label: formatChange(delta, unit),
        })),
        [short(points[0]?.commit ?? ''), short(points.at(-1)?.commit ?? '')],
      ),
      legend([
        ['main', "a build's median"],
        ['second', 'accepted'],
        ['bad', 'a step for the worse'],
        ['good', 'for the better'],
      ]),
      changePoints.length > 0 &&
        table(
          ['First commit', 'Before', 'After', 'Change'],
          changePoints.map(({ commit, before, after, delta }) => [
            commit,
            formatValue(before, unit),
            formatValue(after, unit),
            formatChange(delta, unit),
          ]),
          1,
        ),
    ]);

  const builds = counted(series.flatMap(({ points }) => points).length, 'build');
  const steps = series.flatMap(({ changePoints }) => changePoints);
  const latest = steps.at(-1);
  const answer = latest
    ? `${label} changed level ${counted(steps.length, 'time')} in ${builds}. The last was ${formatChange(latest.delta, unit)}, at ${short(latest.commit)}.`
    : `${label} shows no change of level in ${builds}.`;
  return page(`${label} on ${branch}`, [heading('Trend', answer, [benchmark, branch]), series.map(figure)]);
}
