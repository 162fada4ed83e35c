import { Readable } from 'node:stream';
import type { FastifyPluginCallback, FastifyReply } from 'fastify';
import fp from 'fastify-plugin';
import type { Follow } from '../services/runs/index.js';

export interface Frame {
  id?: number;
  type: string;
  data: object;
}

/** How an API spells a run's log on the wire. */
export interface Dialect<Event> {
  opening?: Frame;
  framesOf(event: Event): Frame[];
  /** Sent in place of a comment when the log is silent. */
  heartbeat?(): Frame;
}

declare module 'fastify' {
  interface FastifyReply {
    /** Streams a run's events after the caller's `Last-Event-ID`. `present` may reshape each one's data. */
    sendEvents<Event extends Frame>(follow: Follow<Event>, present?: (event: Event) => object): FastifyReply;
    sendFrames<Event>(follow: Follow<Event>, dialect: Dialect<Event>): FastifyReply;
  }
}

const RECONNECT_AFTER_MS = 3000;

const toText = ({ id, type, data }: Frame): string =>
  `${id === undefined ? '' : `id: ${id}\n`}event: ${type}\ndata: ${JSON.stringify(data)}\n\n`;

async function* textOf<Event>(
  events: ReturnType<Follow<Event>>,
  dialect: Dialect<Event>,
): AsyncGenerator<string> {
  yield `retry: ${RECONNECT_AFTER_MS}\n\n${dialect.opening ? toText(dialect.opening) : ''}`;
  for await (const event of events ?? []) {
    const frames = event ? dialect.framesOf(event) : dialect.heartbeat && [dialect.heartbeat()];
    if (frames?.length !== 0) yield frames?.map(toText).join('') ?? ': heartbeat\n\n';
  }
}

export const sse: FastifyPluginCallback = fp((app) => {
  // A stream can outlast any grace period. It ends at once, and its client resumes elsewhere.
  const open = new Set<AbortController>();
  app.addHook('preClose', (closed) => {
    for (const stream of open) stream.abort();
    closed();
  });

  app.decorateReply('sendFrames', function <
    Event,
  >(this: FastifyReply, follow: Follow<Event>, dialect: Dialect<Event>) {
    const { headers, query, abandoned } = this.request;
    const afterId = Number(headers['last-event-id'] ?? (query as { lastEventId?: number }).lastEventId ?? 0);
    const stop = new AbortController();
    const events = follow(afterId, stop.signal);
    // This is what tells an EventSource to stop reconnecting.
    if (!events || abandoned.aborted) return this.code(204).send();
    open.add(stop);
    abandoned.addEventListener('abort', () => stop.abort());
    this.raw.once('close', () => {
      open.delete(stop);
      stop.abort();
    });
    return this.headers({
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    }).send(Readable.from(textOf(events, dialect), { objectMode: false }));
  });

  app.decorateReply('sendEvents', function <
    Event extends Frame,
  >(this: FastifyReply, follow: Follow<Event>, present = ({ data }: Event): object => data) {
    return this.sendFrames(follow, { framesOf: (event) => [{ ...event, data: present(event) }] });
  });
});
