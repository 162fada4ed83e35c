// Looks at a build's benchmarks on its own branch, and for the causes of what they have lost.
import type { Cause } from '../../../../schemas/generated/gates/gates.js';
import type { Analyser } from '../../../analysis/analyser.js';
import { mapInSlices } from '../../../platform/turns.js';
import { onDevice, type GateBuild } from '../builds/matching.js';
import { diagnose } from '../causes/diagnose.js';
import { describeMetric } from '../metrics/table.js';
import { defaultRules, keysIn } from '../verdict/rules.js';
import { judgeAll } from '../verdict/verdict.js';
import { watch, type Loss, type Watched } from './losses.js';
import { matchBranch, type BranchPast } from './matches.js';
import { WINDOW } from './recall.js';

/** The metrics that a gate would judge by default. `past` includes the build itself. */
export function watchBranch(
  past: Pick<BranchPast, 'branch' | 'builds' | 'losses'>,
  build: GateBuild,
): Promise<Watched[]> {
  const whole = { ...past, isOwnBranch: true, beforeLosses: [], otherJobs: [] };
  const subjects = matchBranch(whole, build, {}, WINDOW.commitsOfAnAlert).flatMap((match) => {
    const { history, baseline } = match;
    if (!history || !baseline) return [];
    return defaultRules([baseline], keysIn([baseline])).map(({ key }) => ({ match, history, key }));
  });
  return mapInSlices(subjects, (subject) => watch(subject, subjects.length));
}

export async function causesOfLoss(
  loss: Loss,
  good: GateBuild,
  bad: GateBuild,
  analyser: Analyser,
): Promise<Cause[]> {
  const { device = '', benchmark, metricKey: key } = loss;
  const [before, after] = [good, bad].map((build) =>
    onDevice(build, device).benchmarks.find(({ name }) => name === benchmark),
  );
  if (!before || !after) return [];
  const sides = { baseline: [before.iterations], candidate: after.iterations, isPaired: false };
  const judged = await judgeAll([{ sides, key, info: describeMetric(key), rule: {} }]);
  // The branch's history has shown the loss, whatever these two builds can prove by themselves.
  const metrics = judged.map((metric) => ({ ...metric, verdict: 'regressed' as const }));
  return (await diagnose(() => before, after, metrics, analyser, 1)).flatMap(({ causes }) => causes);
}
