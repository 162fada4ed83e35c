// A profile's flame graph, coloured by kind of code: in a report, on a page of its own, or as an image.
import type { FlameFunction, FlameOptions } from '../../../schemas/generated/trace-tools/flame-graphs.js';
import { formatValue } from '../../analysis/format.js';
import { bars } from '../../analysis/html/charts.js';
import { flameFigure, icicle, printable, type Icicle, type Look } from '../../analysis/html/flame-graph.js';
import { pageWithFlames } from '../../analysis/html/flame-script.js';
import { html, type Content } from '../../analysis/html/html.js';
import { heading, list, section, type Tone } from '../../analysis/html/page.js';
import type { CallNode } from './call-tree.js';
import { flameOf, type Flame } from './flame-analysis.js';
import { amountOf, type Profile } from './profile.js';
import { share } from './runs.js';

const MAX_BARS = 10;
const OPACITY = 0.45;
const IMAGE = { width: 1200, margin: 10, lineHeight: 17, lineLength: 170, legendStep: 168 };
const JAVA_PACKAGE = /^(?:[a-z_][a-z\d_]*\.)+(?=[\w$-]+\.[\w$<>-]+$)/;

/** An image has no theme, and some programs that show one know no CSS variables. */
const KINDS: Record<FlameFunction['category'], { tone: Tone; inImage: string }> = {
  app: { tone: 'wait', inImage: '#f07b00' },
  'android-framework': { tone: 'good', inImage: '#2fa32a' },
  'art-runtime': { tone: 'second', inImage: '#8a5cc9' },
  'graphics-rendering': { tone: 'main', inImage: '#2f7fe0' },
  native: { tone: 'third', inImage: '#0ba5b0' },
  kernel: { tone: 'bad', inImage: '#e0332a' },
  unknown: { tone: 'idle', inImage: '#999999' },
};

/** A box or a bar shows the start of a name, where a Java method has its package. */
const shortName = (name: string): string => name.replace(JAVA_PACKAGE, '');

function boxesOf({ root, source }: Flame): Icicle {
  const lookOf = ({ name, value, selfValue, mappingName, category = 'unknown' }: CallNode): Look => ({
    name,
    label: shortName(name),
    detail: `${amountOf(value, source?.unit)} (${formatValue(share(value, root.value), '%')}), ${amountOf(selfValue, source?.unit)} its own${mappingName ? `, in ${mappingName}` : ''}`,
    tone: KINDS[category].tone,
    opacity: OPACITY,
  });
  return icicle<CallNode>(root, ({ value }) => value, lookOf);
}

const titleOf = ({ root, source }: Flame): string =>
  `Flame graph of ${amountOf(root.value, source?.unit)}${source?.event ? ` on ${source.event}` : ''}`;

/** The hottest functions and the flame graph of a `threadProfile`. */
export function profileSection(profile: Profile, options?: FlameOptions): Content {
  if (profile.total === 0) return undefined;
  const flame = flameOf(profile, options);
  const hottest = flame.topFunctions
    .slice(0, MAX_BARS)
    .map(({ name, selfCount, selfPercentage, category }) => ({
      label: shortName(name),
      size: selfCount,
      tone: KINDS[category].tone,
      text: `${amountOf(selfCount, profile.unit)} · ${selfPercentage.toFixed(0)}%`,
    }));
  const tones = flame.categoryBreakdown.map(({ category, label }): [Tone, string] => [
    KINDS[category].tone,
    label,
  ]);
  const pruned = flame.source?.truncated ? ' The narrowest calls are left out.' : '';
  return [
    section('Hot code', bars(hottest), 'Each function by itself, without what it calls.'),
    section(
      titleOf(flame),
      flameFigure('Flame graph', boxesOf(flame), tones),
      `Threads stand at the top, and callers above what they call.${pruned}`,
    ),
  ];
}

export const flamePage = (label: string, profile: Profile, options: FlameOptions): string =>
  pageWithFlames(`Flame graph of ${label}`, [
    heading(profile.tables.skillName, profile.tables.summary, [label]),
    profileSection(profile, options),
    section('Notes', list(profile.warnings.filter((warning) => warning !== profile.tables.summary))),
  ]);

/** An SVG file, which runs no script and loads nothing. */
export function flameImage(flame: Flame): string {
  const { width, margin, lineHeight, lineLength, legendStep } = IMAGE;
  const lines = [titleOf(flame), ...flame.warnings].flatMap(
    (note) => note.match(new RegExp(`.{1,${lineLength}}(?: |$)|.{${lineLength}}`, 'g')) ?? [],
  );
  const rowAt = (row: number): number => margin + row * lineHeight;
  const legend = flame.categoryBreakdown.map(({ category, label }, index) => {
    const [x, y] = [margin + index * legendStep, rowAt(lines.length) + 6];
    return html`<g class="${KINDS[category].tone}"><rect x="${x}" y="${y + 3}" width="10" height="10" fill-opacity="${OPACITY}" /><text x="${x + 14}" y="${y + 12}">${label}</text></g>`;
  });
  const colours = Object.values(KINDS).map(({ tone, inImage }) => `.${tone} rect { fill: ${inImage} } `);
  const { boxes, height } = boxesOf(flame);
  const top = rowAt(lines.length + 2);
  const whole = top + height + margin;
  return html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${whole}" width="${width}" height="${whole}" role="img" font-family="monospace" font-size="11" fill="#1a1a1a">
    <title>${printable(titleOf(flame))}</title>
    <style>${colours}.box rect { stroke: #fff; stroke-width: .5 } .narrow text { display: none }</style>
    <rect width="100%" height="100%" fill="#fff" />
    ${lines.map((line, row) => html`<text x="${margin}" y="${rowAt(row) + 12}">${printable(line)}</text>`)}${legend}
    <svg x="${margin}" y="${top}" width="${width - 2 * margin}" height="${height}">${boxes}</svg></svg>`
    .markup;
}
