// The one renderer of flame graphs. viewer/flame-graph.ts reads this markup to add zooming and searching.
import { formatChange, formatValue } from '../format.js';
import { legend } from './charts.js';
import { html, type Content, type Html } from './html.js';
import type { Tone } from './page.js';

const ROW_HEIGHT = 19;
const MAX_DIFFERENTIAL_DEPTH = 16;
/** A box with less of the width has no room for a label. */
const NARROW_SHARE = 0.02;

export interface Look {
  /** What a search matches. */
  name: string;
  label: string;
  detail: string;
  tone: Tone;
  opacity: number;
}

/** XML forbids most control characters, even as entities. */
export const printable = (text: string): string => text.replaceAll(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

export interface Icicle {
  boxes: Html[];
  height: number;
}

/** A box for each node, callers first, with its callees side by side under it. Widths are percentages. */
export function icicle<Node extends { children: Node[] }>(
  root: Node,
  sizeOf: (node: Node) => number,
  lookOf: (node: Node) => Look,
  maxDepth = Infinity,
): Icicle {
  const drawn: Icicle = { boxes: [], height: 0 };
  const percent = (size: number): string => `${Number(((100 * size) / sizeOf(root)).toFixed(6))}%`;
  function place(node: Node, start: number, depth: number): void {
    const size = sizeOf(node);
    if (!(size > 0)) return;
    const { name, label, detail, tone, opacity } = lookOf(node);
    const kind = size < NARROW_SHARE * sizeOf(root) ? `${tone} narrow` : tone;
    // An inner svg clips its label.
    drawn.boxes.push(
      html`<svg class="box ${kind}" x="${percent(start)}" y="${depth * ROW_HEIGHT}" width="${percent(size)}" height="${ROW_HEIGHT - 1}"><title>${[name, detail].map(printable).join('\n')}</title><rect width="100%" height="100%" fill-opacity="${opacity.toFixed(2)}" /><text x="4" y="13">${printable(label)}</text></svg>`,
    );
    drawn.height = Math.max(drawn.height, (depth + 1) * ROW_HEIGHT);
    let next = start;
    for (const child of depth < maxDepth ? node.children : []) {
      place(child, next, depth + 1);
      next += sizeOf(child);
    }
  }
  place(root, 0, 0);
  return drawn;
}

export const FLAME_TAG = '<figure class="flame">';

export const flameFigure = (title: string, { boxes, height }: Icicle, tones: [Tone, string][]): Html =>
  html`<figure class="flame"><div class="scroll"><svg height="${height}" role="img" aria-label="${title}">${boxes}</svg></div>${legend(tones)}</figure>`;

/** A call stack's mean time on each side, with what it called. */
export interface FlameNode {
  name: string;
  baselineMs: number;
  candidateMs: number;
  children: FlameNode[];
}

const changeOf = ({ candidateMs, baselineMs }: FlameNode): number => candidateMs - baselineMs;

const largestChange = (node: FlameNode): number =>
  Math.max(Math.abs(changeOf(node)), ...node.children.map(largestChange));

/** The candidate's critical path. Width is its time, and colour how much that differs from the baseline's. */
export function flameGraph(root: FlameNode): Content {
  const largest = largestChange(root) || 1;
  function lookOf(node: FlameNode): Look {
    const change = changeOf(node);
    return {
      name: node.name,
      label: `${node.name} ${formatChange(change, 'ms')}`,
      detail: `${formatValue(node.baselineMs, 'ms')} to ${formatValue(node.candidateMs, 'ms')} (${formatChange(change, 'ms')})`,
      tone: change > 0 ? 'bad' : change < 0 ? 'good' : 'idle',
      opacity: 0.1 + 0.6 * Math.sqrt(Math.abs(change) / largest),
    };
  }
  const drawn = icicle(root, ({ candidateMs }) => candidateMs, lookOf, MAX_DIFFERENTIAL_DEPTH);
  return flameFigure('Differential flame graph', drawn, [
    ['bad', 'longer than in the baseline'],
    ['good', 'shorter'],
  ]);
}
