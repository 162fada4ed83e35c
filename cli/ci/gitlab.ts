import { numberIn, proposal, tagged, type Job, type Variables } from './job.js';

function subjectOf(variables: Variables): Job {
  const {
    CI_MERGE_REQUEST_IID: number,
    CI_EXTERNAL_PULL_REQUEST_IID: external,
    CI_COMMIT_TAG: tag,
  } = variables;
  if (number) {
    const isTrialMerge = ['merged_result', 'merge_train'].includes(
      variables.CI_MERGE_REQUEST_EVENT_TYPE ?? '',
    );
    return {
      ...proposal(
        number,
        isTrialMerge ? variables.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA : variables.CI_COMMIT_SHA,
      ),
      isTrialMerge,
      target: variables.CI_MERGE_REQUEST_TARGET_BRANCH_NAME,
      base: isTrialMerge
        ? variables.CI_MERGE_REQUEST_TARGET_BRANCH_SHA
        : variables.CI_MERGE_REQUEST_DIFF_BASE_SHA,
    };
  }
  if (external) {
    return {
      ...proposal(external),
      // That number is GitHub's, and would name another merge request here.
      pull: undefined,
      target: variables.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME,
      targetTip: variables.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_SHA,
    };
  }
  if (tag) return tagged(tag);
  const open = variables.CI_OPEN_MERGE_REQUESTS?.split(',').map((reference) => reference.split('!'));
  const [, own] = open?.find(([project]) => project === variables.CI_PROJECT_PATH) ?? [];
  return {
    branch: variables.CI_COMMIT_BRANCH ?? variables.CI_COMMIT_REF_NAME,
    pull: own ? { number: own, head: variables.CI_COMMIT_SHA } : undefined,
    targetTip: variables.CI_COMMIT_DEFAULT_BRANCH_BASE_SHA,
  };
}

export const gitlabJob = (variables: Variables): Job => ({
  commit: variables.CI_COMMIT_SHA,
  author: variables.CI_COMMIT_AUTHOR?.replace(/ *<[^<>]*>$/, ''),
  subject: variables.CI_COMMIT_TITLE,
  committedAt: variables.CI_COMMIT_TIMESTAMP,
  defaultBranch: variables.CI_DEFAULT_BRANCH,
  workspace: variables.CI_PROJECT_DIR,
  pages: variables.CI_PROJECT_URL && `${variables.CI_PROJECT_URL}/-`,
  name: variables.CI_JOB_NAME,
  page: variables.CI_JOB_URL,
  run: numberIn(variables.CI_PIPELINE_ID),
  attempt: numberIn(variables.CI_JOB_ID),
  ...subjectOf(variables),
});
