// The command line's way out: through the company's proxy, with no deadline of its own, and with failures in words.
import type { Socket } from 'node:net';
import { promisify } from 'node:util';
import { Agent, buildConnector, Client, fetch, Pool, type Dispatcher, type RequestInit } from 'undici';
import { loadConfig } from '../services/platform/config.js';
import { CodedError, messageOf } from '../services/platform/errors.js';
import { hostOf, portOf, proxyFor, type Proxy } from './proxies.js';

const CONNECT_WITHIN_MS = 30_000;

/** The connection was made, so the other side may have acted on the request. */
export class ConnectionLost extends CodedError {
  constructor(origin: string, cause: unknown) {
    super(
      'invalid_configuration',
      `The connection to ${origin} was lost before its reply was complete: ${reasonOf(cause)}. The server may have stopped, or a proxy or load balancer may have cut a long wait short.`,
    );
  }
}

// Probes tell a dead peer from a busy one, and keep firewalls from forgetting a silent connection.
const openSocket = promisify(
  buildConnector({ timeout: CONNECT_WITHIN_MS, keepAlive: true, keepAliveInitialDelay: 30_000 }),
) as (options: buildConnector.Options) => Promise<Socket>;

function reasonOf(thrown: unknown): string {
  const error: unknown = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
  return ((error as { reason?: string }).reason ?? messageOf(error)).replace(/[.:\s]+$/, '');
}

const failure = (message: string): CodedError => new CodedError('invalid_configuration', message);

function open(url: URL, name: string, advice: string, httpSocket?: Socket): Promise<Socket> {
  const { host, port, protocol } = url;
  return openSocket({ host, hostname: hostOf(url), port, protocol, httpSocket }).catch(
    (error: NodeJS.ErrnoException) => {
      const { code = '' } = error;
      if (/^UNABLE_TO_|SELF_SIGNED/.test(code)) {
        throw failure(
          `The certificate of ${name} is not trusted: ${reasonOf(error)}. If your company issued it, set NODE_EXTRA_CA_CERTS to the file of its authority.`,
        );
      }
      if (code.includes('CERT'))
        throw failure(`The certificate of ${name} is not valid: ${reasonOf(error)}.`);
      if (code.startsWith('ERR_SSL_'))
        throw failure(
          `TLS with ${name} failed: ${reasonOf(error)}. Check that it is https:// and not http://.`,
        );
      throw failure(`Cannot reach ${name}: ${reasonOf(error)}.${advice}`);
    },
  );
}

const openProxy = ({ origin, setting }: Proxy): Promise<Socket> =>
  open(new URL(origin), `the proxy ${origin}`, ` Check ${setting}.`);

function refusalBy({ origin, setting, headers }: Proxy, target: URL, status: number): CodedError {
  if (status !== 407) {
    return failure(
      `The proxy ${origin} answered ${status} for ${target.host}. If that host needs no proxy, add it to NO_PROXY.`,
    );
  }
  const complaint = headers['proxy-authorization'] ? 'refused the credentials' : 'wants credentials';
  return failure(
    `The proxy ${origin} ${complaint}. Write ${setting} as http://user:password@host:port. Only Basic authentication is supported.`,
  );
}

const connector =
  (connect: () => Promise<Socket>): buildConnector.connector =>
  (_options, done) =>
    void connect().then(
      (socket) => done(null, socket),
      (error: Error) => done(error, null),
    );

/** undici's ProxyAgent reconnects for ever to a proxy that hangs up, and does not say which side failed. */
async function tunnel(proxy: Proxy, target: URL): Promise<Socket> {
  const path = `${target.hostname}:${portOf(target)}`;
  const client = new Client(proxy.origin, {
    connect: connector(() => openProxy(proxy)),
    headersTimeout: CONNECT_WITHIN_MS,
  });
  const { statusCode, socket } = await client
    .connect({ path, headers: { ...proxy.headers, host: path } })
    .catch((error: unknown) => {
      if (error instanceof CodedError) throw error;
      throw failure(
        `The proxy ${proxy.origin} opened no tunnel to ${path}: ${reasonOf(error)}. Check ${proxy.setting}.`,
      );
    });
  if (statusCode === 200) return open(target, target.origin, '', socket as Socket);
  socket.destroy();
  throw refusalBy(proxy, target, statusCode);
}

function dispatcherFor(target: URL): Dispatcher {
  const proxy = proxyFor(target, loadConfig().proxies);
  const pool = (origin: string, connect: () => Promise<Socket>): Pool =>
    new Pool(origin, { connect: connector(connect), headersTimeout: 0, bodyTimeout: 0 });
  if (!proxy) return pool(target.origin, () => open(target, target.origin, ''));
  if (target.protocol === 'https:') return pool(target.origin, () => tunnel(proxy, target));
  // Proxies tunnel only to the ports of TLS, and take plain requests by their whole URL.
  return pool(proxy.origin, () => openProxy(proxy)).compose((dispatch) => (request, handler) => {
    const headers = { ...(request.headers as object), ...proxy.headers, host: target.host };
    const onHeaders = handler.onHeaders?.bind(handler);
    handler.onHeaders = (status, ...rest) => {
      if (status === 407) throw refusalBy(proxy, target, status);
      return onHeaders?.(status, ...rest) ?? true;
    };
    return dispatch({ ...request, path: target.origin + request.path, headers }, handler);
  });
}

// By origin, since a redirect may lead to a host with another route.
const dispatcher = new Agent({ factory: (origin) => dispatcherFor(new URL(origin)) });

/** As `fetch`. It waits for as long as the other side is there, so pass a `signal` for a deadline. */
export async function outboundFetch(url: string, init: globalThis.RequestInit = {}): Promise<Response> {
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(url) || !URL.canParse(url))
    throw failure('An address must begin with http:// or https://, and hold no user or password.');
  const { origin } = new URL(url);
  function explain(error: unknown): never {
    if (!(error instanceof TypeError && error.cause)) throw error;
    if (error.cause instanceof CodedError) throw error.cause;
    if (!messageOf(error.cause).includes('redirect')) throw new ConnectionLost(origin, error.cause);
    throw failure(
      `${origin} answered with a redirect. Give the address that it leads to, and check that no proxy wants a sign-in.`,
    );
  }
  const response = await fetch(url, { ...(init as RequestInit), dispatcher }).catch(explain);
  const reader = (response.body as ReadableStream<Uint8Array> | null)?.getReader();
  const body =
    reader &&
    new ReadableStream<Uint8Array>({
      pull: (stream) =>
        reader.read().then(({ value }) => (value ? stream.enqueue(value) : stream.close()), explain),
      cancel: (reason) => reader.cancel(reason),
    });
  const { status, statusText, headers } = response;
  return new Response(body, { status, statusText, headers: [...headers] });
}

/** Follows no redirect, which would take the key to another address. */
export const fetchForModels: typeof globalThis.fetch = (url, init) =>
  outboundFetch(url as string, { ...init, redirect: 'manual' });
