// Compares the two sides' critical paths, and says what made a metric worse.
import type { Cause, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import type { FlameNode } from '../../../analysis/html/flame-graph.js';
import { median } from '../../../analysis/statistics.js';
import { distinct } from '../../../platform/collections.js';
import { align } from './align.js';
import { blame, type Blamed } from './blame.js';
import { jitMethods, lessCompiled, slowerAlike } from './conditions.js';
import { compare, intermittent, splitBy, type Comparison, type Growth, type Part } from './growth.js';
import { NO_SLICE } from './profile.js';
import { isProof } from './proof.js';
import { toFlame } from './tree.js';

const MIN_TRACES = 2;
const JIT_SLICE = 'JIT compiling';

type Explained = Pick<GateMetric, 'key' | 'label' | 'unit' | 'verdict' | 'minEffect' | 'slowIterations'>;

export interface Explanation extends Pick<GateMetric, 'explainedPct' | 'slowerAlike'> {
  causes: Cause[];
  /** The first cause is a regression by itself, whatever the totals say. */
  isProven: boolean;
  flame: FlameNode;
}

/** The longest instance of the slice in a middling one of the candidate's traces that show the growth. */
function locate({ sides }: Comparison, found: Blamed): Cause['location'] {
  const { after, parts, path } = found;
  const showing = intermittent(found) ?? [...after.keys()].filter((trace) => after[trace]);
  const trace = showing.toSorted((a, b) => (after[a] ?? 0) - (after[b] ?? 0))[showing.length >> 1];
  const isItself = ({ stack }: Part): number => Number(stack.at(-1) === path.at(-1));
  const [longest] = parts
    .filter((part) => part.side === 1 && part.trace === trace)
    .sort((a, b) => isItself(b) - isItself(a) || b.span.dur - a.span.dur);
  const traceId = longest && sides[1][longest.trace]?.traceId;
  return longest && traceId ? { traceId, ts: longest.span.ts, dur: String(longest.span.dur) } : undefined;
}

const figuresOf = ({ sides }: Comparison, metricKey: string, { ms, before, after }: Growth) => ({
  metricKey,
  deltaMs: ms,
  baselineMs: before,
  candidateMs: after,
  evidenceRefIds: sides.flat().map(({ evidenceRefIds }) => evidenceRefIds.stacks),
});

function toCause(comparison: Comparison, metricKey: string, found: Blamed): Cause {
  const leading = (detailOf: (part: Part) => string | undefined) =>
    splitBy(comparison, found.parts, detailOf)[0];
  function mostly(detailOf: (part: Part) => string | undefined): string | undefined {
    const { detail, ms = 0 } = leading(detailOf) ?? {};
    return detail && ms > found.ms / 2 ? detail : undefined;
  }
  // A stack also marks where a wait leads to another thread.
  const hops = new Set(comparison.parts.map(({ thread }) => `on ${thread}`));
  const steps = found.path.filter((name) => !hops.has(name));
  const path = steps.filter((name, index) => name !== NO_SLICE || index === steps.length - 1);
  const slice = path.at(-1) ?? NO_SLICE;
  const [after, before] =
    slice === NO_SLICE ? [mostly((part) => part.after), mostly((part) => part.before)] : [];
  return {
    ...figuresOf(comparison, metricKey, found),
    kind: found.kind,
    slice,
    path,
    within: path.at(-2),
    between: (after ?? before) ? { after, before } : undefined,
    thread: leading(({ thread }) => thread)?.detail ?? 'main',
    state: mostly(({ state }) => state) as Cause['state'],
    blockedOn: mostly(({ blockedOn }) => blockedOn),
    iterations: intermittent(found)?.length,
    location: locate(comparison, found),
  };
}

function toCompilation(comparison: Comparison, metricKey: string, code: Growth): Cause {
  const [baselineMethods = 0, candidateMethods = 0] = jitMethods(comparison).map(median);
  const figures = figuresOf(comparison, metricKey, code);
  const jitTables = comparison.sides.flat().map(({ evidenceRefIds }) => evidenceRefIds.jit);
  return {
    ...figures,
    kind: 'compilation',
    slice: JIT_SLICE,
    path: [JIT_SLICE],
    thread: 'main',
    state: 'running',
    jit: { baselineMethods, candidateMethods },
    evidenceRefIds: distinct([...figures.evidenceRefIds, ...jitTables]),
  };
}

/**
 * Undefined if a side has too few traces. `share` is a ProfileSource's, and `budget` is as for `judgeAll`. `isMixed` says
 * that the candidate's traces may be slow for different reasons.
 */
export function explain(
  metric: Explained,
  sides: Comparison['sides'],
  { share, budget, isMixed = false }: { share: number; budget: number; isMixed?: boolean },
): Explanation | undefined {
  if (sides.some(({ length }) => length < MIN_TRACES)) return undefined;
  const slow = metric.slowIterations?.candidate ?? 0;
  const hasSlowIterations = isMixed || slow > 1 || (slow > 0 && metric.verdict === 'inconclusive');
  const comparison = compare(sides, share, hasSlowIterations);
  const root = align(comparison);
  const change = root.estimate.delta;
  const nothing = { causes: [], isProven: false, flame: toFlame(root, metric.label) };
  if (change <= 0) return nothing;

  const found = blame(comparison, change, { hasSlowIterations, isMixed });
  const code = lessCompiled(comparison, change);
  const alike = code ? undefined : slowerAlike(comparison, root, found);
  if (alike) return { ...nothing, slowerAlike: alike, explainedPct: 0 };

  const explained = comparison.growthOf(distinct([...found, code].flatMap((one) => one?.parts ?? [])));
  const { minEffect = Infinity } = metric;
  return {
    ...nothing,
    causes: [
      ...(code ? [toCompilation(comparison, metric.key, code)] : []),
      ...found.map((one) => toCause(comparison, metric.key, one)),
    ],
    explainedPct: Math.min(100, Math.max(0, (100 * explained.ms) / change)),
    isProven:
      metric.unit === 'ms' &&
      metric.verdict !== 'regressed' &&
      found[0] !== undefined &&
      isProof(comparison, root, found[0], { minEffect, budget }),
  };
}
