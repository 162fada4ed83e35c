import type {
  CallTreeNode,
  FlameFunction,
  HotPath,
} from '../../../schemas/generated/trace-tools/flame-graphs.js';
import { share } from './runs.js';

const PATH_ENDS = { outer: 2, inner: 5 };

export interface Frame {
  id: number;
  name: string;
  mapping: string | null;
  category: FlameFunction['category'];
  kind: string;
}

export interface Stack {
  /** Outermost first. */
  frames: Frame[];
  samples: number;
}

export type CallNode = Omit<CallTreeNode, 'children'> & { children: CallNode[] };

interface Call {
  frame?: Frame;
  value: number;
  self: number;
  depth: number;
  callees: Map<number, Call>;
}

/**
 * Merges stacks into a tree of at most `maxNodes` of the widest calls. `total` may exceed the stacks' samples.
 * Pruning never changes the figures of a call that is kept.
 */
export function callTree(
  stacks: Stack[],
  total: number,
  {
    maxDepth = 256,
    maxNodes = 3000,
    minSampleCount = 1,
  }: { maxDepth?: number; maxNodes?: number; minSampleCount?: number },
): { root: CallNode; isPruned: boolean } {
  const top: Call = { value: total, self: 0, depth: 0, callees: new Map() };
  const calls: Call[] = [];
  for (const { frames, samples } of stacks) {
    let caller = top;
    for (const frame of frames.slice(0, maxDepth)) {
      let call = caller.callees.get(frame.id);
      if (!call) {
        call = { frame, value: 0, self: 0, depth: caller.depth + 1, callees: new Map() };
        caller.callees.set(frame.id, call);
        calls.push(call);
      }
      call.value += samples;
      caller = call;
    }
    if (frames.length <= maxDepth) caller.self += samples;
  }
  // A caller is at least as wide as its callee and less deep, so it sorts first and the tree stays connected.
  const widest = calls
    .filter(({ value }) => value >= minSampleCount)
    .sort((a, b) => b.value - a.value || a.depth - b.depth);
  const kept = new Set(widest.slice(0, maxNodes - 1));
  let nextId = 0;
  const toNode = ({ frame, value, self, depth, callees }: Call): CallNode => ({
    id: String(nextId++),
    name: frame?.name ?? 'all',
    value,
    selfValue: self,
    depth,
    mappingName: frame?.mapping ?? undefined,
    category: frame?.category,
    children: [...callees.values()]
      .filter((call) => kept.has(call))
      .sort((a, b) => b.value - a.value)
      .map(toNode),
  });
  return {
    root: toNode(top),
    isPruned: kept.size < calls.length || stacks.some(({ frames }) => frames.length > maxDepth),
  };
}

export function hotPath({ frames, samples }: Stack, total: number): HotPath {
  const names = frames.map(({ name }) => name);
  const unrepeated = names.filter((name, index) => name !== names[index - 1]);
  const hidden = unrepeated.length - PATH_ENDS.outer - PATH_ENDS.inner;
  return {
    frames: names,
    compressedFrames:
      hidden > 1 ? unrepeated.toSpliced(PATH_ENDS.outer, hidden, `… ${hidden} frames`) : unrepeated,
    sampleCount: samples,
    percentage: share(samples, total),
    leafCategory: frames.at(-1)?.category ?? 'unknown',
    leafCategoryLabel: frames.at(-1)?.kind ?? 'Unknown',
  };
}
