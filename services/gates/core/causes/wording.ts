import type { Cause, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { counted, formatValue } from '../../../analysis/format.js';
import { profileFor } from './source.js';

/** Marks a name that comes from a user or a trace, for formats in which it needs that. */
export type Quote = (name: string) => string;

export const unquoted: Quote = (name) => name;

const STATE_WORDS = {
  running: 'runs',
  runnable: 'waits for a CPU',
  sleeping: 'waits',
  io: 'waits for disk IO',
  uninterruptible: 'is blocked in the kernel',
};
const NO_SLICE = new Map([
  ['(no slice)', 'Code outside any slice'],
  ['(before the app runs)', 'The system, before the app runs,'],
  ['(GPU work after the draw)', 'GPU work after the draw'],
]);

function subjectOf({ slice, between: { after, before } = {} }: Cause, quote: Quote): string {
  const neighbours = [after && `after ${quote(after)}`, before && `before ${quote(before)}`].filter(Boolean);
  return (
    (NO_SLICE.get(slice) ?? quote(slice)) + (neighbours.length > 0 ? `, ${neighbours.join(' and ')},` : '')
  );
}

function placeOf({ slice, thread, blockedOn }: Cause, quote: Quote): string {
  if (NO_SLICE.has(slice) && slice !== '(no slice)') return '';
  const where = thread === 'main' ? ' on the main thread' : ` on the thread ${quote(thread)}`;
  if (!blockedOn) return where;
  return blockedOn.startsWith('a lock held by ')
    ? `${where}, holding a lock that is waited for`
    : `${where}, for ${quote(blockedOn)}`;
}

/** A percentile is one frame, but its causes are averages over all the frames beyond it. */
function framesOf({ metricKey }: Cause): string {
  const { skillId, share = 1 } = profileFor(metricKey) ?? {};
  if (skillId !== 'frame_profile') return '';
  return share === 0.5
    ? ', in a middling frame'
    : `, in an average one of the slowest ${Math.round(100 * share)}% of frames`;
}

/** What the candidate's traces are called, and whose the figure is that theirs is set against. */
const OF_A_GATE = { runs: 'iterations', baseline: "the baseline's" };

export function describeCause(cause: Cause, quote = unquoted, sides = OF_A_GATE): string {
  const { kind, slice, state, deltaMs, iterations, candidateMs, jit, within } = cause;
  if (jit) {
    return (
      `Compilation changed: the app's code runs ${formatValue(deltaMs, 'ms')} longer throughout, and the JIT compiled ` +
      `${counted(Math.round(jit.candidateMethods), 'method')} against ${sides.baseline} ${Math.round(jit.baselineMethods)}. ` +
      'Check that the baseline profile is still in the build, and that the compilation mode is the same.'
    );
  }
  const amount = formatValue(iterations ? (deltaMs * candidateMs.length) / iterations : deltaMs, 'ms');
  const verb = state ? STATE_WORDS[state] : 'takes';
  const isNew = kind === 'new' && !NO_SLICE.has(slice);
  const change = isNew ? `is new, and ${verb} ${amount}` : `${verb} ${amount} longer`;
  const spread = kind === 'spread' ? ', spread over many slices within it' : '';
  const often = iterations ? `, in ${iterations} of ${candidateMs.length} ${sides.runs}` : '';
  const path = cause.path ?? (within === undefined ? [] : [within, slice]);
  const route = path.length > 1 ? ` Path: ${path.map((name) => quote(name)).join(' > ')}.` : '';
  return `${subjectOf(cause, quote)} ${change}${placeOf(cause, quote)}${spread}${framesOf(cause)}${often}.${route}`;
}

/** What the causes amount to, or why there are none. Undefined if none were sought. */
export function describeExplained(
  { slowerAlike, explainedPct }: GateMetric,
  causes: Cause[],
): string | undefined {
  if (slowerAlike) {
    const [app, system] = [slowerAlike.appPct, slowerAlike.systemPct].map(Math.round);
    return `Everything is slower alike: the app's slices by ${app}%, and the system's by ${system}%. That points to the device, so no slice is blamed. Run the two builds in turn with "tracehound ab".`;
  }
  if (explainedPct === undefined) return undefined;
  if (causes.length === 0) return 'No one slice stands out from the noise.';
  const percent = `${Math.round(explainedPct)}% of the change.`;
  if (causes.length === 1) return `This cause explains ${percent}`;
  return causes[0]?.jit
    ? `Compilation, with the slices in which it shows, explains ${percent}`
    : `The ${causes.length} causes explain ${percent}`;
}
