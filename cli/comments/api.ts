// Calls GitHub's or GitLab's API. The token goes to the one origin that the job named, and into no message.
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { VERSION } from '../../services/platform/package-info.js';
import { outboundFetch } from '../network.js';

const TIMEOUT_MS = 30_000;
const MAX_REDIRECTS = 3;
const MAX_PAGES = 100;
const MAX_MESSAGE_CHARS = 200;
/** What both hosts ask for when they name no time. */
const USUAL_WAIT_MS = 60_000;

export class ApiError extends CodedError {
  constructor(
    message: string,
    /** Absent if no answer came. */
    readonly answer?: number,
    /** Present for a rate limit. */
    readonly waitMs?: number,
  ) {
    super('invalid_request', message);
  }
}

export interface Api {
  /** `path` is added to the API's address, unless it is a whole address itself. */
  call<Reply>(method: string, path: string, body?: object): Promise<Reply>;
  list<Item>(path: string): Promise<Item[]>;
}

function waitOf({ status, headers }: Response, message: string): number | undefined {
  const header = (name: string): number => Number(headers.get(name) ?? NaN);
  const isSpent = header('x-ratelimit-remaining') === 0;
  if (
    status !== 429 &&
    !(status === 403 && (isSpent || headers.has('retry-after') || /rate limit/i.test(message)))
  )
    return undefined;
  const reset = isSpent ? header('x-ratelimit-reset') : header('ratelimit-reset');
  const asked = [1000 * header('retry-after'), 1000 * reset - Date.now()].find((ms) => !Number.isNaN(ms));
  return Math.max(0, asked ?? USUAL_WAIT_MS);
}

async function refusalOf(response: Response, host: string, token: string): Promise<ApiError> {
  const { message, error } = ((await response.json().catch(() => null)) ?? {}) as Record<string, unknown>;
  const said = message ?? error ?? response.statusText;
  const text = (typeof said === 'string' ? said : JSON.stringify(said))
    .replaceAll(token, '***')
    .slice(0, MAX_MESSAGE_CHARS);
  return new ApiError(
    `${host} answered ${response.status}: ${text.replace(/\.$/, '')}.`,
    response.status,
    waitOf(response, text),
  );
}

export function apiAt(address: string, token: string, headers: Record<string, string> = {}): Api {
  // The error for a header that cannot be sent would quote it.
  if (!/^[!-~]+$/.test(token))
    throw new CodedError('invalid_configuration', 'The token holds a character that no token has.');
  if (!URL.canParse(address)) throw new CodedError('invalid_configuration', "The API's address is no URL.");
  const { origin, host } = new URL(address);
  const urlOf = (path: string): URL =>
    new URL(path.startsWith('/') ? address.replace(/\/+$/, '') + path : path);

  async function send(
    method: string,
    url: URL,
    body?: object,
    redirects = 0,
  ): Promise<{ reply: unknown; link: string }> {
    if (url.origin !== origin)
      throw new CodedError(
        'invalid_configuration',
        `${host} pointed to ${url.host}, which is not given the token.`,
      );
    const lost = (error: unknown): never => {
      throw new ApiError(`No answer came from ${host}: ${messageOf(error)}`);
    };
    const response = await outboundFetch(url.href, {
      method,
      body: body && JSON.stringify(body),
      headers: {
        ...headers,
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'user-agent': `tracehound/${VERSION}`,
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(lost);
    // A repository that was renamed answers so.
    const moved = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (moved && redirects < MAX_REDIRECTS && URL.canParse(moved, url.href)) {
      await response.body?.cancel();
      return send(method, new URL(moved, url), body, redirects + 1);
    }
    if (!response.ok) throw await refusalOf(response, host, token);
    const text = await response.text().catch(lost);
    try {
      return { reply: text ? JSON.parse(text) : undefined, link: response.headers.get('link') ?? '' };
    } catch {
      throw new CodedError(
        'invalid_configuration',
        `${host} did not answer with JSON. Check the API's address.`,
      );
    }
  }

  return {
    call: async <Reply>(method: string, path: string, body?: object) =>
      (await send(method, urlOf(path), body)).reply as Reply,

    async list<Item>(path: string) {
      const [url, items] = [urlOf(path), [] as Item[]];
      for (let page = 0; page < MAX_PAGES; page++) {
        const { reply, link } = await send('GET', url);
        items.push(...(reply as Item[]));
        // Behind a proxy a host may call itself by another name, so only the link's query is taken.
        const [, query] = /<[^>?]*(\?[^>]*)>; *rel="next"/.exec(link) ?? [];
        if (!query) return items;
        url.search = query;
      }
      throw new CodedError('invalid_request', `There are more than ${MAX_PAGES} pages of comments.`);
    },
  };
}
