// Which range of commits each of a gate's causes lies in.
import type { GateResult } from '../../services/gates/core/index.js';
import type { Checkout } from '../ci/checkout.js';
import { resolveCommit } from '../git/commits.js';

/** Sets the causes' `suspects`, and returns what there is to say about those that got none. */
export async function addLeads(
  { benchmarks, base }: Pick<GateResult, 'benchmarks' | 'base'>,
  checkout: Checkout,
): Promise<string[]> {
  const { identity, job } = checkout;
  const { code } = identity;
  if (!code || benchmarks.every(({ causes }) => causes.length === 0)) return [];
  // The build that it was compared with may be older than its base, and then the commits between them count too.
  const start = (await resolveCommit(code.git, base?.commit)) ?? identity.base ?? base?.commit ?? job?.before;
  if (start === undefined)
    return ['To name the code, say which commit the baseline was built from, with --base.'];

  const inquiries = benchmarks.flatMap(({ causes, metrics }) =>
    causes.map((cause) => {
      const loss = metrics.find(({ key }) => key === cause.metricKey)?.branchLoss;
      return loss?.isCounted
        ? { cause, from: loss.lastGoodCommit, to: loss.firstBadCommit }
        : { cause, from: start, to: code.commit };
    }),
  );
  const notes = await (await import('../suspects/suspects.js')).nameSuspects(code.git, inquiries);
  for (const suspect of code.isUncommitted ? inquiries.flatMap(({ cause }) => cause.suspects ?? []) : [])
    if (suspect.commit === code.commit)
      Object.assign(suspect, { commit: identity.commit, author: undefined });
  return notes;
}
