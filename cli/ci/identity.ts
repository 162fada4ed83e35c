// Says what a build is, from the flags, the checkout and the CI's job, in that order of belief.
import { distinct } from '../../services/platform/collections.js';
import {
  ancestorsOf,
  authorshipOf,
  currentBranch,
  defaultBranch,
  isCommitId,
  pagesOfOrigin,
  parentsOf,
  resolveCommit,
  type Authorship,
} from '../git/commits.js';
import type { Git } from '../git/git.js';
import { uncommittedChanges } from '../git/uncommitted.js';
import type { Job } from './job.js';
import { baseOf, branchOf, isJobsCommit, type Place } from './placement.js';

export interface Flags {
  commit?: string;
  branch?: string;
  base?: string;
}

export interface Surroundings {
  git?: Git;
  job?: Job;
  /** The branch that the build is gated against. Two folders have none. */
  baseline?: string;
  /** An empty folder, which must outlast the identity. */
  scratch: string;
}

export interface Identity extends Authorship, Flags {
  ancestors: string[];
  url?: string;
  /** The code that was built, if the clone has it. */
  code?: { git: Git; commit: string; isUncommitted?: boolean };
  /** Why `--branch` was not followed. */
  refiledBecause?: string;
}

async function ofUncommitted(
  flags: Flags,
  { git, head, baseline }: Place,
  scratch: string,
): Promise<Identity | undefined> {
  const changes = git && head !== undefined && (await uncommittedChanges(git, head, scratch));
  if (!changes) return undefined;
  const isRefiled = flags.branch === baseline;
  const local = `local/${flags.branch ?? (await currentBranch(git)) ?? 'detached'}`;
  return {
    commit: changes.name,
    branch: isRefiled ? local : (flags.branch ?? local),
    refiledBecause: isRefiled ? 'The checkout has uncommitted changes' : undefined,
    base: head,
    ancestors: await ancestorsOf(changes.git, changes.commit),
    committedAt: new Date().toISOString(),
    subject: 'Uncommitted changes',
    code: { git: changes.git, commit: changes.commit, isUncommitted: true },
  };
}

/** A short or a made-up name may be a build's number, which must not be taken for the commit that begins so. */
async function commitNamed(name: string, { git, job, own }: Place): Promise<string | undefined> {
  const known = distinct([own, job?.commit, job?.pull?.head]);
  if (known.includes(name)) return name;
  if (/^HEAD([~^]|$)/.test(name)) return git && resolveCommit(git, name);
  if (!/^[\da-f]{7,}$/.test(name)) return undefined;
  const found = known.find((commit) => commit.startsWith(name)) ?? (git && (await resolveCommit(git, name)));
  return found?.startsWith(name) ? found : undefined;
}

/** Jobs often give a proposal's last commit as the name of the trial merge that they built. */
async function codeOf(commit: string, { git, job, head }: Place): Promise<Identity['code']> {
  if (!git) return undefined;
  const merged = head !== undefined && commit === job?.pull?.head ? await parentsOf(git, head) : [];
  const built = merged.length === 2 && merged.includes(commit) ? head : await resolveCommit(git, commit);
  return built === undefined ? undefined : { git, commit: built };
}

async function ofCommit(flags: Flags, place: Place): Promise<Identity> {
  const { git, job, own, baseline } = place;
  const id = flags.commit === undefined ? own : await commitNamed(flags.commit, place);
  if (id === undefined)
    return { commit: flags.commit, branch: flags.branch ?? (await branchOf(own, place)), ancestors: [] };

  // A fork's branch may have its target's name, and scripts pass that on.
  const isRefiled =
    job?.isProposal &&
    isJobsCommit(id, job) &&
    flags.branch !== undefined &&
    [baseline, job.target].includes(flags.branch);
  const branch = (isRefiled ? job.branch : flags.branch) ?? (await branchOf(id, place));
  const code = await codeOf(id, place);
  const parents = code && (await parentsOf(code.git, code.commit));
  const found = branch === baseline ? undefined : await baseOf(code?.commit ?? id, parents, place);
  const base = found === id ? undefined : found;
  const described = id === job?.commit ? job : {};
  const isInClone = git !== undefined && (await resolveCommit(git, id)) !== undefined;
  const { author, subject, committedAt } = isInClone ? await authorshipOf(git, id) : described;
  const ancestors = distinct([
    ...(code ? await ancestorsOf(code.git, code.commit) : []),
    described.before,
    base,
  ]);
  const pages = job?.pages ?? (git && (await pagesOfOrigin(git)));

  // A job that shortens its commit's id does so for every commit, so the others are named alike.
  const named = (commit: string): string =>
    flags.commit !== undefined && id.startsWith(flags.commit) && flags.commit !== id
      ? commit.slice(0, flags.commit.length)
      : commit;
  return {
    commit: named(id),
    branch,
    refiledBecause: isRefiled ? 'This commit is only proposed for that branch' : undefined,
    base: base && named(base),
    ancestors: ancestors.filter((commit) => commit !== id).map(named),
    author,
    subject,
    committedAt,
    url: pages && isCommitId(id) ? `${pages}/commit/${id}` : undefined,
    code,
  };
}

export async function identify(
  flags: Flags,
  { git, job, baseline, scratch }: Surroundings,
): Promise<Identity> {
  const head = git && (await resolveCommit(git, 'HEAD'));
  const place: Place = {
    git,
    job,
    head,
    own: head === undefined || head === job?.defaultCheckout ? job?.commit : head,
    baseline: baseline ?? job?.target ?? job?.defaultBranch ?? (git ? await defaultBranch(git) : 'main'),
  };
  // A CI's build may change files of its checkout, and is still that commit's.
  const uncommitted =
    job || flags.commit !== undefined ? undefined : await ofUncommitted(flags, place, scratch);
  const identity = uncommitted ?? (await ofCommit(flags, place));
  if (flags.base === undefined) return identity;
  const resolved = identity.code && (await resolveCommit(identity.code.git, flags.base));
  return { ...identity, base: resolved?.slice(0, identity.ancestors[0]?.length) ?? flags.base };
}
