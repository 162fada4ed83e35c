import { Readable } from 'node:stream';
import type { FastifyPluginCallback, FastifyReply } from 'fastify';
import fp from 'fastify-plugin';
import type { Follow, RunEvent } from '../services/runs/index.js';

declare module 'fastify' {
  interface FastifyReply {
    /** Streams a run's events after the caller's `Last-Event-ID`. `present` may reshape each one's data. */
    sendEvents(follow: Follow, present?: (event: RunEvent) => object): FastifyReply;
  }
}

const RECONNECT_AFTER_MS = 3000;

export const sse: FastifyPluginCallback = fp((app, _options, done) => {
  // A stream can outlast any grace period. It ends at once, and its client resumes elsewhere.
  const open = new Set<AbortController>();
  app.addHook('preClose', (closed) => {
    for (const stream of open) stream.abort();
    closed();
  });

  app.decorateReply(
    'sendEvents',
    function (this: FastifyReply, follow: Follow, present = ({ data }: RunEvent) => data) {
      const { headers, query, abandoned } = this.request;
      const afterId = Number(
        headers['last-event-id'] ?? (query as { lastEventId?: number }).lastEventId ?? 0,
      );
      const stop = new AbortController();
      const events = follow(afterId, stop.signal);
      // This is what tells an EventSource to stop reconnecting.
      if (!events || abandoned.aborted) return this.code(204).send();
      open.add(stop);
      this.raw.once('close', () => {
        open.delete(stop);
        stop.abort();
      });

      async function* frames(source: NonNullable<typeof events>): AsyncGenerator<string> {
        yield `retry: ${RECONNECT_AFTER_MS}\n\n`;
        for await (const event of source) {
          yield event
            ? `id: ${event.id}\nevent: ${event.type}\ndata: ${JSON.stringify(present(event))}\n\n`
            : ': heartbeat\n\n';
        }
      }
      return this.headers({
        'content-type': 'text/event-stream; charset=utf-8',
        'cache-control': 'no-cache, no-transform',
        'x-accel-buffering': 'no',
      }).send(Readable.from(frames(events), { objectMode: false }));
    },
  );
  done();
});
