import type { FlameFunction } from '../../../schemas/generated/trace-tools/flame-graphs.js';
import { counted, formatValue } from '../../analysis/format.js';
import { layOut } from '../../analysis/html/flame-graph.js';
import { html } from '../../analysis/html/html.js';
import type { CallNode } from './call-tree.js';
import type { Flame } from './flame-analysis.js';
import { share } from './runs.js';

const WIDTH = 1200;
const MARGIN = 10;
const ROW_HEIGHT = 17;
const CHARACTER_WIDTH = 6.7;
const LINE_LENGTH = Math.floor((WIDTH - 2 * MARGIN) / CHARACTER_WIDTH);
const LEGEND_STEP = 168;
const NARROWEST_BOX = 0.2;
const COLOURS: Record<FlameFunction['category'], string> = {
  app: '#f9a65a',
  'android-framework': '#9bd08a',
  'art-runtime': '#c9b2e0',
  'graphics-rendering': '#8fc5ea',
  native: '#f1d97c',
  kernel: '#f29b96',
  unknown: '#cfcfcf',
};

/** XML forbids most control characters, even as entities. */
const printable = (text: string): string => text.replaceAll(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

function fitted(text: string, length: number): string {
  if (length < 3) return '';
  return printable(text.length <= length ? text : `${text.slice(0, length - 1)}…`);
}

/** An icicle, callers above callees, coloured by kind of code. It runs no script and loads nothing. */
export function flameSvg({ root, categoryBreakdown, warnings, source }: Flame): string {
  const scale = (WIDTH - 2 * MARGIN) / root.value;
  const boxes = layOut<CallNode>(root, ({ value }) => value).filter(
    ({ node }) => node.value * scale >= NARROWEST_BOX,
  );
  const heading = `Flame graph of ${counted(root.value, 'sample')}${source?.event ? ` on ${source.event}` : ''}`;
  const notes = [heading, ...warnings].flatMap(
    (note) => note.match(new RegExp(`.{1,${LINE_LENGTH}}(?: |$)|.{${LINE_LENGTH}}`, 'g')) ?? [],
  );
  const rowAt = (row: number): number => MARGIN + row * ROW_HEIGHT;
  const firstRow = notes.length + 2;
  const height = rowAt(firstRow + Math.max(0, ...boxes.map(({ depth }) => depth + 1))) + MARGIN;

  const legend = categoryBreakdown.map(({ category, label }, index) => {
    const [x, y] = [MARGIN + index * LEGEND_STEP, rowAt(notes.length) + 6];
    return html`<rect x="${x}" y="${y + 3}" width="10" height="10" fill="${COLOURS[category]}" /><text x="${x + 14}" y="${y + 12}">${label}</text>`;
  });
  const drawn = boxes.map(
    ({ node: { name, value, selfValue, mappingName, category = 'unknown' }, start, depth }) => {
      const [x, y, width] = [MARGIN + start * scale, rowAt(firstRow + depth), value * scale];
      const tooltip = `${name}: ${counted(value, 'sample')} (${formatValue(share(value, root.value), '%')}), ${selfValue} its own${mappingName ? `, in ${mappingName}` : ''}`;
      const label = fitted(name, Math.floor((width - 6) / CHARACTER_WIDTH));
      return html`<g><title>${printable(tooltip)}</title><rect x="${x.toFixed(1)}" y="${y}" width="${width.toFixed(1)}" height="${ROW_HEIGHT - 1}" fill="${COLOURS[category]}" stroke="#fff" stroke-width="0.3" />${
        label && html`<text x="${(x + 3).toFixed(1)}" y="${y + 12}">${label}</text>`
      }</g>`;
    },
  );
  return html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img" font-family="monospace" font-size="11" fill="#1a1a1a">
    <title>${printable(heading)}</title><rect width="100%" height="100%" fill="#fff" />
    ${notes.map((note, row) => html`<text x="${MARGIN}" y="${rowAt(row) + 12}">${printable(note)}</text>`)}${legend}${drawn}</svg>`
    .markup;
}
