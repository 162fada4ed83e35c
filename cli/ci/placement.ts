// Where a commit stands: which branch its build is filed under, and what it builds on.
import {
  currentBranch,
  forkPoint,
  isOnLineOf,
  resolveCommit,
  tipsOf,
  wasJustFetched,
} from '../git/commits.js';
import type { Git } from '../git/git.js';
import type { Job } from './job.js';

export interface Place {
  git?: Git;
  job?: Job;
  head?: string;
  /** The commit that the checkout or the job is about. */
  own?: string;
  baseline: string;
}

export const isJobsCommit = (commit: string, job?: Job): boolean =>
  commit === job?.commit || commit === job?.pull?.head;

/** By git alone. The baseline gets only commits that its remote has. */
async function branchInClone(
  git: Git,
  commit: string,
  { head, baseline }: Place,
): Promise<string | undefined> {
  const checkedOut = commit === head ? await currentBranch(git) : undefined;
  if (checkedOut !== undefined && checkedOut !== baseline) return checkedOut;
  const tips = await tipsOf(git, baseline);
  if (checkedOut === undefined) return (await isOnLineOf(git, commit, tips)) ? baseline : undefined;
  return (await forkPoint(git, commit, tips)) === commit ? baseline : `local/${baseline}`;
}

/** A job that runs on a branch may check out any other commit, such as a fork's. */
async function isOnJobsBranch(commit: string, { git, job }: Place): Promise<boolean> {
  if (job?.commit === undefined || job.commit === commit) return true;
  const tip = git && (await resolveCommit(git, job.commit));
  return git !== undefined && tip !== undefined && (await isOnLineOf(git, commit, [tip]));
}

export async function branchOf(commit: string | undefined, place: Place): Promise<string | undefined> {
  const { git, job, own } = place;
  if (commit === undefined) return job?.branch;
  const detached = `detached/${commit.slice(0, 12)}`;
  if (job?.branch) {
    const isTheJobs = job.isProposal
      ? commit === own || isJobsCommit(commit, job)
      : await isOnJobsBranch(commit, place);
    if (isTheJobs) return job.branch;
    // The clone may then be a fork's, and so may its `main`.
    if (commit === own) return detached;
  }
  return (git && (await branchInClone(git, commit, place))) ?? detached;
}

/** `parents` is absent if the clone lacks the commit. */
export async function baseOf(
  commit: string,
  parents: string[] | undefined,
  place: Place,
): Promise<string | undefined> {
  const { git, job = {}, baseline } = place;
  const proposed = job.pull?.head;
  if (parents?.length === 2 && commit !== proposed) {
    // Some systems merge the proposal into its target, and Jenkins does the reverse.
    if (proposed !== undefined && parents.includes(proposed))
      return parents.find((parent) => parent !== proposed);
    if (job.isTrialMerge && commit === job.commit) return parents[0];
  }
  if (job.base !== undefined && commit === job.commit) return job.base;
  if (!git || !parents) return undefined;
  const tip = isJobsCommit(commit, job) ? await resolveCommit(git, job.targetTip ?? job.base) : undefined;
  const tips = tip ? [tip] : await tipsOf(git, job.target ?? baseline);
  const base = await forkPoint(git, commit, tips);
  // A runner's clone keeps branches as an earlier job left them. The commit may well build on a later one.
  const mayBeStale = place.job && !tip && base !== undefined && tips.includes(base);
  return mayBeStale && !(await wasJustFetched(git, base)) ? undefined : base;
}
