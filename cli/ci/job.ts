import type { Authorship } from '../git/commits.js';

export type Variables = Record<string, string | undefined>;

/** What a CI system says about the job that we run in. Where the checkout says otherwise, that is believed. */
export interface Job extends Authorship {
  commit?: string;
  /** What the system checks out by default, where that is not the commit that the job is about. */
  defaultCheckout?: string;
  /** The name to file the build under. Only a commit that is on a branch has that branch's name. */
  branch?: string;
  /** The commit is proposed for a branch, and is not on it yet. */
  isProposal?: boolean;
  /** The commit is the system's own merge of a proposal into its target, which is its first parent. */
  isTrialMerge?: boolean;
  /** The pull request or merge request to comment on, and its last commit. */
  pull?: { number: string; head?: string };
  target?: string;
  defaultBranch?: string;
  /** The commit that a proposal or a topic branch builds on. */
  base?: string;
  /** The target's tip, which may be later than the base. */
  targetTip?: string;
  /** An ancestor: where the branch stood before this push. */
  before?: string;
  /** The folder of the checkout. */
  workspace?: string;
  /** What `/commit/ID` and `/blob/ID/PATH` are added to. */
  pages?: string;
  name?: string;
  page?: string;
  /** These grow: the first with each pipeline, and the second with each retry in it. */
  run?: number;
  attempt?: number;
}

/** A fork's branch may be called `main`, and so may a tag. */
export const proposal = (number: string, head?: string): Job => ({
  branch: `pull/${number}`,
  isProposal: true,
  pull: { number, head },
});

export const tagged = (tag: string): Job => ({ branch: `tag/${tag}` });

export const branchIn = (ref?: string): string | undefined => ref?.replace(/^refs\/heads\//, '');

/** For a full ref. */
export function jobOn(ref?: string): Job {
  const [, number, kind] = /^refs\/pull\/(\d+)\/(head|merge)$/.exec(ref ?? '') ?? [];
  if (number) return { ...proposal(number), isTrialMerge: kind === 'merge' };
  return ref?.startsWith('refs/tags/') ? tagged(ref.slice('refs/tags/'.length)) : { branch: branchIn(ref) };
}

export const numberIn = (text?: string): number | undefined =>
  /^\d+$/.test(text ?? '') ? Number(text) : undefined;
