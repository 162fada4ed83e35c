// Changes that are no one slice's doing: a slower device, and code that is no longer compiled ahead of time.
import type { GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { mean, median, sum } from '../../../analysis/statistics.js';
import { pValue, tamed, welch } from '../verdict/inference.js';
import type { Blamed } from './blame.js';
import { byStack, hasGrown, splitBy, without, type Comparison, type Growth } from './growth.js';

const CLEAR = 0.01;
const MIN_SLOWDOWN = 0.03;
const MIN_PHASE_SHARE = 0.02;
/** An app with a profile still has a few methods compiled as it runs. */
const JIT_JUMP = { times: 2, methods: 10 };

function weightedMedian(values: { value: number; weight: number }[]): number {
  let left = sum(values.map(({ weight }) => weight)) / 2;
  return values.sort((a, b) => a.value - b.value).find(({ weight }) => (left -= weight) < 0)?.value ?? NaN;
}

/** How much longer the system's usual slice takes, as a share. NaN if the traces have none. */
function systemSlowdown({ sides }: Comparison): number {
  const slices = [...(sides[0][0]?.system ?? [])].flatMap(([name, { times }]) => {
    const [before = [], after = []] = sides.map((side) =>
      side.flatMap(({ system }) => system.get(name)?.ms ?? []),
    );
    return after.length > 0 ? { value: median(after) / median(before) - 1, weight: times } : [];
  });
  return weightedMedian(slices);
}

/** Only describes the run. Real traces show that the system's pace predicts a launch too poorly to correct it. */
export function slowerAlike(
  comparison: Comparison,
  whole: Growth,
  causes: Blamed[],
): GateMetric['slowerAlike'] {
  const app = weightedMedian(
    splitBy(comparison, comparison.parts, byStack)
      .filter(({ isNew }) => !isNew)
      .map(({ overall: { delta, level } }) => ({ value: delta / level, weight: level })),
  );
  const system = systemSlowdown(comparison);
  // One slice can be half of a launch, so the phases count one each.
  const phases = splitBy(comparison, comparison.parts, ({ stack }) => stack[0])
    .map(({ overall }) => overall)
    .filter(({ level }) => level > MIN_PHASE_SHARE * whole.overall.level);
  const isEverywhere = median(phases.map(({ delta, level }) => delta / level)) >= app / 2;
  const standsOut = ({ before, after }: Blamed): boolean => {
    const expected = before.map((ms) => ms * (1 + app));
    const beyond = welch(...tamed(expected, after));
    return beyond.delta >= whole.ms / 3 && pValue(beyond) < CLEAR;
  };
  const isAlike =
    app >= Math.max(MIN_SLOWDOWN, whole.overall.delta / whole.overall.level / 2) && system >= app / 3;
  return isAlike && isEverywhere && !causes.some(standsOut)
    ? { appPct: 100 * app, systemPct: 100 * system }
    : undefined;
}

export const jitMethods = ({ sides }: Comparison): number[][] =>
  sides.map((side) => side.map((profile) => profile.jitMethods));

/** The time that the app's unchanged code spends running, if that grew throughout while the JIT's work jumped. */
export function lessCompiled(comparison: Comparison, change: number): Growth | undefined {
  const [before = [], after = []] = jitMethods(comparison);
  const hasJumped =
    median(after) >= JIT_JUMP.times * median(before) + JIT_JUMP.methods && Math.min(...after) > mean(before);
  if (!hasJumped) return undefined;
  const running = comparison.parts.filter(
    ({ state = 'running', thread }) => state === 'running' && thread !== 'RenderThread',
  );
  const places = splitBy(comparison, running, byStack).filter(({ isNew, isGone }) => !isNew && !isGone);
  const code = comparison.growthOf(places.flatMap(({ parts }) => parts));
  const elsewhere = comparison.growthOf(without(code.parts, places[0]?.parts ?? []));
  return code.ms >= change / 3 && elsewhere.ms >= code.ms / 3 && hasGrown(elsewhere, 5 * CLEAR)
    ? code
    : undefined;
}
