// Every request with a credential is watched until its reply has gone, so a new stream or download cannot forget to be.
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Lapses, Permission } from '../services/access/index.js';
import { sendError } from './errors.js';

/** How long a connection has to end in good order, once its caller has lost access. */
export const PARTING_MS = 500;

export function requestWatcher(
  app: FastifyInstance,
  lapses: Lapses,
): (reply: FastifyReply, wanted: Permission[]) => void {
  const begun = new WeakSet<FastifyReply>();
  app.addHook('onSend', (_request, reply, payload, next) => {
    begun.add(reply);
    next(null, payload);
  });

  const stops = new WeakMap<FastifyReply, () => void>();
  app.addHook('onResponse', (_request, reply, next) => {
    stops.get(reply)?.();
    next();
  });

  function cutOff(reply: FastifyReply, reason: Error): void {
    const { request, raw } = reply;
    if (!begun.has(reply)) {
      sendError(reason, request, reply);
      // Whatever the handler comes back with is dropped.
      reply.hijack();
    }
    request.abandon(reason);
    // A download must not look whole, and an upload's handler waits for the rest of its body.
    setTimeout(() => {
      if (!request.raw.complete) request.raw.destroy();
      else if (!raw.writableFinished) raw.destroy();
    }, PARTING_MS).unref();
  }

  return (reply, wanted) => {
    const { actor, abandoned } = reply.request;
    if (!actor.pass || abandoned.aborted) return;
    const stop = lapses.watch(actor.pass, wanted, (reason) => cutOff(reply, reason));
    stops.set(reply, stop);
    abandoned.addEventListener('abort', stop);
  };
}
