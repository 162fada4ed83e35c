import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '../schemas/generated/common.js';
import { ERROR_STATUS, type ErrorCode } from '../services/platform/error-codes.js';
import { CodedError } from '../services/platform/errors.js';
import { ConnectionLost, outboundFetch } from './network.js';

/** Before each further try of a GET. They outlast a load balancer's move to another server. */
const PAUSES_MS = [500, 2000, 5000];

/** For a reply that is not Tracehound's own. */
const PROXY_HINTS: Record<number, string> = {
  403: 'A proxy on the way may have refused it. If that host needs no proxy, add it to NO_PROXY.',
  413: "Raise the limit on a request's size in the proxy before the server.",
  502: 'A proxy or load balancer on the way got no answer from the server.',
  503: 'A proxy or load balancer on the way got no answer from the server.',
  504: 'A proxy or load balancer on the way stopped waiting for the server. Raise its idle limit.',
};

export interface Call extends Omit<RequestInit, 'headers'> {
  headers?: Record<string, string>;
  json?: object;
}

export type ServerClient = (path: string, call?: Call) => Promise<Response>;

export const baseUrlOf = (server: string): string => server.replace(/\/+$/, '');

async function fetchPatiently(url: string, init: RequestInit): Promise<Response> {
  for (const pause of (init.method ?? 'GET') === 'GET' ? PAUSES_MS : []) {
    try {
      const response = await outboundFetch(url, init);
      if (![502, 503, 504].includes(response.status)) return response;
      await response.arrayBuffer();
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
    }
    await sleep(pause);
  }
  return outboundFetch(url, init);
}

/** A slow reply comes inside another, which the server began early so that no proxy would cut the wait short. */
async function unwrapped(response: Response): Promise<Response> {
  if (response.headers.get('preference-applied') !== 'heartbeat') return response;
  const { status, body } = (await response.json()) as { status: number; body: unknown };
  return new Response(body === null ? null : JSON.stringify(body), { status });
}

async function refusalOf(server: string, response: Response): Promise<CodedError> {
  const { status, statusText } = response;
  const { code = '', error } = ((await response.json().catch(() => null)) ?? {}) as Partial<Failure>;
  const hint = status === 401 ? 'Set SMARTPERFETTO_API_KEY.' : !code && PROXY_HINTS[status];
  return new CodedError(
    Object.hasOwn(ERROR_STATUS, code) ? (code as ErrorCode) : 'invalid_request',
    `${server} answered ${status}: ${error ?? `${statusText}.`}${hint ? ` ${hint}` : ''}`,
  );
}

/** Calls a running server. Anything but a success is thrown, with the server's own advice. */
export const serverClient =
  (server: string, apiKey?: string): ServerClient =>
  async (path, { json, headers, ...init } = {}) => {
    const response = await fetchPatiently(baseUrlOf(server) + path, {
      ...init,
      ...(json && { body: JSON.stringify(json) }),
      headers: {
        ...headers,
        prefer: [headers?.prefer ?? [], 'heartbeat'].flat().join(', '),
        ...(json && { 'content-type': 'application/json' }),
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      },
      // A redirect would lose the key and turn an upload into a GET. To be ready for one, fetch also keeps a whole
      // upload in memory, unless it is given both of these.
      redirect: 'error',
      window: null,
    }).then(unwrapped);
    if (!response.ok) throw await refusalOf(server, response);
    if (response.headers.get('content-type')?.includes('html') && !response.headers.has('x-request-id')) {
      await response.arrayBuffer();
      throw new CodedError(
        'invalid_configuration',
        `${server} answered with a web page that is not Tracehound's. Check the address, and that no proxy wants a sign-in.`,
      );
    }
    return response;
  };
