import { formatChange, formatValue } from '../format.js';
import { legend } from './charts.js';
import { html, type Content } from './html.js';

const ROW_HEIGHT = 20;
const MAX_DEPTH = 16;

/** A call stack's mean time on each side, with what it called. */
export interface FlameNode {
  name: string;
  baselineMs: number;
  candidateMs: number;
  children: FlameNode[];
}

interface Box<Node> {
  node: Node;
  start: number;
  depth: number;
}

/** Where each node of a tree stands: children side by side, from their parent's left edge. */
export function layOut<Node extends { children: Node[] }>(
  root: Node,
  widthOf: (node: Node) => number,
  maxDepth = Infinity,
): Box<Node>[] {
  const boxes: Box<Node>[] = [];
  const place = (node: Node, start: number, depth: number): void => {
    boxes.push({ node, start, depth });
    let next = start;
    for (const child of depth < maxDepth ? node.children : []) {
      place(child, next, depth + 1);
      next += widthOf(child);
    }
  };
  place(root, 0, 0);
  return boxes;
}

/** An icicle of the candidate's critical path. Width is its time, and colour how much that differs from the baseline's. */
export function flameGraph(root: FlameNode): Content {
  const boxes = layOut(root, ({ candidateMs }) => candidateMs, MAX_DEPTH);
  const changeOf = ({ candidateMs, baselineMs }: FlameNode): number => candidateMs - baselineMs;
  const largest = Math.max(...boxes.map(({ node }) => Math.abs(changeOf(node)))) || 1;
  const share = (ms: number): string => `${((100 * ms) / root.candidateMs).toFixed(2)}%`;

  const drawn = boxes.map(({ node, start, depth }) => {
    const change = changeOf(node);
    const strength = (0.1 + 0.6 * Math.sqrt(Math.abs(change) / largest)).toFixed(2);
    const tooltip = `${node.name}: ${formatValue(node.baselineMs, 'ms')} to ${formatValue(node.candidateMs, 'ms')} (${formatChange(change, 'ms')})`;
    // An inner svg clips its label.
    return html`<svg class="box" x="${share(start)}" y="${depth * ROW_HEIGHT}" width="${share(node.candidateMs)}" height="${ROW_HEIGHT - 1}"><title>${tooltip}</title>
      <rect class="${change > 0 ? 'bad' : change < 0 ? 'good' : 'idle'}" width="100%" height="100%" fill-opacity="${strength}" />
      <text x="4" y="14">${node.candidateMs > root.candidateMs / 25 && `${node.name} ${formatChange(change, 'ms')}`}</text></svg>`;
  });
  const height = (Math.max(...boxes.map(({ depth }) => depth)) + 1) * ROW_HEIGHT;
  return [
    html`<div class="scroll"><svg class="flame" height="${height}" role="img" aria-label="Differential flame graph">${drawn}</svg></div>`,
    legend([
      ['bad', 'longer than in the baseline'],
      ['good', 'shorter'],
    ]),
  ];
}
