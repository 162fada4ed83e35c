// Walks the console's rows of test/isolation.
import { readdirSync } from 'node:fs';
import { signInWithKey, visitorOf } from './console.js';
import { SECRET } from './world.js';

const FOLDER = new URL('../isolation/console/', import.meta.url);
const IN_WORKSPACE = '/w/:workspaceId';
const JUNK = ['', '\0\ud800', '"><i>', '-1', '1e400', '__proto__', 'x'.repeat(5000)];

/** By the method and path of each page and form, less the workspace. */
export async function pageRows(world) {
  const rows = {};
  for (const file of readdirSync(FOLDER))
    Object.assign(rows, await (await import(new URL(file, FOLDER))).default(world));
  return rows;
}

export const pageRoutes = ({ app }) =>
  app.knownRoutes
    .filter(({ method, config }) => config?.isPage && method !== 'HEAD')
    .map(({ method, url, config }) => ({
      name: `${method} ${url.replace(IN_WORKSPACE, '~').replace(/^~\/$/, '~')}`,
      method,
      url,
      isPublic: config.public === true,
    }));

function send(visitor, { method, url }, { params, query, form }, workspaceId) {
  const path = url.replaceAll(/:(\w+)/g, (_match, name) =>
    encodeURIComponent({ workspaceId, ...params }[name].toWellFormed()),
  );
  const link = `${path}?${new URLSearchParams(query)}`;
  return method === 'GET' ? visitor.get(link) : visitor.submit(link, form);
}

function outcomeOf({ status, location, markup }) {
  if (location?.startsWith('/sign-in')) return 'sent to sign in';
  if (status >= 400) return status;
  return markup.includes(SECRET) ? 'saw our data' : 'saw none of it';
}

/** Each text of the request in turn, replaced by each kind of junk. */
const spoilt = (row) =>
  ['params', 'query', 'form'].flatMap((part) =>
    Object.keys(row[part] ?? {}).flatMap((name) =>
      JUNK.map((junk) => ({ ...row, [part]: { ...row[part], [name]: junk } })),
    ),
  );

export async function walkPages(t, { server, rows, routes, roles, members, neighbour, stranger, home }) {
  const browserOf = ({ token }) => visitorOf(server, { sp_sso_session: token });
  const people = Object.fromEntries(roles.map((role) => [role, browserOf(members[role])]));
  const [nobody, nextDoor] = [visitorOf(server), browserOf(neighbour)];
  const outsider = await signInWithKey(server, stranger.token);

  for (const route of routes.filter(({ isPublic }) => !isPublic)) {
    const row = { ...rows[route.name], ...(await rows[route.name].fresh?.()) };
    const attempt = async (visitor, workspaceId = home, request = row) =>
      send(visitor, route, request, workspaceId);
    const rightful = people[row.isOwnersOnly ? 'org_admin' : row.role];
    const isForm = route.method === 'POST';
    const atHome = row.names ? 404 : 'saw none of it';

    const got = {
      noCredential: outcomeOf(await attempt(nobody)),
      weakerRole: outcomeOf(await attempt(people[roles[roles.indexOf(row.role) - 1]])),
      otherWorkspace: outcomeOf(await attempt(nextDoor)),
      otherWorkspaceAtHome: outcomeOf(await attempt(nextDoor, 'next-door')),
      otherTenant: outcomeOf(await attempt(outsider)),
      wrongToken:
        isForm && outcomeOf(await attempt(rightful, home, { ...row, form: { ...row.form, csrf: 'x' } })),
    };
    const own = await attempt(rightful);
    await row.undo?.();
    const crashes = [];
    for (const request of spoilt(row)) {
      if ((await attempt(rightful, home, request)).status === 500) crashes.push(request);
      await row.undo?.();
    }
    t.strictSame(
      { ...got, own: own.status < 400 ? 'success' : own.text, crashes },
      {
        noCredential: isForm ? 401 : 'sent to sign in',
        weakerRole: 403,
        otherWorkspace: 404,
        otherWorkspaceAtHome: row.role === 'org_admin' ? 403 : atHome,
        otherTenant: atHome,
        wrongToken: isForm && 403,
        own: 'success',
        crashes: [],
        ...row.expected,
      },
      route.name,
    );
  }
}
