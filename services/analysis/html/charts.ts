// Horizontal positions are percentages and there is no viewBox, so a chart fits any width while its text
// keeps its size. Colours are classes, so it follows the light or dark theme.
import { formatNumber, formatValue } from '../format.js';
import { percentile } from '../statistics.js';
import { html, type Content, type Html } from './html.js';
import { asItIs, type Say, type Tone } from './page.js';

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Round numbers within a range, about `count` of them. */
function ticks(low: number, high: number, count: number): number[] {
  const rough = (high - low) / count;
  if (!(rough > 0)) return [low];
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((multiple) => multiple * magnitude >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step || 0,
  );
}

export const legend = (items: [Tone, string][], say: Say = asItIs): Html =>
  html`<p class="legend">${items.map(([tone, label]) => html`<span class="${tone}"><i></i>${say(label)}</span>`)}</p>`;

export interface Bar {
  label: string;
  start?: number;
  size: number;
  text: Content;
  tone: Tone;
}

/** One labelled row a bar. With `axisUnit` the rows share a time axis. */
export function bars(rows: Bar[], axisUnit?: string): Content {
  if (rows.length === 0) return undefined;
  const extent = Math.max(...rows.map(({ start = 0, size }) => start + size)) || 1;
  const marks = axisUnit ? ticks(0, extent, 5) : [];
  const grid = marks.map(
    (mark) => html`<line x1="${percent(mark / extent)}" x2="${percent(mark / extent)}" y1="-2" y2="20" />`,
  );
  const row = ({ label, start = 0, size, text, tone }: Bar): Html =>
    html`<span class="label" title="${label}">${label}</span>
      <svg height="18" aria-hidden="true">${grid}<rect class="${tone}" x="${percent(start / extent)}" y="2" width="${percent(Math.max(size / extent, size > 0 ? 0.003 : 0))}" height="14" rx="2" /></svg>
      <span class="value">${text}</span>`;
  const labels = marks.map(
    (mark) =>
      html`<text x="${percent(mark / extent)}" y="13" text-anchor="${mark ? 'middle' : 'start'}">${formatNumber(mark)}</text>`,
  );
  return html`<div class="bars">${rows.map(row)}${axisUnit && html`<span class="label"></span><svg height="18">${labels}</svg><span class="value muted">${axisUnit}</span>`}</div>`;
}

export interface Frame {
  ms: number;
  budgetMs: number | undefined;
  tone: Tone;
  tooltip: string;
}

/** A column for each frame, in order, under the line of its deadline. */
export function frameChart(frames: Frame[]): Html {
  const [top, bottom] = [10, 190];
  const most = Math.max(...frames.map(({ ms, budgetMs = 0 }) => Math.max(ms, budgetMs * 1.2))) || 1;
  const y = (ms: number): string => (bottom - (ms / most) * (bottom - top)).toFixed(1);
  const x = (index: number): string => percent(index / frames.length);
  const width = percent(Math.max((frames.length > 200 ? 1 : 0.8) / frames.length, 0.0012));
  const column = ({ ms, tone, tooltip }: Frame, index: number): Html =>
    html`<rect class="${tone}" x="${x(index)}" y="${y(ms)}" width="${tone === 'main' || frames.length < 300 ? width : '0.33%'}" height="${(bottom - Number(y(ms))).toFixed(1)}"><title>${tooltip}</title></rect>`;
  const changes = [...frames.entries()].filter(
    ([index, { budgetMs }]) => budgetMs?.toFixed(1) !== frames[index - 1]?.budgetMs?.toFixed(1),
  );
  const deadline = changes.map(
    ([index, { budgetMs }], next) =>
      budgetMs !== undefined &&
      html`<line class="good" stroke-width="2" x1="${x(index)}" x2="${x(changes[next + 1]?.[0] ?? frames.length)}" y1="${y(budgetMs)}" y2="${y(budgetMs)}" />`,
  );
  const grid = ticks(0, most, 4).map(
    (ms) =>
      html`<line x1="0" x2="100%" y1="${y(ms)}" y2="${y(ms)}" /><text x="-4" y="${y(ms)}" dy="4" text-anchor="end">${formatNumber(ms)}</text>`,
  );
  // Late frames are drawn last, so that their neighbours cannot cover them.
  const columns = [true, false].map((onTime) =>
    frames.map((frame, index) => (frame.tone === 'main') === onTime && column(frame, index)),
  );
  return html`<div class="plot"><svg height="196" role="img" aria-label="Frame times in milliseconds, with the deadline">${grid}${columns}${deadline}</svg></div>`;
}

export interface Dot {
  value: number;
  tooltip: string;
  /** Marks an outlier. */
  flag?: string;
  tone?: Tone;
}

function paddedRange(values: number[]): [low: number, high: number] {
  const [least, most] = [percentile(values, 0), percentile(values, 100)];
  const margin = (most - least) * 0.04 || 1;
  return [least - margin, most + margin];
}

/** A dot for each value, with the median or that of each cluster. Charts given the same `range` share an axis. */
export function spreadChart(
  dots: Dot[],
  median: number | number[],
  unit?: string,
  range = dots.map(({ value }) => value),
): Html {
  const [low, high] = paddedRange(range);
  const x = (value: number): string => percent((value - low) / (high - low));
  const grid = ticks(low, high, 6).map(
    (mark) =>
      html`<line x1="${x(mark)}" x2="${x(mark)}" y1="16" y2="46" /><text x="${x(mark)}" y="60" text-anchor="middle">${formatNumber(mark)}</text>`,
  );
  const medians = [median].flat();
  const labelled: number[] = [];
  const dot = ({ value, tooltip, flag, tone = 'main' }: Dot, index: number): Html => {
    // Outliers close together get one label, which keeps it readable.
    const isCrowded = labelled.some((other) => Math.abs(other - value) < (high - low) / 12);
    if (flag && !isCrowded) labelled.push(value);
    const label =
      flag &&
      !isCrowded &&
      html`<text class="bad" x="${x(value)}" y="11" text-anchor="middle">${flag}</text>`;
    return html`<circle class="${flag ? 'bad' : tone}" cx="${x(value)}" cy="${23 + ((index * 7) % 17)}" r="${dots.length > 100 ? 3 : 5}" opacity=".75"><title>${tooltip}</title></circle>${label}`;
  };
  return html`<div class="plot"><svg height="64" role="img" aria-label="${dots.length} values with a median of ${medians.map((at) => formatValue(at, unit)).join(' or ')}">${grid}
    ${medians.map((at) => html`<line class="good" stroke-width="2" x1="${x(at)}" x2="${x(at)}" y1="14" y2="48" />`)}${dots.map(dot)}</svg></div>`;
}

/** Values in order, joined by a line, with a marker before each point at which the level steps. */
export function seriesChart(
  dots: (Dot & { href?: string })[],
  steps: { index: number; tone: Tone; label: string }[],
  ends: [string, string],
): Html {
  const [top, bottom] = [20, 200];
  const [low, high] = paddedRange(dots.map(({ value }) => value));
  const x = (index: number): string => percent((index + 0.5) / dots.length);
  const y = (value: number): string => (bottom - ((value - low) / (high - low)) * (bottom - top)).toFixed(1);
  const grid = ticks(low, high, 4).map(
    (mark) =>
      html`<line x1="0" x2="100%" y1="${y(mark)}" y2="${y(mark)}" /><text x="-4" y="${y(mark)}" dy="4" text-anchor="end">${formatNumber(mark)}</text>`,
  );
  const markers = steps.map(
    ({ index, tone, label }) =>
      html`<line class="${tone}" stroke-dasharray="4" x1="${x(index - 0.5)}" x2="${x(index - 0.5)}" y1="${top}" y2="${bottom}" /><text class="${tone}" x="${x(index - 0.5)}" y="12" text-anchor="middle">${label}</text>`,
  );
  const line = dots
    .slice(1)
    .map(
      ({ value }, index) =>
        html`<line class="idle" x1="${x(index)}" x2="${x(index + 1)}" y1="${y(dots[index]?.value ?? value)}" y2="${y(value)}" />`,
    );
  // A point's whole column is its link. Hundreds of them would be a trap for the keyboard, which gets a table.
  const circles = dots.map(({ value, tooltip, tone, href }, index) => {
    const circle = html`<circle class="${tone}" cx="${x(index)}" cy="${y(value)}" r="${dots.length > 150 ? 2 : 4}"><title>${tooltip}</title></circle>`;
    return href === undefined
      ? circle
      : html`<a href="${href}" tabindex="-1" aria-label="${tooltip}"><rect x="${x(index - 0.5)}" y="${top - 5}" width="${percent(1 / dots.length)}" height="${bottom - top + 10}" opacity="0"><title>${tooltip}</title></rect>${circle}</a>`;
  });
  return html`<div class="plot"><svg height="222" role="${dots[0]?.href ? 'group' : 'img'}" aria-label="One value for each build">${grid}${markers}${line}${circles}
    <text x="0" y="217">${ends[0]}</text><text x="100%" y="217" text-anchor="end">${ends[1]}</text></svg></div>`;
}
