// Mocks of GitHub's and GitLab's APIs on loopback, written from their documentation. Each has one repository, with the
// pull request or merge request 7.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const TOKENS = {
  job: 'job-token-0001',
  person: 'person-token-0002',
  readOnly: 'fork-token-0003',
  app: 'app-token-0004',
};

/** `answer` gives `[status, body, headers]`. So may `host.intercept`, which comes first and can also hold a request back. */
export async function startHost(t, answer) {
  const host = { comments: [], requests: [], head: undefined, lastId: 0 };
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = await text(request);
    const call = {
      method,
      headers,
      url: new URL(request.url, host.url),
      body: body ? JSON.parse(body) : undefined,
    };
    host.requests.push(call);
    const [status, reply, more] = (await host.intercept?.(call)) ?? answer(call, host);
    response.writeHead(status, { 'content-type': 'application/json', ...more });
    response.end(Buffer.isBuffer(reply) ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  host.url = `http://127.0.0.1:${server.address().port}`;
  host.add = (user, body) => host.comments[host.comments.push({ id: ++host.lastId, user, body }) - 1];
  return host;
}

function pageOf(items, url, usualSize) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? usualSize));
  const page = Number(url.searchParams.get('page') ?? 1);
  const linkTo = (number, rel) => {
    const other = new URL(url);
    other.searchParams.set('page', number);
    return `<${other}>; rel="${rel}"`;
  };
  const links = [
    page > 1 && linkTo(page - 1, 'prev'),
    page * size < items.length && linkTo(page + 1, 'next'),
    linkTo(1, 'first'),
  ];
  return [200, items.slice((page - 1) * size, page * size), { link: links.filter(Boolean).join(', ') }];
}

function written({ method, body }, host, user, id, shown) {
  if (method === 'POST') return [201, shown(host.add(user, body.body))];
  const comment = host.comments.find((one) => one.id === Number(id));
  if (!comment) return [404, { message: 'Not Found' }];
  if (method !== 'DELETE') return [200, shown(Object.assign(comment, { body: body.body }))];
  host.comments.splice(host.comments.indexOf(comment), 1);
  return [204];
}

const userOf = (users, { authorization = '' }) =>
  users[Object.keys(TOKENS).find((kind) => authorization === `Bearer ${TOKENS[kind]}`)];

/** With the paths of GitHub Enterprise Server, or of github.com. A token that may write can edit anybody's comment. */
export async function startGitHub(t, { isEnterprise = false } = {}) {
  const [rest, graphql] = isEnterprise ? ['/api/v3', '/api/graphql'] : ['', '/graphql'];
  const users = {
    job: 'github-actions[bot]',
    readOnly: 'github-actions[bot]',
    app: 'perf-app[bot]',
    person: 'a-person',
  };
  const refused = [403, { message: 'Resource not accessible by integration' }];
  const shown = ({ id, user, body }) => ({ id, body, user: user && { login: user } });
  const host = await startHost(t, (call, host) => {
    const { method, url, headers, body } = call;
    const user = userOf(users, headers);
    if (!headers['user-agent']) return [403, { message: 'Request forbidden by administrative rules.' }];
    if (!user) return [401, { message: 'Bad credentials' }];
    const route = `${method} ${url.pathname}`;
    if (route === `POST ${graphql}`) return [200, { data: { viewer: { login: user } } }];
    if (route === `GET ${rest}/user`) return user.endsWith('[bot]') ? refused : [200, { login: user }];
    const repo = `${rest}/repos/shop/app`;
    if (route === `GET ${repo}/pulls/7`) return [200, { number: 7, head: { sha: host.head } }];
    if (route === `GET ${repo}/issues/7/comments`) return pageOf(host.comments.map(shown), url, 30);
    const [, id] = new RegExp(`^(?:PATCH|DELETE) ${repo}/issues/comments/(\\d+)$`).exec(route) ?? [];
    if (!id && route !== `POST ${repo}/issues/7/comments`) return [404, { message: 'Not Found' }];
    if (headers.authorization.endsWith(TOKENS.readOnly)) return refused;
    if (body?.body.length > 65_536)
      return [
        422,
        {
          message: 'Validation Failed',
          errors: [{ message: 'Body is too long (maximum is 65536 characters)' }],
        },
      ];
    return written(call, host, user, id, shown);
  });
  host.variables = {
    GITHUB_API_URL: host.url + rest,
    GITHUB_REPOSITORY: 'shop/app',
    GITHUB_TOKEN: TOKENS.job,
  };
  return host;
}

/** `host.artifacts` answers for the latest successful pipeline's archive. */
export async function startGitLab(t) {
  const ids = { person: 41, readOnly: 42 };
  const shown = ({ id, user, body }) => ({ id, body, author: { id: user }, system: false });
  const host = await startHost(t, (call, host) => {
    const { method, url, headers, body } = call;
    const route = `${method} ${url.pathname.replace(/^\/api\/v4/, '')}`;
    if (route === 'GET /projects/5/jobs/artifacts/main/download')
      return (headers['job-token'] ?? headers['private-token'])
        ? (host.artifacts?.(call) ?? [404, { message: '404 Not found' }])
        : [401, {}];
    const user = userOf(ids, headers);
    if (!user) return [401, { message: '401 Unauthorized' }];
    if (route === 'GET /user') return [200, { id: user }];
    const request = '/projects/5/merge_requests/7';
    if (route === `GET ${request}`) return [200, { iid: 7, sha: host.head }];
    if (route === `GET ${request}/notes`)
      return pageOf(
        url.searchParams.get('sort') === 'asc'
          ? host.comments.map(shown)
          : host.comments.map(shown).reverse(),
        url,
        20,
      );
    const [, id] = new RegExp(`^(?:PUT|DELETE) ${request}/notes/(\\d+)$`).exec(route) ?? [];
    if (!id && route !== `POST ${request}/notes`) return [404, { message: '404 Not found' }];
    if (user === ids.readOnly) return [403, { error: 'insufficient_scope' }];
    if (body?.body.length > 1_000_000) return [400, { message: { note: ['is too long'] } }];
    return written(call, host, user, id, shown);
  });
  host.variables = {
    GITLAB_CI: 'true',
    CI_API_V4_URL: `${host.url}/api/v4`,
    CI_PROJECT_ID: '5',
    GITLAB_TOKEN: TOKENS.person,
  };
  return host;
}
