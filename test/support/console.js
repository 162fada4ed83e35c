// The console as a browser without scripts uses it.
import assert from 'node:assert/strict';

export const HOME_PAGE = '/w/default-workspace';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };
const unescaped = (markup) => markup.replaceAll(/&(amp|lt|gt|quot|#39);/g, (_match, name) => ENTITIES[name]);

function pageOf(response, markup) {
  const main = /<main[^>]*>(.*)<\/main>/s.exec(markup)?.[1] ?? '';
  const valuesOf = (pattern) => [...main.matchAll(pattern)].map(([, value]) => unescaped(value));
  return {
    status: response.status,
    headers: response.headers,
    location: response.headers.get('location'),
    markup,
    /** The words of the content. */
    text: unescaped(main.replaceAll(/<[^>]*>/g, ' ').replaceAll(/\s+/g, ' ')).trim(),
    links: valuesOf(/ href="([^"]*)"/g),
    /** Where its forms that change something lead. */
    actions: valuesOf(/<form method="post" action="([^"]*)"/g),
  };
}

/** A browser's cookies, and what it sends. It follows no redirect, but `open` does. */
export function visitorOf({ url }, cookies = {}) {
  const jar = new Map(Object.entries(cookies));
  let csrf;

  async function request(path, { headers, ...init } = {}) {
    const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url + path, {
      redirect: 'manual',
      headers: { cookie, ...headers },
      ...init,
    });
    for (const line of response.headers.getSetCookie()) {
      const [name, value] = line.split(';')[0].split(/=(.*)/, 2);
      if (value) jar.set(name, value);
      else jar.delete(name);
      if (name === 'sp_sso_session') csrf = undefined;
    }
    return pageOf(response, await response.text());
  }

  async function open(path) {
    const page = await request(path);
    return page.location ? open(page.location) : page;
  }

  /** In local mode only a form on the page gives the token, so `from` names a page that has one. */
  async function token(from = '/sign-in') {
    csrf ??= /name="csrf" value="(\w+)"/.exec((await open(from)).markup)?.[1];
    return csrf ?? assert.fail(`${from} has no form.`);
  }

  /** `fields` holds texts, lists of texts, or files as `File`. A `csrf` among them replaces the right one. */
  async function submit(path, fields = {}, { from, headers } = {}) {
    const pairs = Object.entries({ csrf: fields.csrf ?? (await token(from)), ...fields }).flatMap(
      ([name, values]) => [values].flat().map((value) => [name, value]),
    );
    const body = pairs.some(([, value]) => value instanceof File) ? new FormData() : new URLSearchParams();
    for (const pair of pairs) body.append(...pair);
    return request(path, { method: 'POST', body, headers });
  }

  return { jar, get: request, open, submit };
}

export async function signInWithKey(server, key, fields = {}) {
  const visitor = visitorOf(server);
  const { status, text } = await visitor.submit('/sign-in', { key, ...fields });
  assert.equal(status, 303, text);
  return visitor;
}
