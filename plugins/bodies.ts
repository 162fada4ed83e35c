// Reads request bodies. A large one waits on disk for its turn to be parsed, so a slow sender holds nobody up.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream';
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import type { Blobs } from '../services/platform/blobs/blobs.js';
import type { StagedBlob } from '../services/platform/blobs/staging.js';
import { CodedError } from '../services/platform/errors.js';
import { valueCounter } from '../services/platform/nesting.js';
import { createTurns, LARGE_BYTES } from '../services/platform/turns.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The body may be as large as BODY_LIMIT. If it is large, the handler gets it as `spooledBody`, unparsed. */
    takesBulk?: true;
  }
  interface FastifyRequest {
    /** It is removed when the reply ends. */
    spooledBody?: StagedBlob;
    /** The body of a route whose own parser takes bytes. */
    readBytes(payload: IncomingMessage): Promise<Buffer>;
  }
}

/** Above the largest that any field may be. */
const USUAL_LIMITS = { bytes: 8 << 20, values: 400_000 };
const MAX_FIELD_NAMES = 20_000;
const BULK_VALUES = 10_000_000;
/** A large bulk body takes a process of its own, which is not worth it for a small table. */
const LARGE_VALUES = { usual: 5000, bulk: 50_000 };

const tooLarge = (limit: string): CodedError =>
  new CodedError('body_too_large', `This route takes a body of ${limit} at most. Send less.`);

interface Options {
  blobs: Pick<Blobs, 'stage'>;
  limitBytes: number;
}

export const bodies: FastifyPluginCallback<Options> = fp<Options>((app, { blobs, limitBytes }, done) => {
  const turns = createTurns(4, 2);
  const parsing = createTurns(1, 1);

  const replies = new WeakMap<FastifyRequest, ServerResponse>();
  app.addHook('preParsing', (request, reply, payload, next) => {
    replies.set(request, reply.raw);
    next(null, payload);
  });
  /** At once, if the reply has already ended. */
  const whenOver = (request: FastifyRequest, cleanUp: () => void): void =>
    void finished(replies.get(request) as ServerResponse, cleanUp);

  /** Small bodies as bytes, and large ones as a file. */
  async function receive(request: FastifyRequest, payload: IncomingMessage, isJson: boolean) {
    const { takesBulk } = request.routeOptions.config;
    const maxBytes = Math.min(request.routeOptions.bodyLimit, takesBulk ? Infinity : USUAL_LIMITS.bytes);
    const maxValues = takesBulk ? BULK_VALUES : USUAL_LIMITS.values;
    const tooManyBytes = () => tooLarge(`${maxBytes} bytes${maxBytes === limitBytes ? ' (BODY_LIMIT)' : ''}`);
    if (Number(request.headers['content-length']) > maxBytes) throw tooManyBytes();

    const count = isJson ? valueCounter() : () => ({ values: 0, names: 0 });
    let [bytes, values] = [0, 0];
    async function* measured(): AsyncGenerator<Buffer, void> {
      for await (const chunk of payload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        if ((bytes += chunk.length) > maxBytes) throw tooManyBytes();
        const counted = count(chunk);
        if ((values = counted.values) > maxValues) throw tooLarge(`${maxValues} JSON values`);
        if (counted.names > MAX_FIELD_NAMES) throw tooLarge(`${MAX_FIELD_NAMES} different field names`);
        yield chunk;
      }
    }
    const [chunks, head] = [measured(), [] as Buffer[]];
    while (bytes <= LARGE_BYTES && values <= LARGE_VALUES[takesBulk ? 'bulk' : 'usual']) {
      const next = await chunks.next();
      if (next.done) return Buffer.concat(head);
      head.push(next.value);
    }
    const staged = await blobs.stage(
      (async function* () {
        yield* head.splice(0);
        yield* chunks;
      })(),
    );
    whenOver(
      request,
      () =>
        void staged.discard().catch((err: unknown) => request.log.warn({ err }, 'scratch file not removed')),
    );
    return staged;
  }

  async function load(request: FastifyRequest, body: Buffer | StagedBlob): Promise<Buffer> {
    if (Buffer.isBuffer(body)) return body;
    // A public route has no actor.
    whenOver(request, await turns.take(request.actor?.tenantId ?? '', request.abandoned));
    // Two that were read at once would be parsed with no pause between them.
    return parsing.during('', () => readFile(body.path));
  }

  app.decorateRequest('spooledBody');
  app.decorateRequest('readBytes', async function (this: FastifyRequest, payload: IncomingMessage) {
    return load(this, await receive(this, payload, false));
  });

  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeContentTypeParser(['application/json', 'text/plain']);
  app.addContentTypeParser('application/json', async (request: FastifyRequest, payload: IncomingMessage) => {
    if (request.is404) return undefined;
    const body = await receive(request, payload, true).catch((error: unknown) => {
      throw payload.errored ? new CodedError('cancelled', 'The caller hung up.') : error;
    });
    if (!Buffer.isBuffer(body) && request.routeOptions.config.takesBulk)
      return void (request.spooledBody = body);
    const text = (await load(request, body)).toString();
    // Many clients send the JSON content type on every request, with a body or without.
    if (text === '') return undefined;
    return new Promise((resolve, reject) => {
      void parseJson(request, text, (error, value) => (error ? reject(error) : resolve(value)));
    });
  });

  // The rest of a refused body is read and dropped, or a client that is still sending would miss the reply.
  app.addHook('onError', (request, _reply, _error, next) => {
    if (!request.raw.complete) request.raw.unpipe().resume();
    next();
  });
  done();
});
