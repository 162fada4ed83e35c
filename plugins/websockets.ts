import { EventEmitter } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import fastifyWebsocket from '@fastify/websocket';
import type { FastifyBaseLogger, FastifyPluginCallback } from 'fastify';
import fp from 'fastify-plugin';
import { createWebSocketStream, type WebSocket } from 'ws';
import { ERROR_STATUS } from '../services/platform/error-codes.js';
import { CodedError } from '../services/platform/errors.js';
import type { Tunnel } from '../services/viewers/index.js';
import { PARTING_MS } from './lapses.js';

interface Options {
  path: RegExp;
  protocolPrefix: string;
  maxMessageBytes: number;
}

/**
 * Once anything listens for upgrades, Node 20 hands over every request that offers one, with its body unread.
 * Java's HTTP client offers h2c on all of its requests, so these go back to the server without the offer.
 */
function decline(server: Server, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const headers = Object.entries(request.headersDistinct)
    .filter(([name]) => name !== 'upgrade')
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}\r\n`));
  const start = `${request.method} ${request.url} HTTP/${request.httpVersion}\r\n${headers.join('')}\r\n`;
  socket.unshift(Buffer.concat([Buffer.from(start, 'latin1'), head]));
  server.emit('connection', socket);
}

/** Lets the routes of this scope that match `path` take WebSockets. */
export const websockets: FastifyPluginCallback<Options> = fp<Options>(
  (app, { path, protocolPrefix, maxMessageBytes }, done) => {
    const handshakes = new EventEmitter();
    const isOurs = ({ headers, method, url = '' }: IncomingMessage): boolean =>
      headers.upgrade?.toLowerCase() === 'websocket' && method === 'GET' && path.test(url);
    // Later versions of Node ask this first. They read the body of an upgrade, so there it could not be handed back.
    Object.assign(app.server, { shouldUpgradeCallback: isOurs });
    app.server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      if (!isOurs(request) || !handshakes.emit('upgrade', request, socket, head))
        decline(app.server, request, socket, head);
    });
    app.register(fastifyWebsocket, {
      options: {
        server: handshakes as Server,
        maxPayload: maxMessageBytes,
        handleProtocols: (offered: Set<string>) =>
          [...offered].find((name) => name.startsWith(protocolPrefix)) ?? false,
      },
      // ws has told the client what was wrong with its frames.
      errorHandler: (_error, socket) => socket.terminate(),
      // A client that does not answer a closing handshake would hold up the shutdown.
      preClose(closed) {
        for (const client of app.websocketServer.clients) client.terminate();
        closed();
      },
    });
    done();
  },
);

/** Serves a tunnel until either end stops. Nothing more is read from a client until it has taken its last reply. */
export async function serveTunnel(socket: WebSocket, tunnel: Tunnel, log: FastifyBaseLogger): Promise<void> {
  function fail(error: unknown): void {
    if (socket.readyState !== socket.OPEN) return;
    if (!(error instanceof CodedError)) log.error({ err: error }, 'viewer failed');
    const { code, message } =
      error instanceof CodedError ? error : new CodedError('unhandled_error', 'The server failed.');
    socket.send(tunnel.farewell(message));
    socket.close(4000 + ERROR_STATUS[code], code);
  }
  // A client that ignores the closing frame would keep its socket for half a minute.
  const onLapsed = (): void => void setTimeout(() => socket.terminate(), PARTING_MS).unref();
  if (tunnel.lapsed.aborted) onLapsed();
  tunnel.lapsed.addEventListener('abort', onLapsed);
  const onEnded = (): void => fail(tunnel.ended.reason);
  if (tunnel.ended.aborted) return onEnded();
  tunnel.ended.addEventListener('abort', onEnded);
  const requests = createWebSocketStream(socket).on('error', () => undefined);
  try {
    for await (const bytes of requests.iterator({ destroyOnReturn: false })) {
      // A result is queued whole, so that a lease that ends meanwhile cannot cut it short.
      for await (const replies of tunnel.exchange(bytes as Buffer))
        await Promise.all(replies.map((reply) => new Promise((sent) => socket.send(reply, sent))));
    }
  } catch (error) {
    fail(error);
  } finally {
    tunnel.ended.removeEventListener('abort', onEnded);
    // The client's closing frame may lie behind requests that nobody will read.
    requests.resume();
  }
}
