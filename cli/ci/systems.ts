// Which CI system we run in. The env-ci package is no help here: it gives a pull request its target's branch, takes
// GitLab's instance-wide id for the number, and knows neither bases nor merge queues.
import { isCommitId } from '../git/commits.js';
import { githubJob } from './github.js';
import { gitlabJob } from './gitlab.js';
import { branchIn, jobOn, numberIn, proposal, tagged, type Job, type Variables } from './job.js';

function subjectOf({ number, head, tag, branch }: Variables): Job {
  if (number && number !== 'false') return proposal(number, head);
  return tag ? tagged(tag) : { branch };
}

const jenkins = (variables: Variables): Job => ({
  ...subjectOf({
    number:
      variables.CHANGE_ID ??
      variables.ghprbPullId ??
      variables.gitlabMergeRequestIid ??
      variables.GERRIT_CHANGE_NUMBER,
    head: variables.ghprbActualCommit,
    tag: variables.TAG_NAME,
    branch:
      variables.BRANCH_NAME ?? branchIn(variables.GIT_BRANCH?.replace(/^(refs\/remotes\/)?origin\//, '')),
  }),
  commit: variables.GIT_COMMIT,
  target:
    variables.CHANGE_TARGET ??
    variables.ghprbTargetBranch ??
    variables.gitlabTargetBranch ??
    variables.GERRIT_BRANCH,
  workspace: variables.WORKSPACE,
  name: [variables.JOB_NAME, variables.STAGE_NAME].filter(Boolean).join(' / '),
  page: variables.BUILD_URL,
  run: numberIn(variables.BUILD_NUMBER),
});

function circle(variables: Variables): Job {
  const {
    CIRCLE_SHA1: commit,
    CIRCLE_PR_NUMBER: fromFork,
    CIRCLE_TAG: tag,
    CIRCLE_BRANCH: branch,
  } = variables;
  // Any branch with an open pull request has this, so it says where to comment and no more.
  const [number] = /\d+$/.exec(variables.CIRCLE_PULL_REQUEST ?? '') ?? [];
  return {
    pull: number ? { number, head: commit } : undefined,
    ...subjectOf({ number: fromFork, head: commit, tag, branch }),
    commit,
    name: variables.CIRCLE_JOB,
    page: variables.CIRCLE_BUILD_URL,
    run: numberIn(variables.CIRCLE_BUILD_NUM),
  };
}

const bitrise = (variables: Variables): Job => ({
  ...subjectOf({
    number: variables.BITRISE_PULL_REQUEST,
    head: variables.BITRISE_GIT_COMMIT,
    tag: variables.BITRISE_GIT_TAG,
    branch: variables.BITRISE_GIT_BRANCH,
  }),
  commit: variables.BITRISE_GIT_COMMIT,
  target: variables.BITRISEIO_GIT_BRANCH_DEST,
  name: variables.BITRISE_TRIGGERED_WORKFLOW_ID,
  page: variables.BITRISE_BUILD_URL,
  run: numberIn(variables.BITRISE_BUILD_NUMBER),
});

const buildkite = (variables: Variables): Job => ({
  ...subjectOf({
    number: variables.BUILDKITE_PULL_REQUEST,
    head: variables.BUILDKITE_COMMIT,
    tag: variables.BUILDKITE_TAG,
    branch: variables.BUILDKITE_BRANCH,
  }),
  commit: variables.BUILDKITE_COMMIT,
  target: variables.BUILDKITE_PULL_REQUEST_BASE_BRANCH,
  defaultBranch: variables.BUILDKITE_PIPELINE_DEFAULT_BRANCH,
  name: variables.BUILDKITE_LABEL,
  page: variables.BUILDKITE_BUILD_URL,
  run: numberIn(variables.BUILDKITE_BUILD_NUMBER),
});

function azure(variables: Variables): Job {
  const number = variables.SYSTEM_PULLREQUEST_PULLREQUESTNUMBER ?? variables.SYSTEM_PULLREQUEST_PULLREQUESTID;
  return {
    ...jobOn(variables.BUILD_SOURCEBRANCH),
    ...(number && proposal(number, variables.SYSTEM_PULLREQUEST_SOURCECOMMITID)),
    commit: variables.BUILD_SOURCEVERSION,
    target: branchIn(variables.SYSTEM_PULLREQUEST_TARGETBRANCH),
    workspace: variables.BUILD_REPOSITORY_LOCALPATH,
    name: variables.SYSTEM_JOBDISPLAYNAME,
    run: numberIn(variables.BUILD_BUILDID),
  };
}

/** By a variable that each always sets. */
const SYSTEMS: Record<string, (variables: Variables) => Job> = {
  GITHUB_ACTIONS: githubJob,
  GITLAB_CI: gitlabJob,
  JENKINS_URL: jenkins,
  CIRCLECI: circle,
  BITRISE_IO: bitrise,
  BUILDKITE: buildkite,
  TF_BUILD: azure,
  CI: () => ({}),
};

/** A variable that does not apply is as often empty as absent. */
export const withoutEmpty = (variables: Variables): Variables =>
  Object.fromEntries(Object.entries(variables).filter(([, value]) => value));

/** Undefined outside CI. */
export function findJob(all: Variables): Job | undefined {
  const variables = withoutEmpty(all);
  const [, read] =
    Object.entries(SYSTEMS).find(([name]) => !/^(false|0)$/i.test(variables[name] ?? '0')) ?? [];
  if (!read) return undefined;
  const job = read(variables);
  // In place of a commit there may be `HEAD`, or all zeros.
  const id = (name?: string): string | undefined => (isCommitId(name) ? name : undefined);
  return {
    ...job,
    commit: job.commit === 'HEAD' ? undefined : job.commit,
    before: id(job.before),
    pull: job.pull && { ...job.pull, head: job.pull.head === 'HEAD' ? undefined : job.pull.head },
  };
}
