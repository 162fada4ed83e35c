import { fatalError, relayStream } from '../analysis/engine/relay.js';
import { CodedError } from '../platform/errors.js';
import type { Host } from './host.js';
import { leaseEnded } from './leases.js';

const MAX_SOCKETS_PER_LEASE = 8;

/** One client's RPC stream to one instance. It does not outlive that instance, whose tables the client relies on. */
export interface Tunnel {
  ended: AbortSignal;
  /** Aborts, and `ended` with it, when the client has lost access. */
  lapsed: AbortSignal;
  /** Takes the client's next bytes, and yields the replies to each request. Throws when the stream must end. */
  exchange(bytes: Uint8Array): AsyncGenerator<Uint8Array[]>;
  /** The last message of a stream that fails, which Perfetto's clients show to their user. */
  farewell(message: string): Uint8Array;
}

/** `gone` aborts when the client has left. */
export async function openTunnel(
  host: Host,
  { gone, lapsed }: { gone: AbortSignal; lapsed: AbortSignal },
  maxRequestBytes: number,
): Promise<Tunnel> {
  gone.throwIfAborted();
  if (host.sockets >= MAX_SOCKETS_PER_LEASE) {
    throw new CodedError('viewer_busy', `A lease may have ${MAX_SOCKETS_PER_LEASE} WebSockets. Close one.`);
  }
  host.sockets++;
  gone.addEventListener('abort', () => host.sockets--, { once: true });
  const ended = AbortSignal.any([lapsed, await host.ready()]);
  const send = async (stream: Uint8Array): Promise<Uint8Array> => {
    gone.throwIfAborted();
    if (host.isDraining) throw leaseEnded('draining');
    return host.send(stream, 'p0', ended);
  };
  return { ended, lapsed, exchange: relayStream(send, maxRequestBytes), farewell: fatalError };
}
