// The comments of a GitHub pull request or a GitLab merge request, behind one interface.
import { CodedError } from '../../services/platform/errors.js';
import type { Variables } from '../ci/job.js';
import { apiAt, ApiError } from './api.js';

export interface Comment {
  id: number;
  body: string;
}

export interface Thread {
  /** What to do when the host refuses the token. */
  advice: string;
  /** The proposal's last commit, as of now. */
  head(): Promise<string | undefined>;
  /** Those that the token's own user wrote, oldest first. */
  ownComments(): Promise<Comment[]>;
  create(body: string): Promise<unknown>;
  update(id: number, body: string): Promise<unknown>;
  remove(id: number): Promise<unknown>;
}

const lacking = (message: string): CodedError => new CodedError('invalid_configuration', message);
const oldestFirst = (comments: Comment[]): Comment[] => comments.sort((a, b) => a.id - b.id);

const orIfRefused =
  <T>(fallback: () => T | Promise<T>) =>
  (error: unknown): T | Promise<T> => {
    if (error instanceof ApiError && error.waitMs === undefined && [403, 404].includes(error.answer ?? 0))
      return fallback();
    throw error;
  };

function github(address: string, repository: string, number: string, token?: string): Thread {
  if (!token) throw lacking('Set GITHUB_TOKEN to a token with "pull-requests: write".');
  const api = apiAt(address, token.trim(), { accept: 'application/vnd.github+json' });
  const repo = `/repos/${repository}`;
  const graphql = `${address.replace(/(\/v3)?\/*$/, '')}/graphql`;
  let login: string | undefined;

  /** A job's token and an app's are no user's, and only GraphQL tells whose they are. */
  async function appLogin(): Promise<string> {
    const reply = await api
      .call<{ data?: { viewer?: { login?: string } } }>('POST', graphql, { query: '{ viewer { login } }' })
      .catch(orIfRefused(() => undefined));
    return `${reply?.data?.viewer?.login?.replace('[bot]', '') ?? 'github-actions'}[bot]`;
  }

  return {
    advice: 'The job needs "pull-requests: write", which a pull request from a fork is not given.',
    // A token for issues may comment here without the right to read this.
    head: () =>
      api.call<{ head?: { sha?: string } }>('GET', `${repo}/pulls/${number}`).then(
        ({ head }) => head?.sha,
        orIfRefused(() => undefined),
      ),
    async ownComments() {
      login ??= await api
        .call<{ login: string }>('GET', '/user')
        .then((user) => user.login, orIfRefused(appLogin));
      const all = await api.list<Comment & { user?: { login: string } | null }>(
        `${repo}/issues/${number}/comments?per_page=100`,
      );
      return oldestFirst(all.filter(({ user }) => user?.login === login));
    },
    create: (body) => api.call('POST', `${repo}/issues/${number}/comments`, { body }),
    update: (id, body) => api.call('PATCH', `${repo}/issues/comments/${id}`, { body }),
    remove: (id) => api.call('DELETE', `${repo}/issues/comments/${id}`),
  };
}

function gitlab(address: string, project: string, number: string, token?: string): Thread {
  const needed = 'an access token with the scope "api" and at least the role Reporter';
  if (!token)
    throw lacking(
      `CI_JOB_TOKEN may read a merge request's notes but not write them. Set GITLAB_TOKEN to ${needed}.`,
    );
  const api = apiAt(address, token.trim());
  const request = `/projects/${encodeURIComponent(project)}/merge_requests/${number}`;
  let userId: number | undefined;
  return {
    advice: `GITLAB_TOKEN must be ${needed}.`,
    head: async () => (await api.call<{ sha?: string }>('GET', request)).sha,
    async ownComments() {
      userId ??= (await api.call<{ id: number }>('GET', '/user')).id;
      const all = await api.list<Comment & { author?: { id: number }; system?: boolean }>(
        `${request}/notes?sort=asc&per_page=100`,
      );
      return oldestFirst(all.filter(({ author, system }) => !system && author?.id === userId));
    },
    create: (body) => api.call('POST', `${request}/notes`, { body }),
    update: (id, body) => api.call('PUT', `${request}/notes/${id}`, { body }),
    remove: (id) => api.call('DELETE', `${request}/notes/${id}`),
  };
}

/** No address is assumed: a company's token must not go to a public host for want of one. */
export function threadOf(number: string, variables: Variables): Thread {
  const { GITHUB_API_URL, GITHUB_REPOSITORY, CI_API_V4_URL, GITLAB_CI } = variables;
  // A fork's pipeline runs in the fork, and its merge request is in the parent.
  const project = variables.CI_MERGE_REQUEST_PROJECT_ID ?? variables.CI_PROJECT_ID;
  if (GITHUB_API_URL && GITHUB_REPOSITORY && !GITLAB_CI)
    return github(
      GITHUB_API_URL,
      GITHUB_REPOSITORY,
      encodeURIComponent(number),
      variables.GITHUB_TOKEN ?? variables.GH_TOKEN,
    );
  if (CI_API_V4_URL && project)
    return gitlab(CI_API_V4_URL, project, encodeURIComponent(number), variables.GITLAB_TOKEN);
  throw lacking(
    'Set GITHUB_API_URL, GITHUB_REPOSITORY and GITHUB_TOKEN, or CI_API_V4_URL, CI_PROJECT_ID and GITLAB_TOKEN.',
  );
}
