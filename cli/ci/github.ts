import { readFileSync } from 'node:fs';
import { branchIn, jobOn, numberIn, proposal, type Job, type Variables } from './job.js';

interface EventCommit {
  id?: string;
  message?: string;
  timestamp?: string;
  author?: { name?: string };
}

interface PullRequest {
  number: number;
  merged?: boolean;
  head?: { sha?: string };
  base?: { ref?: string; sha?: string };
}

/** The parts of an event's payload that we read. */
interface Payload {
  repository?: { default_branch?: string };
  before?: string;
  forced?: boolean;
  head_commit?: EventCommit | null;
  pull_request?: PullRequest;
  issue?: { number: number; pull_request?: object };
  merge_group?: { head_ref?: string; base_ref?: string; base_sha?: string; head_commit?: EventCommit };
  workflow_run?: {
    event: string;
    head_sha: string;
    head_branch?: string | null;
    head_commit?: EventCommit;
    pull_requests?: PullRequest[];
  };
}

function payloadAt(path = ''): Payload {
  try {
    return (JSON.parse(readFileSync(path, 'utf8')) as Payload | null) ?? {};
  } catch {
    // A container may be given the variables without the file.
    return {};
  }
}

const ofPull = ({ number, head, base }: PullRequest): Job => ({
  ...proposal(String(number), head?.sha),
  target: base?.ref,
  targetTip: base?.sha,
});

/** Several events about a pull request run on the default branch's ref, so the ref comes last. */
function subjectOf(
  payload: Payload,
  { GITHUB_REF, GITHUB_SHA, GITHUB_EVENT_NAME, GITHUB_BASE_REF }: Variables,
): Job {
  const { pull_request: pull, issue, merge_group: group, workflow_run: earlier } = payload;
  const onRef = jobOn(GITHUB_REF);
  if (earlier) {
    const [earlierPull] = earlier.pull_requests ?? [];
    const about = { commit: earlier.head_sha, defaultCheckout: GITHUB_SHA };
    if (!earlier.event.startsWith('pull_request'))
      return { ...about, branch: earlier.head_branch ?? undefined };
    // A fork's pull request is not named there.
    const unnamed = { branch: `pull/${earlier.head_sha.slice(0, 12)}`, isProposal: true };
    return { ...(earlierPull ? ofPull(earlierPull) : unnamed), ...about };
  }
  if (GITHUB_EVENT_NAME === 'merge_group') {
    const [, number] = /\/pr-(\d+)-\w+$/.exec(GITHUB_REF ?? '') ?? [];
    const branch = number ? `queue/${number}` : onRef.branch;
    return { branch, isProposal: true, target: branchIn(group?.base_ref), base: group?.base_sha };
  }
  if (GITHUB_EVENT_NAME === 'pull_request' && pull?.merged && !onRef.isProposal) return onRef;
  if (pull) return { ...onRef, ...ofPull(pull) };
  if (issue?.pull_request) return proposal(String(issue.number));
  if (onRef.isProposal) return { ...onRef, target: GITHUB_BASE_REF };
  // Without their payload, nothing says which commit these are about.
  if (/^(pull_request|workflow_run)/.test(GITHUB_EVENT_NAME ?? ''))
    return { branch: 'pull/unknown', isProposal: true, target: GITHUB_BASE_REF };
  return { ...onRef, before: payload.forced ? undefined : payload.before };
}

export function githubJob(variables: Variables): Job {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = variables;
  const payload = payloadAt(variables.GITHUB_EVENT_PATH);
  const described = (payload.workflow_run ?? payload.merge_group ?? payload).head_commit;
  const pages = server && repository && `${server}/${repository}`;
  return {
    commit: variables.GITHUB_SHA,
    author: described?.author?.name,
    subject: described?.message?.split('\n')[0],
    committedAt: described?.timestamp,
    defaultBranch: payload.repository?.default_branch,
    workspace: variables.GITHUB_WORKSPACE,
    pages,
    name: [variables.GITHUB_WORKFLOW, variables.GITHUB_JOB].filter(Boolean).join(' / '),
    page: pages && run && `${pages}/actions/runs/${run}`,
    run: numberIn(run),
    attempt: numberIn(variables.GITHUB_RUN_ATTEMPT),
    ...subjectOf(payload, variables),
  };
}
