import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, buildConnector, fetch, type RequestInit } from 'undici';
import { MIB } from '../settings/kinds.js';
import { AddressRefused, mayReach } from './addresses.js';

const MAX_REPLY_BYTES = 64 * MIB;

/** Checks the very addresses that the socket is given, so a name cannot resolve differently in between. */
function guardedConnector(privateRanges: string[]): buildConnector.connector {
  const checkedLookup: LookupFunction = (hostname, options, done) =>
    lookup(hostname, options, (error, found, family) => {
      if (error) return done(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      const isAllowed = addresses.every((address) => mayReach(address, privateRanges));
      done(isAllowed ? null : new AddressRefused(), found, family);
    });
  const connect = buildConnector({ lookup: checkedLookup });
  // A literal address is never looked up.
  return (options, done) =>
    isIP(options.hostname) && !mayReach(options.hostname, privateRanges)
      ? done(new AddressRefused(), null)
      : connect(options, done);
}

/** One pool for each rule, so that a guarded call never inherits an unguarded socket. */
const pools = new Map<string | undefined, Agent>();

function poolFor(privateRanges?: string[]): Agent {
  const key = privateRanges?.join();
  const pool =
    pools.get(key) ??
    new Agent({
      maxResponseSize: MAX_REPLY_BYTES,
      // The caller's deadline decides how long a model may think.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: privateRanges && guardedConnector(privateRanges),
    });
  pools.set(key, pool);
  return pool;
}

/** Follows no redirect, which would take the key to another address. */
export const fetchWithin =
  (privateRanges?: string[]): typeof globalThis.fetch =>
  async (url, init) => {
    const options = {
      ...(init as RequestInit),
      redirect: 'manual',
      dispatcher: poolFor(privateRanges),
    } as const;
    try {
      return (await fetch(url as string, options)) as unknown as Response;
    } catch (error) {
      // Left wrapped, the SDK would take a refusal for a network fault and try again.
      const { cause } = error as Error;
      throw cause instanceof AddressRefused ? cause : error;
    }
  };
